//! The two players who move sideways: the circle-strafer and the dodger.

use glam::DVec2;
use rand::RngExt;

use super::mind::Percept;
use super::{Intent, Mind, Script};
use crate::arena::{Map, Senses};

const CIRCLE_RANGE: f64 = 5.0 * Map::SQUARE;
/// Seconds for which the strafer circles one way, if no wall comes first.
const CIRCLE_SECONDS: f64 = 3.0;
const DODGE_RANGE: f64 = 7.0 * Map::SQUARE;
/// The share of shots at which the dodger doubles back. At the others it leaps on.
const DOUBLES_BACK: f64 = 0.85;
/// An error in range of this much turns the course by 45°.
const RANGE_TOLERANCE: f64 = 3.0 * Map::SQUARE;
/// How far ahead a player looks for a wall, and the least time between two turns for walls.
const WALL_DISTANCE: f64 = 48.0;
const WALL_SECONDS: f64 = 0.4;

/// Sideways movement around the rival.
#[derive(Default)]
pub(super) struct Orbit {
    clockwise: bool,
    turned_at: f64,
}

impl Orbit {
    fn turn_back(&mut self, now: f64) {
        *self = Self { clockwise: !self.clockwise, turned_at: now };
    }

    pub fn movement(&mut self, senses: &Senses, mind: &mut Mind, rival: Percept, range: f64) -> DVec2 {
        let (position, now) = (senses.me().position, senses.world.time());
        let (towards, distance) = (rival.position - position).normalize_and_length();
        if !rival.in_sight || distance > range + RANGE_TOLERANCE {
            return mind.heading(senses, rival.position);
        }
        let sideways = if self.clockwise { towards.perp() } else { -towards.perp() };
        let course = (sideways + towards * (distance - range) / RANGE_TOLERANCE).normalize_or_zero();
        let blocked = !senses.world.map().can_walk(position, position + course * WALL_DISTANCE);
        if blocked && now - self.turned_at >= WALL_SECONDS {
            self.turn_back(now);
        }
        course
    }
}

#[derive(Default)]
pub(super) struct Strafer {
    orbit: Orbit,
    patience: f64,
}

impl Script for Strafer {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let Some(rival) = mind.rival() else { return Intent::run(DVec2::ZERO) };
        let now = senses.world.time();
        if now - self.orbit.turned_at >= self.patience {
            self.orbit.turn_back(now);
            self.patience = mind.about(CIRCLE_SECONDS);
        }
        Intent::fight(self.orbit.movement(senses, mind, rival, CIRCLE_RANGE))
    }
}

#[derive(Default)]
pub(super) struct Dodger {
    orbit: Orbit,
}

impl Script for Dodger {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let Some(rival) = mind.rival() else { return Intent::run(DVec2::ZERO) };
        let shot_at = rival.fired && rival.in_sight;
        let doubles_back = shot_at && mind.random.random_bool(DOUBLES_BACK);
        if doubles_back {
            self.orbit.turn_back(senses.world.time());
        }
        Intent {
            jump: shot_at && !doubles_back,
            ..Intent::fight(self.orbit.movement(senses, mind, rival, DODGE_RANGE))
        }
    }
}
