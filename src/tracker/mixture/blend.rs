//! Learns how far to trust the cases and the online learners in this game.

use std::array::from_fn;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::dense::features;
use crate::learn::lanes::dot;
use crate::learn::ridge::{Ridge, RidgePrior};
use crate::tracker::experts::Estimate;
use crate::tracker::experts::cases::NeighbourSummary;
use crate::tracker::intake::Situation;
use crate::tracker::path::{KNOTS, Knots, NEAR, Near, Path};

const RIDGE_PRIOR: RidgePrior = RidgePrior { initial: 0.04, drift: 2e-6 };
/// An example's noise is this multiple of its miss, so that the fit is a median; and at least that of a small miss.
const NOISE: f32 = 3.0;
const SMALL_MISS: f32 = 0.03;

features! {
    /// One entry of each expert's correction to the estimate. A second value is the first where the cases are not trusted.
    Terms<f32> {
        cases: 2,
        place: 2,
        network: 2,
        regression: 1,
        prior: 1,
    }
}

const FIRST_WEIGHTS: Terms =
    Terms { cases: [1.0, 0.0], place: [0.0; 2], network: [0.0, 0.2], regression: [0.0], prior: [0.0] };

/// Each expert's correction to the estimate: mean velocities in the mover's frame, in agilities.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ExpertOutputs([[f32; Terms::COUNT]; 3 * NEAR]);

impl ExpertOutputs {
    pub const NAMES: &str = Terms::NAMES;

    pub fn new(
        (situation, knots): (&Situation, &Knots),
        estimate: &Estimate,
        cases: &NeighbourSummary,
        network: &Near,
    ) -> Self {
        let correction = |path: Path| situation.frame.correction(knots, &path, situation.scale.agility);
        let regression = correction(estimate.path - estimate.prior.path);
        let prior = correction(estimate.prior.path - knots.straight(situation.velocity));
        Self(from_fn(|index| {
            let (pooled, trust) = (cases.pooled[index], cases.trust[index / (2 * NEAR)]);
            let terms = Terms {
                cases: [pooled * trust + cases.extra[index], pooled * (1.0 - trust)],
                place: [1.0, (1.0 - trust).max(0.0)].map(|share| share * (cases.by_place[index] - pooled)),
                network: [network[index], network[index] * (1.0 - trust).max(0.0)],
                regression: [regression[index] * (1.0 - 0.7 * trust)],
                prior: [prior[index] * (1.0 - 0.7 * trust)],
            };
            terms.flatten()
        }))
    }
}

/// For each half of the horizon, one set of weights across and one upwards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Blend([[Ridge<{ Terms::COUNT }, 1>; 2]; 2]);

impl Blend {
    pub fn new() -> Self {
        Self(from_fn(|_| from_fn(|_| Ridge::new(RIDGE_PRIOR))))
    }

    /// The half of the horizon that an entry of a [`Near`] is in, and whether it is upwards.
    fn slot(index: usize) -> (usize, usize) {
        (index % NEAR / 2, index / (2 * NEAR))
    }

    fn predict_entry(&self, outputs: &ExpertOutputs, index: usize) -> f32 {
        let (half, upwards) = Self::slot(index);
        let (first, learned) = (FIRST_WEIGHTS.flatten(), self.0[half][upwards].weights());
        dot(&from_fn(|term| first[term] + learned[term][0]), &outputs.0[index])
    }

    /// The learned forecast. Beyond the horizon it goes on as the cases did, as far as they reach, or else as the prior does.
    pub fn path(
        &self,
        (situation, knots): (&Situation, &Knots),
        estimate: &Estimate,
        cases: &NeighbourSummary,
        outputs: &ExpertOutputs,
    ) -> Path {
        let correction = from_fn(|index| self.predict_entry(outputs, index));
        let mut path = estimate.path + situation.frame.path(knots, &correction, situation.scale.agility);
        let (median, trust) = (&cases.median.path, cases.median.reach() * cases.trust[0].min(1.0));
        for knot in NEAR..KNOTS {
            let [by_prior, by_cases] = [&estimate.path, median].map(|path| path.at(knot) - path.at(knot - 1));
            path.set(knot, path.at(knot - 1) + by_prior.lerp(by_cases, trust.0[knot]));
        }
        path
    }

    /// `overlap` is how much the example shares with its neighbours in time, which makes it count for less.
    pub fn learn(&mut self, outputs: &ExpertOutputs, outcome: &Near, overlap: f32) {
        // The knot that ends each half teaches it.
        for knot in [NEAR / 2 - 1, NEAR - 1] {
            let indices = [knot, NEAR + knot, 2 * NEAR + knot];
            let misses = indices.map(|index| outcome[index] - self.predict_entry(outputs, index));
            let noise = overlap * NOISE * (Vec3::from(misses).length() + SMALL_MISS);
            for index in indices {
                let ((half, upwards), miss) = (Self::slot(index), outcome[index] - self.predict_entry(outputs, index));
                self.0[half][upwards].learn(&outputs.0[index], &[miss], noise, RIDGE_PRIOR);
            }
        }
    }
}
