//! Passes sightings on to the predictor of discrete actions.

use super::{ObserveError, Sighting, Tracker};
use crate::actions::{ActionError, ActionForecast, Moment, Situation, in_order_of_player};

impl Tracker {
    /// What the player will do next, if their sightings name an action.
    pub fn action(&self, player: u64) -> Option<ActionForecast<'_>> {
        self.actions.forecast(player)
    }

    pub(super) fn check_actions(&self, sightings: &[Sighting]) -> Result<(), ObserveError> {
        Ok(self.actions.check(sightings.iter().filter_map(moment))?)
    }

    /// Records the actions of one instant, once its movement has been forecast.
    pub(super) fn observe_actions(&mut self, instant: &[Sighting]) {
        if instant.iter().all(|sighting| sighting.action.is_none()) {
            return;
        }
        let mut has_recorded = false;
        for sighting in in_order_of_player(instant, |sighting| sighting.player) {
            let Some(mut moment) = moment(sighting) else { continue };
            let Some((index, _, track)) = self.roster.tracks.get_full(&sighting.player) else { continue };
            if track.seen != sighting.time {
                continue;
            }
            moment.restarted = sighting.has_jumped();
            if let Some(me) = self.roster.presences[index].filter(|me| me.time == sighting.time) {
                moment.rival = track.focus.player.filter(|_| track.focus.action != 0);
                moment.situation = Some(Situation {
                    position: self.knowledge.levels.current.local(me.position),
                    velocity: me.velocity,
                    facing: me.facing,
                    pace: track.forecast.pace,
                    rival_offset: track.focus.offset * track.forecast.pace,
                    health: sighting.health.unwrap_or(0.0) as f32,
                })
                .filter(|situation| situation.velocity.is_finite() && situation.rival_offset.is_finite());
            }
            has_recorded |= self.actions.record(&moment);
        }
        if has_recorded {
            self.actions.refresh();
        }
    }
}

fn moment<'a>(sighting: &Sighting<'a>) -> Option<Moment<'a>> {
    let mut moment = Moment::new(sighting.time, sighting.player, sighting.action?);
    moment.context = sighting.context;
    Some(moment)
}

impl From<ActionError> for ObserveError {
    fn from(error: ActionError) -> Self {
        match error {
            ActionError::Number(error) => error.into(),
            ActionError::Label(error) => error.into(),
        }
    }
}
