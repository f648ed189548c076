//! The resolution at which a player was recorded.
//!
//! Some games send whole units and whole degrees. A correction finer than that would stand out.

use super::footage::Footage;
use crate::imitate::scale::Scale;
use crate::learn::stats::quantile;

/// The grain is this quantile of the changes that are not zero; a few are smaller, across a bridged gap.
const SMALLEST: f64 = 0.03;
/// Anything coarser is how the player moves, not how they were recorded.
const COARSEST_LENGTH: f32 = 0.004;
const COARSEST_ANGLE: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grain {
    pub speed: f32,
    pub yaw: f32,
    pub pitch: f32,
}

impl Grain {
    pub fn of(footage: &Footage, scale: &Scale) -> Self {
        let smallest = |change: &dyn Fn(usize) -> f32, coarsest: f32| {
            let places = (1..footage.frames.len()).filter(|&place| !footage.starts_run(place));
            let changes = places.map(|place| f64::from(change(place).abs())).filter(|&change| change > 0.0);
            quantile(changes, SMALLEST).map_or(0.0, |grain| grain as f32).min(coarsest)
        };
        Self {
            speed: smallest(&|place| footage.step_to(place).x, COARSEST_LENGTH) / scale.tick as f32,
            yaw: smallest(&|place| footage.turn_to(place), COARSEST_ANGLE),
            pitch: smallest(&|place| footage.frames[place].pitch - footage.frames[place - 1].pitch, COARSEST_ANGLE),
        }
    }

    /// The grain of a frame that lasts this many recorded ticks.
    pub fn over(self, ticks: f32) -> Self {
        Self { yaw: self.yaw * ticks, pitch: self.pitch * ticks, ..self }
    }
}

/// The whole number of grains nearest to `value`.
pub(crate) fn snap(value: f32, grain: f32) -> f32 {
    if grain > f32::EPSILON { (value / grain).round() * grain } else { value }
}
