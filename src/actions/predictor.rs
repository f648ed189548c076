//! The predictor: it takes in moments, and keeps what they teach from match to match.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::forecast::ActionForecast;
use super::intake::scene::NOTHING;
use super::intake::terrain::Terrain;
use super::knowledge::Knowledge;
use super::memory::Memory;
use super::memory::context::EVERYONE;
use super::memory::renaming::Renaming;
use super::track::Track;
use super::{ActionConfig, ActionError, Moment, in_order_of_player};
use crate::{LabelError, Labels, SettingError};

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
#[derive(Clone, Debug, Default)]
pub struct ActionPredictor {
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
    /// Allocates only for a new player or name. Beyond 4,096 names, those unused for longest are forgotten.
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
    pub(crate) fn check<'a>(&self, mut moments: impl Iterator<Item = Moment<'a>>) -> Result<(), ActionError> {
        moments.try_for_each(|moment| moment.check())
    }

    /// Learns from a moment that has been checked, and says whether it was new. Call [`Self::refresh`] before reading.
    pub(crate) fn record(&mut self, moment: &Moment) -> bool {
        let known = self.tracks.get_index_of(&moment.player);
        if known.is_some_and(|index| moment.time <= self.tracks[index].history.clock.time) {
            return false;
        }
        let is_full = |names: &Labels, name| names.len() >= Labels::MAX && names.get(name).is_none();
        if is_full(&self.actions, moment.action) || moment.context.is_some_and(|name| is_full(&self.contexts, name)) {
            self.drop_old_names();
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

    /// Makes room in a full table of names, by forgetting those that have gone unused longest.
    fn drop_old_names(&mut self) {
        let knowledge = self.knowledge.get_or_insert_with(|| Box::new(Knowledge::new(&self.config)));
        let present = self.tracks.values().map(|track| (track.history.changes[0], track.context));
        let [action_worth, context_worth] = knowledge.memory.worth_of_names(present);
        let action = Renaming::make_room(&mut self.actions, &action_worth);
        let context = Renaming::make_room(&mut self.contexts, &context_worth);
        knowledge.memory.rename(&action, &context, &self.config);
        knowledge.memory.rebuild_profiles(self.actions.len());
        self.tracks.values_mut().for_each(|track| track.rename(&action, &context));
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
        self.tracks.values_mut().for_each(|track| _ = track.rival.take_if(|rival| *rival == player));
        let Some(knowledge) = &mut self.knowledge else { return };
        if let Some(number) = knowledge.memory.owners.remove(player) {
            knowledge.memory.forget(number);
            knowledge.memory.counts.retain(|context| context.owner != EVERYONE);
            knowledge.memory.rebuild_profiles(self.actions.len());
            // Other players' forecasts hold copies of the cases.
            self.tracks.values_mut().for_each(|track| track.is_stale = true);
            self.refresh();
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

    /// Roughly how much memory is reserved.
    pub(crate) fn reserved_bytes(&self) -> usize {
        let memory = self.knowledge.as_ref().map_or(0, |_| Memory::bytes(&self.config));
        memory.saturating_add(self.tracks.len().saturating_mul(Track::BYTES))
    }

    /// Says whether [`Self::merge`] would succeed, and changes nothing.
    pub(crate) fn check_merge(&self, other: &Self) -> Result<(), LabelError> {
        self.actions.has_room_for(other.actions.iter().map(|(_, name)| name))?;
        self.contexts.has_room_for(other.contexts.iter().map(|(_, name)| name))
    }

    /// Adds what `other` has learned, keeping the best cases of both within this predictor's capacity.
    ///
    /// `rename` gives the number here of each of its players. An error changes nothing.
    pub fn merge(&mut self, other: &Self, mut rename: impl FnMut(u64) -> u64) -> Result<(), ActionError> {
        self.check_merge(other)?;
        let Some(theirs) = &other.knowledge else { return Ok(()) };
        let (action, context) = (
            Renaming::adding(&mut self.actions, &other.actions)?,
            Renaming::adding(&mut self.contexts, &other.contexts)?,
        );
        let ours = self.knowledge.get_or_insert_with(|| Box::new(Knowledge::new(&self.config)));
        let mut admit = |player| ours.memory.admit(rename(player), |player| self.tracks.contains_key(&player));
        let players: Vec<_> = theirs.memory.owners.iter().map(|(_, owner)| owner.player.map(&mut admit)).collect();
        let owner = |number: u16| players.get(usize::from(number)).copied().flatten().unwrap_or(EVERYONE);

        ours.memory.merge(&theirs.memory, owner, &action, &context)?;
        ours.mixture.merge(&theirs.mixture);
        ours.memory.rebuild_profiles(self.actions.len());
        Ok(())
    }
}
