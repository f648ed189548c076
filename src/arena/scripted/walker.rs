//! The random walker.

use glam::DVec2;
use rand::RngExt;

use super::{Intent, Mind, Script};
use crate::angles::direction_of;
use crate::arena::{Senses, World};

/// The mean length of a leg, in seconds. A leg is as likely to end at any tick, so its age tells nothing.
const LEG_SECONDS: f64 = 0.7;

#[derive(Default)]
pub(super) struct Walker {
    course: DVec2,
}

impl Script for Walker {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let events = senses.me().events;
        if events.spawned || events.collided || mind.random.random_bool(World::TICK / LEG_SECONDS) {
            self.course = direction_of(mind.random.random_range(0.0..360.0));
        }
        Intent::fight(self.course)
    }
}
