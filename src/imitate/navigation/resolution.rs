//! The resolution at which a player was recorded.
//!
//! Some games send whole units and whole degrees. A correction finer than that would stand out.

use super::motion_database::MotionDatabase;
use crate::imitate::scale::Scale;
use crate::learn::stats::quantile;

/// The resolution is this quantile of the changes that are not zero; a few are smaller, across a bridged gap.
const SMALLEST: f64 = 0.03;
/// Anything coarser is how the player moves, not how they were recorded.
const COARSEST_LENGTH: f32 = 0.004;
const COARSEST_ANGLE: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resolution {
    pub speed: f32,
    pub yaw: f32,
    pub pitch: f32,
}

impl Resolution {
    pub fn of(database: &MotionDatabase, scale: &Scale) -> Self {
        let smallest = |change: &dyn Fn(usize) -> f32, coarsest: f32| {
            let indices = (1..database.frames.len()).filter(|&index| !database.starts_run(index));
            let changes = indices.map(|index| f64::from(change(index).abs())).filter(|&change| change > 0.0);
            quantile(changes, SMALLEST).map_or(0.0, |resolution| resolution as f32).min(coarsest)
        };
        Self {
            speed: smallest(&|index| database.step_to(index).x, COARSEST_LENGTH) / scale.tick as f32,
            yaw: smallest(&|index| database.turn_to(index), COARSEST_ANGLE),
            pitch: smallest(&|index| database.frames[index].pitch - database.frames[index - 1].pitch, COARSEST_ANGLE),
        }
    }

    /// The resolution of a frame that lasts this many recorded ticks.
    pub fn over(self, ticks: f32) -> Self {
        Self { yaw: self.yaw * ticks, pitch: self.pitch * ticks, ..self }
    }
}

/// The multiple of `resolution` nearest to `value`.
pub(crate) fn snap(value: f32, resolution: f32) -> f32 {
    if resolution > f32::EPSILON { (value / resolution).round() * resolution } else { value }
}
