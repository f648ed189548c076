//! Cases made by playing a path backwards. A route is usually open both ways, so one pass teaches two.

use crate::tracker::experts::cases::library::Circumstances;
use crate::tracker::experts::cases::place_case::PlaceCase;
use crate::tracker::experts::regression::Framed;
use crate::tracker::intake::situation::Situation;
use crate::tracker::intake::surroundings::Surroundings;
use crate::tracker::knowledge::Knowledge;
use crate::tracker::path::HORIZON;
use crate::tracker::track::Track;

/// The steps of a reversed case's own past, which is the player's latest movement.
const LEAD_IN: f64 = 3.0;
/// A slower player, in paces, shows no route.
const SLOWEST: f32 = 0.3;
/// A drop of more than this many seconds of travel cannot be climbed back.
const HIGHEST_CLIMB: f32 = 0.15;

impl Knowledge {
    /// Adds the way back along a player's latest stretch, while the place library has room to spare.
    pub fn learn_reversed(&mut self, track: &Track) {
        let (horizon, pace, places) = (self.knots.time(HORIZON), track.forecast.pace, &self.levels.current);
        let lead_in = LEAD_IN * track.history.step();
        let has_room = places.cases.len() < self.config.capacity;
        let is_long_enough = track.history.duration() >= lead_in + f64::from(horizon);
        if !(has_room && is_long_enough && self.pace.is_like(pace))
            || self.view.is_from_side
            || track.platform != glam::DVec3::ZERO
        {
            return;
        }
        let backwards = track.history.backwards_from(track.seen - lead_in);
        let (situation, moved) =
            (Situation::new(&backwards, Surroundings::default(), pace), backwards.path_ahead(&self.knots));
        let climb = moved.at(HORIZON).z / pace;
        if situation.newest.length() < SLOWEST
            || climb > HIGHEST_CLIMB
            || !self.knots.is_plausible(&(moved * pace.recip()))
        {
            return;
        }
        let framed = Framed::new(&situation, false);
        let (prior, _) = self.view.prior.forecast(&situation, &framed, &self.knots);
        let start = places.local(backwards.ago(0.0).position + track.carried);
        let key = situation.place_key(start, prior.at(HORIZON) / horizon, horizon, &framed.frame);
        let circumstances = Circumstances { is_reversed: true, ..track.circumstances };
        let onward = PlaceCase::new(start, &moved, &(prior * pace));
        // A key that is not finite is refused, and there is then nothing to learn.
        let _ = self.levels.current.cases.offer(self.clock, &key, circumstances, onward, &[]);
    }
}
