//! A least-squares line through recent positions, for noisy or rounded ones.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Fading sums over the earlier samples, with times and positions measured from the newest.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SmoothLine {
    weight: f64,
    time: f64,
    time_squared: f64,
    position: DVec3,
    product: DVec3,
}

impl SmoothLine {
    /// Adds a sample that is `step` on from the newest, `seconds` later. Samples fade over `memory` seconds.
    pub fn add(&mut self, seconds: f64, step: DVec3, memory: f64) {
        let (weight, fading) = (self.weight + 1.0, memory / (memory + seconds));
        let time = self.time - seconds * weight;
        *self = Self {
            weight: weight * fading,
            time: time * fading,
            time_squared: (self.time_squared - seconds * (self.time + time)) * fading,
            position: (self.position - step * weight) * fading,
            product: (self.product - self.position * seconds - step * time) * fading,
        };
    }

    /// Where the line is now, from the newest sample, and its velocity.
    pub fn line(&self) -> [DVec3; 2] {
        let weight = self.weight + 1.0;
        let variance = weight * self.time_squared - self.time * self.time;
        let velocity = (self.product * weight - self.position * self.time) / variance;
        if variance > 0.0 { [(self.position - velocity * self.time) / weight, velocity] } else { [DVec3::ZERO; 2] }
    }
}
