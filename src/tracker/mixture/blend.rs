//! Learns how far to trust each way of forecasting.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use crate::learn::lanes::dot;
use crate::learn::ridge::{Ridge, RidgePrior};
use crate::tracker::experts::cases::summary::NeighbourSummary;
use crate::tracker::path::{NEAR, Near};

const EXPERTS: usize = 8;
/// Each expert's weight before any example. With nothing learned, every opinion is zero: linear lead.
const FIRST_TRUST: [f32; 8] = [1.0, -0.4, 0.0, 0.0, 0.0, 0.3, 0.0, 0.0];
const BLEND_FREEDOM: [f32; 2] = [0.08, 3e-6];
/// An example's noise is this multiple of its miss, so that the fit is a median; and at least that of a small miss.
const BLEND_NOISE: f32 = 3.0;
const BLEND_SMALL_MISS: f32 = 0.025;

fn freedom() -> RidgePrior {
    RidgePrior { initial: BLEND_FREEDOM[0], drift: BLEND_FREEDOM[1] }
}

/// Each expert's correction to the prior: mean velocities in the mover's frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ExpertOutputs([[f32; EXPERTS]; 3 * NEAR]);

impl ExpertOutputs {
    /// `prior` is its own correction to linear lead, so the blend can fall back on that.
    pub fn new(cases: &NeighbourSummary, prior: &Near, network: &Near, goal: &Near) -> Self {
        Self(from_fn(|index| {
            let (pooled, prior, network) = (cases.pooled[index], prior[index], network[index]);
            // When the futures agree, their median needs no second opinion.
            let doubt = 1.0 - cases.agreement;
            let place = cases.by_place[index] - pooled;
            [pooled, pooled * doubt, prior, prior * doubt, network, network * doubt, place, goal[index]]
        }))
    }
}

/// For each half of the horizon, one set of weights across and one upwards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Blend([[Ridge<EXPERTS, 1>; 2]; 2]);

/// Format version 1 weighed other experts, so its blend is learned again, which takes a few seconds of play.
#[derive(Deserialize)]
pub(crate) struct BlendV1(#[expect(dead_code, reason = "read only to get past it")] Blend);

impl From<BlendV1> for Blend {
    fn from(_: BlendV1) -> Self {
        Self::new()
    }
}

impl Blend {
    pub fn new() -> Self {
        Self(from_fn(|_| from_fn(|_| Ridge::new(freedom()))))
    }

    pub fn restart(&mut self) {
        self.0.iter_mut().flatten().for_each(|ridge| ridge.restart(freedom()));
    }

    /// The half of the horizon that an entry of a [`Near`] is in, and whether it is upwards.
    fn slot(index: usize) -> (usize, usize) {
        (index % NEAR / 2, index / (2 * NEAR))
    }

    fn predict_entry(&self, opinions: &ExpertOutputs, index: usize) -> f32 {
        let (half, upwards) = Self::slot(index);
        let learned = self.0[half][upwards].weights();
        dot(&from_fn(|expert| FIRST_TRUST[expert] + learned[expert][0]), &opinions.0[index])
    }

    pub fn predict(&self, opinions: &ExpertOutputs) -> Near {
        from_fn(|index| self.predict_entry(opinions, index))
    }

    /// `overlap` is how much the example shares with its neighbours in time, which makes it count for less.
    pub fn learn(&mut self, opinions: &ExpertOutputs, outcome: &Near, overlap: f32) {
        // The knot that ends each half teaches it.
        for knot in [NEAR / 2 - 1, NEAR - 1] {
            let indices = [knot, NEAR + knot, 2 * NEAR + knot];
            let misses = indices.map(|index| outcome[index] - self.predict_entry(opinions, index));
            let noise = overlap * BLEND_NOISE * (glam::Vec3::from(misses).length() + BLEND_SMALL_MISS);
            for index in indices {
                let ((half, upwards), miss) = (Self::slot(index), outcome[index] - self.predict_entry(opinions, index));
                self.0[half][upwards].learn(&opinions.0[index], &[miss], noise, freedom());
            }
        }
    }
}
