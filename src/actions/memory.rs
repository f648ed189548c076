//! What lasts from match to match: leaving, forgetting, freezing, merging and loading.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::contexts::EVERYONE;
use super::knowledge::Knowledge;
use super::scene::{KEY, NOTHING, Scene};
use super::stage::Stage;
use super::{ActionConfig, ActionError, ActionPredictor};
use crate::{Label, LabelError, Labels};

impl ActionPredictor {
    /// Ends the forecasts for `player`, and keeps what they taught.
    pub fn leave(&mut self, player: u64) {
        if let Some((mut track, knowledge)) = self.tracks.shift_remove(&player).zip(self.knowledge.as_mut()) {
            track.lessons.finish(knowledge);
        }
    }

    /// Has every player leave, after which time may start again. What they taught stays.
    pub fn end_match(&mut self) {
        while let Some((&player, _)) = self.tracks.last() {
            self.leave(player);
        }
        (self.latest, self.stage) = ([None; 2], Stage::default());
    }

    /// Removes `player`, with their cases and counts, and the pooled counts, which their play is mixed into.
    pub fn forget(&mut self, player: u64) {
        self.tracks.shift_remove(&player);
        self.latest = self.latest.map(|latest| latest.filter(|&latest| latest != player));
        let Some(knowledge) = &mut self.knowledge else { return };
        if let Some(number) = knowledge.owners.remove(player) {
            knowledge.forget(number);
            knowledge.counts.retain(|context| context.owner != EVERYONE);
            knowledge.repaint(self.actions.len());
        }
    }

    /// Stops or resumes learning. Forecasts go on.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.is_frozen = frozen;
        if frozen {
            self.tracks.values_mut().for_each(|track| track.drop_lessons());
        }
    }

    /// How many cases have been kept.
    pub fn len(&self) -> usize {
        self.knowledge.as_ref().map_or(0, |knowledge| knowledge.cases.len())
    }

    /// Whether no case has been kept.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Says whether [`Self::merge`] would succeed, and changes nothing.
    pub(crate) fn check_merge(&self, other: &Self) -> Result<(), LabelError> {
        self.actions.has_room_for(other.actions.iter().map(|(_, name)| name))?;
        self.contexts.has_room_for(other.contexts.iter().map(|(_, name)| name))
    }

    /// Adds what `other` has learned, keeping the newest cases of both within this predictor's capacity.
    ///
    /// `rename` gives the number here of each of its players. An error changes nothing.
    pub fn merge(&mut self, other: &Self, mut rename: impl FnMut(u64) -> u64) -> Result<(), ActionError> {
        self.check_merge(other)?;
        let Some(theirs) = &other.knowledge else { return Ok(()) };
        let (action, context) =
            (translator(&mut self.actions, &other.actions)?, translator(&mut self.contexts, &other.contexts)?);
        let ours = self.knowledge.get_or_insert_with(|| Box::new(Knowledge::new(&self.config)));
        let mut admit = |player| ours.admit(rename(player), |player| self.tracks.contains_key(&player));
        let players: Vec<_> = theirs.owners.iter().map(|(_, owner)| owner.player.map(&mut admit)).collect();
        let owner = |number: u16| players.get(usize::from(number)).copied().flatten().unwrap_or(EVERYONE);

        ours.cases.merge(&theirs.cases, &[1.0; KEY], |_, scene, future| {
            let scene = Scene {
                owner: owner(scene.owner),
                changes: scene.changes.map(&action),
                steps: scene.steps.map(&action),
                rival_steps: scene.rival_steps.map(&action),
                context: context(scene.context),
                ..*scene
            };
            Some((scene.key(), scene, future.relabel(&action)))
        })?;
        ours.counts.merge(&theirs.counts, owner, &action, context);
        for (number, theirs) in theirs.owners.iter() {
            if let Some(ours) = ours.owners.get_mut(owner(number)) {
                ours.records
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(theirs.records.as_flattened())
                    .for_each(|(sum, record)| *sum += record);
            }
        }
        for (ours, theirs) in ours.judges.as_flattened_mut().iter_mut().zip(theirs.judges.as_flattened()) {
            ours.merge(theirs);
        }
        ours.repaint(self.actions.len());
        Ok(())
    }
}

/// Adds `theirs` to `ours`, and returns the way from their labels to ours.
fn translator(ours: &mut Labels, theirs: &Labels) -> Result<impl Fn(Label) -> Label + use<>, LabelError> {
    let labels: Vec<_> = theirs.iter().map(|(_, name)| ours.intern(name)).collect::<Result<_, _>>()?;
    Ok(move |label: Label| labels.get(label.index()).copied().unwrap_or(NOTHING))
}

/// The library and the counts also check themselves. Nothing else is used as a size or an index without a check.
pub(super) fn checked_config<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ActionConfig, D::Error> {
    let config = ActionConfig::deserialize(deserializer)?;
    config.check().map(|()| config).map_err(D::Error::custom)
}
