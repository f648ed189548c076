//! Learns how far to trust each way of forecasting.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::path::{NEAR, Near};
use crate::learn::lanes::dot;
use crate::learn::ridge::{Freedom, Ridge};

pub(super) const EXPERTS: usize = 8;
const BLEND_INITIAL: f32 = 0.05;
const BLEND_DRIFT: f32 = 1e-6;
const BLEND_SMALL_MISS: f32 = 0.05;
const BLEND_NOISE: f32 = 3.0;

fn freedom() -> Freedom {
    Freedom { initial: BLEND_INITIAL, drift: BLEND_DRIFT }
}

/// Each expert's correction to the prior: mean velocities in the mover's frame.
pub(super) type Opinions = [Near; EXPERTS];

/// For each near knot, one set of weights across and one upwards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Blend([[Ridge<EXPERTS, 1>; 2]; NEAR]);

impl Blend {
    pub fn new() -> Self {
        Self(from_fn(|_| from_fn(|_| Ridge::new(freedom()))))
    }

    pub fn predict(&self, opinions: &Opinions) -> Near {
        from_fn(|index| {
            let weights = self.0[index % NEAR][index / (2 * NEAR)].weights().map(|[weight]| weight);
            dot(&weights, &opinions.map(|opinion| opinion[index]))
        })
    }

    pub fn learn(&mut self, opinions: &Opinions, outcome: &Near) {
        let said = self.predict(opinions);
        for (knot, ridges) in self.0.iter_mut().enumerate() {
            let indices = [knot, NEAR + knot, 2 * NEAR + knot];
            let distance = glam::Vec3::from(indices.map(|index| outcome[index] - said[index])).length();
            for index in indices {
                let (ridge, input) = (&mut ridges[index / (2 * NEAR)], opinions.map(|opinion| opinion[index]));
                let miss = outcome[index] - ridge.predict(&input)[0];
                ridge.learn(&input, &[miss], BLEND_NOISE * (distance + BLEND_SMALL_MISS), freedom());
            }
        }
    }
}
