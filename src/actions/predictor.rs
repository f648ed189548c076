//! The predictor: it takes in moments, and keeps what they teach from match to match.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::forecast::ActionForecast;
use super::intake::scene::{KEY, NOTHING, Scene};
use super::intake::terrain::Terrain;
use super::knowledge::Knowledge;
use super::memory::context::EVERYONE;
use super::track::Track;
use super::{ActionConfig, ActionError, Moment, in_order_of_player};
use crate::{Label, LabelError, Labels, SettingError};

/// Learns which action each player takes next, from their actions so far, their rival's, and their situation.
///
/// ```
/// use forecase::actions::{ActionPredictor, Moment};
///
/// let mut predictor = ActionPredictor::default();
/// for (turn, action) in ["rock", "paper", "scissors"].into_iter().cycle().take(31).enumerate() {
///     predictor.observe(Moment::new(turn as f64, 7, action))?;
/// }
/// let forecast = predictor.forecast(7).unwrap();
/// assert_eq!(forecast.in_steps(1).best().unwrap().action, "paper");
/// assert_eq!(forecast.in_steps(2).best().unwrap().action, "scissors");
/// assert_eq!(forecast.in_steps(1).only(|action| action == "rock").probability("paper"), 0.0);
/// # Ok::<(), forecase::actions::ActionError>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ActionPredictor {
    #[serde(deserialize_with = "checked_config")]
    pub(super) config: ActionConfig,
    pub(super) actions: Labels,
    pub(super) contexts: Labels,
    /// Reserved at the first moment, so that a game without actions pays nothing.
    pub(super) knowledge: Option<Box<Knowledge>>,
    pub(super) tracks: IndexMap<u64, Box<Track>, FxBuildHasher>,
    /// The two players observed last, newest first.
    pub(super) latest: [Option<u64>; 2],
    pub(super) terrain: Terrain,
    pub(super) is_frozen: bool,
}

impl ActionPredictor {
    /// A predictor that knows nothing yet.
    pub fn new(config: ActionConfig) -> Result<Self, SettingError> {
        config.check()?;
        Ok(Self { config, ..Self::default() })
    }

    /// Learns from a moment, and brings the forecasts up to date. Call it on every frame or turn.
    ///
    /// Returns false if the moment was skipped, because the player has been seen at that time or later.
    /// Allocates only for a new player or name.
    pub fn observe(&mut self, moment: Moment) -> Result<bool, ActionError> {
        Ok(self.observe_all(&[moment])? == 0)
    }

    /// Observes several players at one instant, which searches once for each, and returns how many were skipped.
    ///
    /// Their order makes no difference. If one is refused, none is observed.
    pub fn observe_all(&mut self, moments: &[Moment]) -> Result<usize, ActionError> {
        self.check(moments.iter().copied())?;
        let mut skipped = 0;
        for instant in moments.chunk_by(|a, b| a.time == b.time) {
            skipped +=
                in_order_of_player(instant, |moment| moment.player).filter(|moment| !self.record(moment)).count();
            self.refresh();
        }
        Ok(skipped)
    }

