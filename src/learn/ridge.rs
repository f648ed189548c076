//! Online ridge regression, by recursive least squares.

use serde::{Deserialize, Serialize};

use super::lanes::{dot, wide};
use super::matrix::Matrix;

/// How far a [`Ridge`] may stray from zero, and how fast it follows a change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RidgePrior {
    /// The variance of each weight before any example.
    pub initial: f32,
    /// The variance that each weight gains with each example, which is how old examples fade.
    pub drift: f32,
}

/// A linear map that starts at zero.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ridge<const INPUTS: usize, const OUTPUTS: usize> {
    weights: Matrix<INPUTS, OUTPUTS>,
    covariance: Matrix<INPUTS, INPUTS>,
}

impl<const INPUTS: usize, const OUTPUTS: usize> Ridge<INPUTS, OUTPUTS> {
    pub fn new(prior: RidgePrior) -> Self {
        let mut ridge = Self { weights: Matrix::zeros(), covariance: Matrix::zeros() };
        ridge.restart(prior);
        ridge
    }

    /// Forgets every example.
    pub fn restart(&mut self, prior: RidgePrior) {
        self.weights.as_flattened_mut().fill(0.0);
        self.forget_confidence(prior);
    }

    fn forget_confidence(&mut self, prior: RidgePrior) {
        self.covariance.as_flattened_mut().fill(0.0);
        self.loosen(prior.initial, prior.initial);
    }

    pub fn weights(&self) -> &[[f32; OUTPUTS]; INPUTS] {
        &self.weights
    }

    pub fn predict(&self, input: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        wide(
            #[inline(always)]
            || self.weights.mix(input),
        )
    }

    /// Learns from one example, given what the present weights miss it by, and the variance of its noise.
    pub fn learn(&mut self, input: &[f32; INPUTS], miss: &[f32; OUTPUTS], noise: f32, prior: RidgePrior) {
        let is_sound = wide(
            #[inline(always)]
            || {
                let mut gain = self.covariance.mix(input);
                let variance = dot(&gain, input);
                if !(0.0..f32::MAX).contains(&variance) {
                    return false;
                }
                // Both factors get the same scale, which keeps the covariance exactly symmetric.
                let scale = (variance + noise).sqrt().recip();
                gain.iter_mut().for_each(|gain| *gain *= scale);
                self.weights.add_outer(&gain, miss, scale);
                self.covariance.add_outer(&gain, &gain, -1.0);
                true
            },
        );
        if is_sound {
            self.loosen(prior.drift, prior.initial);
        } else {
            // Rounding has made a variance negative. The weights are still good.
            self.forget_confidence(prior);
        }
    }

    fn loosen(&mut self, variance: f32, limit: f32) {
        for (axis, row) in self.covariance.iter_mut().enumerate() {
            row[axis] += if row[axis] < limit { variance } else { 0.0 };
        }
    }
}
