//! What training minimises.

use serde::{Deserialize, Serialize};

use crate::learn::vectors::normalise;

/// Below this error, in units of the typical target, [`Loss::Distance`] turns quadratic.
const DISTANCE_SOFTENING: f32 = 0.05;

/// What training minimises, and so what a prediction means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    /// The squared error: predicts the mean.
    Squared,
    /// The length of the error: predicts the median, so rare flicks do not drag it.
    Distance,
    /// Each target is 0 or 1: predicts the probability of 1.
    YesOrNo,
    /// One target is 1 and the rest are 0: predicts the probability of each.
    OneOf,
}

impl Loss {
    pub(super) fn is_regression(self) -> bool {
        matches!(self, Self::Squared | Self::Distance)
    }

    /// Turns a network's raw outputs into predictions.
    pub(super) fn link(self, outputs: &mut [f32]) {
        match self {
            Self::Squared | Self::Distance => {}
            Self::YesOrNo => outputs.iter_mut().for_each(|odds| *odds = 1.0 / (1.0 + libm::expf(-*odds))),
            Self::OneOf => soft_max(outputs),
        }
    }

    /// Replaces raw outputs by the loss's derivative by each.
    pub(super) fn delta(self, outputs: &mut [f32], target: &[f32]) {
        self.link(outputs);
        outputs.iter_mut().zip(target).for_each(|(output, target)| *output -= target);
        if self == Self::Distance {
            let squared: f32 = outputs.iter().map(|error| error * error).sum();
            let length = (squared + DISTANCE_SOFTENING * DISTANCE_SOFTENING).sqrt();
            outputs.iter_mut().for_each(|error| *error /= length);
        }
    }
}

pub(super) fn soft_max(values: &mut [f32]) {
    let top = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = libm::expf(*value - top));
    normalise(values);
}
