//! Adapts the prior to the game being played, by online ridge regression on its hidden layer.

use serde::{Deserialize, Serialize};

use super::prior::{Prior, PriorInputs};
use crate::learn::dense::features;
use crate::learn::lanes::within;
use crate::learn::ridge::{Ridge, RidgePrior};
use crate::tracker::path::{HORIZON, NEAR, Near, Path};

const RIDGE_PRIOR: RidgePrior = RidgePrior { initial: 0.004, drift: 1e-8 };
/// An example's noise is this multiple of its miss, so that the fit is a median; and at least that of a small miss.
const NOISE: f32 = 3.0;
const SMALL_MISS: f32 = 0.03;

features! {
    RegressionInputs<f32> {
        hidden: 48,
        velocity: 3,
        change: 6,
        past: 12,
        turn_by_velocity: 2,
        smoothed: 2,
        ball: 4,
        companions: 2,
        constant: 1,
    }
}

pub(crate) type Inputs = [f32; RegressionInputs::COUNT];

impl RegressionInputs {
    pub fn new(prior: &Prior, inputs: &PriorInputs) -> Self {
        Self {
            hidden: prior.hidden.map(|unit| within(unit, 7.0)),
            velocity: inputs.velocity,
            change: inputs.change,
            past: std::array::from_fn(|at| inputs.past[[0, 2, 4, 7][at / 3] * 3 + at % 3]),
            turn_by_velocity: inputs.turn_by_velocity,
            smoothed: [inputs.smoothed[3], inputs.smoothed[4]],
            ball: std::array::from_fn(|at| inputs.ball[at]),
            companions: inputs.companions,
            constant: [1.0],
        }
    }
}

/// Predicts a correction to the prior out to the horizon, in agilities.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Regression(Ridge<{ RegressionInputs::COUNT }, { 3 * NEAR }>);

impl Regression {
    pub fn new() -> Self {
        Self(Ridge::new(RIDGE_PRIOR))
    }

    pub fn restart(&mut self) {
        self.0.restart(RIDGE_PRIOR);
    }

    pub fn predict(&self, inputs: &Inputs) -> Near {
        self.0.predict(inputs)
    }

    /// `overlap` is how much the example shares with its neighbours in time, which makes it count for less.
    pub fn learn(&mut self, inputs: &Inputs, outcome: &Near, overlap: f32) {
        let said = self.0.predict(inputs);
        let miss: Near = std::array::from_fn(|index| outcome[index] - said[index]);
        let distance = Path::from_near(&miss).at(HORIZON).length();
        self.0.learn(inputs, &miss, overlap * NOISE * (distance + SMALL_MISS), RIDGE_PRIOR);
    }
}