    /// What `player` will do, if they have been observed in this match. Reading it changes nothing.
    pub fn forecast(&self, player: u64) -> Option<ActionForecast<'_>> {
        let track = self.tracks.get(&player)?;
        let (neighbourhood, knowledge) = (track.neighbourhood.as_ref()?, self.knowledge.as_deref()?);
        Some(ActionForecast {
            neighbourhood,
            knowledge,
            clock: &track.history.clock,
            config: &self.config,
            names: &self.actions,
        })
    }

    /// Says whether all of `moments` would be accepted, and changes nothing.
    pub(crate) fn check<'a>(&self, moments: impl Iterator<Item = Moment<'a>> + Clone) -> Result<(), ActionError> {
        moments.clone().try_for_each(|moment| moment.check())?;
        self.actions.has_room_for(moments.clone().map(|moment| moment.action))?;
        Ok(self.contexts.has_room_for(moments.filter_map(|moment| moment.context))?)
    }

    /// Learns from a moment that has been checked, and says whether it was new. Call [`Self::refresh`] before reading.
    pub(crate) fn record(&mut self, moment: &Moment) -> bool {
        let known = self.tracks.get_index_of(&moment.player);
        if known.is_some_and(|index| moment.time <= self.tracks[index].history.clock.time) {
            return false;
        }
        let context = moment.context.map_or(Ok(NOTHING), |name| self.contexts.intern(name));
        let (Ok(action), Ok(context)) = (self.actions.intern(moment.action), context) else { return false };
        let knowledge = self.knowledge.get_or_insert_with(|| Box::new(Knowledge::new(&self.config)));
        knowledge.memory.profiles.make_room(self.actions.len());
        let index = known.unwrap_or_else(|| {
            let owner = knowledge.memory.admit(moment.player, |player| self.tracks.contains_key(&player));
            self.tracks.insert_full(moment.player, Box::new(Track::new(owner, moment))).0
        });
        moment.situation.inspect(|situation| self.terrain.note(situation));
        let track = &mut self.tracks[index];
        track.record(
            moment,
            [action, context],
            &mut self.terrain,
            &self.config,
            (!self.is_frozen).then_some(knowledge),
        );
        if self.latest[0] != Some(moment.player) {
            self.latest = [Some(moment.player), self.latest[0]];
        }
        if track.is_stale {
            self.alert_rivals_of(moment);
        }
        true
    }

    /// Marks the forecasts that were made without knowing of `moment`, and should have.
    fn alert_rivals_of(&mut self, moment: &Moment) {
        for (&player, track) in &mut self.tracks {
            let is_watching = track.rival.map_or(self.latest[1] == Some(player), |rival| rival == moment.player);
            let clock = &track.history.clock;
            track.is_stale |=
                is_watching && (clock.time == moment.time || (clock.takes_turns && clock.time < moment.time));
        }
    }

    /// Brings every forecast up to date.
    pub(crate) fn refresh(&mut self) {
        let Some(knowledge) = &self.knowledge else { return };
        for index in 0..self.tracks.len() {
            let Some((&player, track)) = self.tracks.get_index(index).filter(|(_, track)| track.is_stale) else {
                continue;
            };
            let mut candidates = track.rival.into_iter().chain(self.latest.into_iter().flatten());
            let rival = candidates
                .find(|&other| other != player)
                .and_then(|rival| self.tracks.get(&rival))
                .map(|rival| rival.history);
            self.tracks[index].search(rival.as_ref(), &self.terrain, &self.config, knowledge, !self.is_frozen);
        }
    }

    /// Ends the forecasts for `player`, and keeps what they taught.
    pub fn leave(&mut self, player: u64) {
        if let Some((mut track, knowledge)) = self.tracks.shift_remove(&player).zip(self.knowledge.as_mut()) {
            track.trainer.finish(knowledge);
        }
    }

    /// Has every player leave, after which time may start again. What they taught stays.
    pub fn end_match(&mut self) {
        while let Some((&player, _)) = self.tracks.last() {
            self.leave(player);
        }
        (self.latest, self.terrain) = ([None; 2], Terrain::default());
    }

    /// Removes `player`, with their cases and counts, and the pooled counts, which their play is mixed into.
    pub fn forget(&mut self, player: u64) {
        self.tracks.shift_remove(&player);
        self.latest = self.latest.map(|latest| latest.filter(|&latest| latest != player));
        let Some(knowledge) = &mut self.knowledge else { return };
        if let Some(number) = knowledge.memory.owners.remove(player) {
            knowledge.memory.forget(number);
            knowledge.memory.counts.retain(|context| context.owner != EVERYONE);
            knowledge.memory.rebuild_profiles(self.actions.len());
        }
    }

    /// Stops or resumes learning. Forecasts go on.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.is_frozen = frozen;
        if frozen {
            self.tracks.values_mut().for_each(|track| track.drop_pending());
        }
    }

    /// How many cases have been kept.
    pub fn len(&self) -> usize {
        self.knowledge.as_ref().map_or(0, |knowledge| knowledge.memory.cases.len())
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
        let mut admit = |player| ours.memory.admit(rename(player), |player| self.tracks.contains_key(&player));
        let players: Vec<_> = theirs.memory.owners.iter().map(|(_, owner)| owner.player.map(&mut admit)).collect();
        let owner = |number: u16| players.get(usize::from(number)).copied().flatten().unwrap_or(EVERYONE);

        ours.memory.cases.merge(&theirs.memory.cases, &[1.0; KEY], |_, scene, future| {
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
        ours.memory.counts.merge(&theirs.memory.counts, owner, &action, context);
        for (number, theirs) in theirs.memory.owners.iter() {
            if let Some(ours) = ours.memory.owners.get_mut(owner(number)) {
                ours.records
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(theirs.records.as_flattened())
                    .for_each(|(sum, record)| *sum += record);
            }
        }
        ours.mixture.merge(&theirs.mixture);
        ours.memory.rebuild_profiles(self.actions.len());
        Ok(())
    }
}

/// Adds `theirs` to `ours`, and returns the way from their labels to ours.
fn translator(ours: &mut Labels, theirs: &Labels) -> Result<impl Fn(Label) -> Label + use<>, LabelError> {
    let labels: Vec<_> = theirs.iter().map(|(_, name)| ours.intern(name)).collect::<Result<_, _>>()?;
    Ok(move |label: Label| labels.get(label.index()).copied().unwrap_or(NOTHING))
}

/// The library and the counts also check themselves. Nothing else is used as a size or an index without a check.
fn checked_config<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ActionConfig, D::Error> {
    let config = ActionConfig::deserialize(deserializer)?;
    config.check().map(|()| config).map_err(D::Error::custom)
}
