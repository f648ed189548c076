//! How long the player spent at each speed.

use glam::Vec3;

use super::motion_database::MotionDatabase;
use crate::learn::stats::quantile;

/// Speeds fall into this many bands, in each of which the player spent about as long.
pub(crate) const BANDS: usize = 5;

/// The player's level speeds, as lengths of one tick's step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpeedBands {
    bounds: [f32; BANDS - 1],
    /// Uneven where many steps are of one length.
    pub shares: [f32; BANDS],
}

impl SpeedBands {
    pub fn of(database: &MotionDatabase) -> Self {
        let steps = || (0..database.frames.len()).map(|index| database.step_to(index));
        // Just above the quantile, so that rounding cannot split steps of one length between two bands.
        let bound = |band: usize| {
            let lengths = steps().map(|step| f64::from(step.truncate().length()));
            1.001 * quantile(lengths, (band + 1) as f64 / BANDS as f64).unwrap_or(0.0) as f32
        };
        let mut bands = Self { bounds: std::array::from_fn(bound), shares: [0.0; BANDS] };
        steps().for_each(|step| bands.shares[bands.of_step(step)] += 1.0);
        Self { shares: bands.shares.map(|count| count / database.frames.len() as f32), ..bands }
    }

    pub fn of_step(&self, step: Vec3) -> usize {
        let length = step.truncate().length();
        self.bounds.iter().filter(|&&bound| bound < length).count()
    }
}
