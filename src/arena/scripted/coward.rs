//! The player who runs for cover.

use glam::DVec2;

use super::strafer::Orbit;
use super::{Intent, Mind, Script};
use crate::arena::{Map, Senses};

/// Seconds of shooting before the coward's nerve fails, and of hiding before it returns.
const NERVE_SECONDS: f64 = 1.5;
const HIDING_SECONDS: f64 = 1.2;
/// A refuge should be at least this far from the rival, and is sought this far from the coward.
const SAFE_RANGE: f64 = 7.0 * Map::SQUARE;
const SEARCH_RANGE: f64 = 10.0 * Map::SQUARE;
/// The coward runs this much further to end up one unit further from a near rival.
const FEAR: f64 = 3.0;
const ARRIVED: f64 = 24.0;

enum State {
    /// Out in the open, until the time given, which is set on first sight of the rival.
    Bold(Option<f64>),
    Fleeing(DVec2),
    Hiding(f64),
}

impl Default for State {
    fn default() -> Self {
        Self::Bold(None)
    }
}

#[derive(Default)]
pub(super) struct Coward {
    state: State,
    orbit: Orbit,
}

impl Script for Coward {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let (me, now) = (senses.me(), senses.world.time());
        let Some(rival) = mind.rival() else { return Intent::run(DVec2::ZERO) };
        match self.state {
            _ if me.events.spawned => self.state = State::default(),
            State::Bold(until) if rival.was_hit || until.is_some_and(|until| now >= until) => {
                self.state = State::Fleeing(refuge(senses, rival.position));
            }
            State::Bold(None) if rival.in_sight => self.state = State::Bold(Some(now + mind.about(NERVE_SECONDS))),
            State::Fleeing(refuge) if me.position.distance(refuge) < ARRIVED => {
                self.state = State::Hiding(now + mind.about(HIDING_SECONDS));
            }
            State::Hiding(until) if now >= until => self.state = State::default(),
            _ => {}
        }
        match self.state {
            State::Bold(_) => Intent::fight(self.orbit.movement(senses, mind, rival, SAFE_RANGE)),
            State::Fleeing(refuge) => Intent::run(mind.heading(senses, refuge)),
            State::Hiding(_) => Intent { duck: true, ..Intent::run(DVec2::ZERO) },
        }
    }
}

/// A near place that is hidden from `threat` and well away from it; failing that, merely well away.
fn refuge(senses: &Senses, threat: DVec2) -> DVec2 {
    let (map, from) = (senses.world.map(), senses.me().position);
    let places = map.floor_within(from, SEARCH_RANGE).map(|place| {
        let hidden = map.shelters(place, threat) || !map.in_sight(place, threat);
        let too_near = (SAFE_RANGE - place.distance(threat)).max(0.0);
        let cost = place.distance(from) + FEAR * too_near + if hidden { 0.0 } else { 2.0 * SEARCH_RANGE };
        (place, cost)
    });
    places.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(from, |(place, _)| place)
}
