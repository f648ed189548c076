//! The agents that run: chase, cut off and escort. They are no faster than their target.

use glam::DVec2;

use super::TrackingAgent;
use crate::arena::map::WalkingDistances;
use crate::arena::{Controls, Fighter, Map, Senses};

/// Seconds between the places that are tried along the predicted path.
const STEP: f64 = 0.1;
/// How many of them an agent looks ahead.
const STEPS: u8 = 20;
/// From further than this, every place on that path lies the same way, and the agent runs at the target.
const FAR: f64 = 32.0 * Map::SQUARE;
/// A chaser may be this many seconds late, and still reach the target.
const ARMS_LENGTH: f64 = TrackingAgent::CATCH / Fighter::SPEED;
/// To cut someone off is to be there this many seconds before them.
const HEAD_START: f64 = 0.3;
/// An escort's place is this far from the partner, and is judged this many seconds ahead.
const ESCORT_GAP: f64 = Map::SQUARE;
const ESCORT_LOOK_AHEAD: f64 = 0.4;
/// An escort slows down within this distance of its place.
const EASING: f64 = 0.5 * Map::SQUARE;

/// The walking distances from the agent's square, kept until it leaves the square.
#[derive(Default)]
pub(super) struct Pursuit(Option<WalkingDistances>);

impl Pursuit {
    fn seconds_to(&mut self, map: &Map, from: DVec2, to: DVec2) -> f64 {
        if map.can_walk(from, to) {
            return from.distance(to) / Fighter::SPEED;
        }
        self.0.take_if(|distances| !distances.starts_at(from));
        let distances = self.0.get_or_insert_with(|| WalkingDistances::from(map, from));
        distances.to(to).map_or(f64::INFINITY, |distance| distance / Fighter::SPEED)
    }
}

impl TrackingAgent {
    pub(super) fn chase(&mut self, senses: &Senses, target: &Fighter) -> Controls {
        let goal = self.meeting_place(senses, target, -ARMS_LENGTH);
        self.run_to(senses, goal, 1.0)
    }

    pub(super) fn cut_off(&mut self, senses: &Senses, target: &Fighter) -> Controls {
        // With the target almost upon it, a head start would only make the agent back away.
        let is_near = senses.me().position.distance(target.position) < HEAD_START * Fighter::SPEED;
        let goal = self.meeting_place(senses, target, if is_near { -ARMS_LENGTH } else { HEAD_START });
        self.run_to(senses, goal, 1.0)
    }

    pub(super) fn escort(&mut self, senses: &Senses, partner: &Fighter) -> Controls {
        let (position, map) = (senses.me().position, senses.world.map());
        let is_near = position.distance(partner.position) < 2.0 * ESCORT_GAP;
        let ahead = if is_near {
            self.predicted(map, partner, ESCORT_LOOK_AHEAD)
        } else {
            self.meeting_place(senses, partner, 0.0)
        };
        let (offset, course) = (position - partner.position, (ahead - partner.position).normalize_or_zero());
        let side = (offset - course * offset.dot(course)).normalize_or(course.perp());
        let place = ahead + side * ESCORT_GAP;
        self.run_to(senses, place, (position.distance(place) / EASING).min(1.0))
    }

    /// The first place on the predicted path that the agent can reach with `spare` seconds to spare, or else the
    /// place at which it would be least late.
    fn meeting_place(&mut self, senses: &Senses, target: &Fighter, spare: f64) -> DVec2 {
        let (from, map) = (senses.me().position, senses.world.map());
        if from.distance(target.position) > FAR {
            return target.position;
        }
        let mut best = (f64::INFINITY, target.position);
        for seconds in (1..=STEPS).map(|step| f64::from(step) * STEP) {
            let place = self.predicted(map, target, seconds);
            let lateness = self.pursuit.seconds_to(map, from, place) + spare - seconds;
            if lateness <= 0.0 {
                return place;
            } else if lateness < best.0 {
                best = (lateness, place);
            }
        }
        best.1
    }

    fn predicted(&self, map: &Map, target: &Fighter, seconds: f64) -> DVec2 {
        let predicted = self.predictor.position_in(self.target as u64, seconds).filter(|place| place.is_finite());
        predicted.map_or(target.position, |place| map.onto_floor(place.truncate()))
    }

    fn run_to(&mut self, senses: &Senses, goal: DVec2, pace: f64) -> Controls {
        let heading = self.pathfinder.heading(senses.world.map(), senses.me().position, goal);
        Controls::steer(senses.me(), heading * pace, heading)
    }
}
