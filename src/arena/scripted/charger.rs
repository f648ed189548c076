//! The charger.

use glam::DVec2;

use super::{Intent, Mind, Script};
use crate::angles::direction_of;
use crate::arena::Senses;

/// A charge ends this near to the rival.
const POINT_BLANK: f64 = 110.0;
const FALL_BACK_SECONDS: f64 = 2.0;
/// Each leg of the weave, in seconds, and its angle to the straight line, in degrees.
const LEG_SECONDS: f64 = 0.5;
const WEAVE: f64 = 50.0;

#[derive(Default)]
pub(super) struct Charger {
    falls_back_until: f64,
    leg_ends: f64,
    veers_left: bool,
}

impl Script for Charger {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let (me, now) = (senses.me(), senses.world.time());
        let Some(rival) = mind.rival() else { return Intent::run(DVec2::ZERO) };
        if now >= self.falls_back_until && me.position.distance(rival.position) < POINT_BLANK {
            self.falls_back_until = now + mind.about(FALL_BACK_SECONDS);
        }
        if now >= self.leg_ends {
            self.leg_ends = now + mind.about(LEG_SECONDS);
            self.veers_left = !self.veers_left;
        }
        let course = if now < self.falls_back_until {
            (me.position - rival.position).normalize_or_zero()
        } else if senses.world.map().can_walk(me.position, rival.position) {
            (rival.position - me.position).normalize_or_zero()
        } else {
            return Intent::fight(mind.heading(senses, rival.position));
        };
        Intent::fight(direction_of(if self.veers_left { WEAVE } else { -WEAVE }).rotate(course))
    }
}
