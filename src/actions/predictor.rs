//! The predictor, and how it takes in moments.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::knowledge::Knowledge;
use super::scene::NOTHING;
use super::stage::Stage;
use super::track::Track;
use super::{ActionConfig, ActionError, ActionForecast, Moment, in_order_of_player};
use crate::{Labels, SettingError};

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
    #[serde(deserialize_with = "super::memory::checked_config")]
    pub(super) config: ActionConfig,
    pub(super) actions: Labels,
    pub(super) contexts: Labels,
    /// Reserved at the first moment, so that a game without actions pays nothing.
    #[serde(deserialize_with = "super::v1::migrated")]
    pub(super) knowledge: Option<Box<Knowledge>>,
    pub(super) tracks: IndexMap<u64, Box<Track>, FxBuildHasher>,
    /// The two players observed last, newest first.
    pub(super) latest: [Option<u64>; 2],
    pub(super) stage: Stage,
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
        let (recall, knowledge) = (track.recall.as_ref()?, self.knowledge.as_deref()?);
        Some(ActionForecast {
            recall,
            knowledge,
            clock: &track.outline.clock,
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
        if known.is_some_and(|index| moment.time <= self.tracks[index].outline.clock.time) {
            return false;
        }
        let context = moment.context.map_or(Ok(NOTHING), |name| self.contexts.intern(name));
        let (Ok(action), Ok(context)) = (self.actions.intern(moment.action), context) else { return false };
        let knowledge = self.knowledge.get_or_insert_with(|| Box::new(Knowledge::new(&self.config)));
        knowledge.portraits.make_room(self.actions.len());
        let index = known.unwrap_or_else(|| {
            let owner = knowledge.admit(moment.player, |player| self.tracks.contains_key(&player));
            self.tracks.insert_full(moment.player, Box::new(Track::new(owner, moment))).0
        });
        moment.situation.inspect(|situation| self.stage.note(situation));
        let track = &mut self.tracks[index];
        track.record(moment, [action, context], &mut self.stage, &self.config, (!self.is_frozen).then_some(knowledge));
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
            let clock = &track.outline.clock;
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
                .map(|rival| rival.outline);
            self.tracks[index].search(rival.as_ref(), &self.stage, &self.config, knowledge, !self.is_frozen);
        }
    }
}
