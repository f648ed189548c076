//! An online model of choosing one option among several: a conditional logit.

use serde::{Deserialize, Serialize};

/// No weight or gradient is larger.
const LARGEST: f32 = 1e3;
/// Keeps odds, and their sums, finite and above zero.
pub(crate) const HIGHEST_SCORE: f32 = 30.0;

/// Gives each option odds of `exp(weights · features)` against "none of these", and learns the weights by AdaGrad.
///
/// It minimises log loss, so its probabilities tend to be calibrated. Odds are finite whatever the features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ConditionalLogit<const F: usize> {
    #[serde(with = "serde_arrays")]
    weights: [f32; F],
    /// A fading sum of each weight's squared gradients.
    #[serde(with = "serde_arrays")]
    experience: [f32; F],
}

impl<const F: usize> ConditionalLogit<F> {
    /// Fades experience over about this many samples, so that learning never stops.
    const MEMORY: f32 = 4096.0;

    pub const fn new(weights: [f32; F]) -> Self {
        Self { weights, experience: [0.0; F] }
    }

    /// An option's odds against "none of these".
    #[inline]
    pub fn odds(&self, features: &[f32; F]) -> f32 {
        let score = self.score(features);
        libm::expf(if score > -HIGHEST_SCORE { score.min(HIGHEST_SCORE) } else { -HIGHEST_SCORE })
    }

    /// The logarithm of those odds, which is a sum of parts.
    #[inline]
    pub fn score(&self, features: &[f32; F]) -> f32 {
        // Four sums side by side, so that the additions need not wait for one another.
        let mut sums = [0.0; 4];
        for (weights, features) in self.weights.chunks(4).zip(features.chunks(4)) {
            sums.iter_mut()
                .zip(weights.iter().zip(features))
                .for_each(|(sum, (weight, feature))| *sum += weight * feature);
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    pub fn weights(&self) -> &[f32; F] {
        &self.weights
    }

    /// Each weight, with the fading sum of its squared gradients.
    pub fn parameters(&self) -> impl Iterator<Item = (f32, f32)> {
        self.weights.into_iter().zip(self.experience)
    }

    /// Sets one of the [`parameters`](Self::parameters), if it is within range.
    pub fn set_parameter(&mut self, at: usize, weight: f32, squared_gradients: f32) -> Option<()> {
        let is_valid = weight.abs() <= LARGEST && (0.0..=f32::MAX).contains(&squared_gradients);
        is_valid.then(|| (self.weights[at], self.experience[at]) = (weight, squared_gradients))
    }

    /// Learns that one of the options marked true was chosen, or none if none is marked.
    pub fn learn<'a>(&mut self, options: impl Iterator<Item = (&'a [f32; F], bool)>, rate: f32) {
        let (mut all, mut chosen) = (([0.0; F], 1.0), ([0.0; F], 0.0));
        for (features, right) in options {
            let odds = self.odds(features);
            for (sum, total) in [Some(&mut all), right.then_some(&mut chosen)].into_iter().flatten() {
                *total += odds;
                sum.iter_mut().zip(features).for_each(|(sum, feature)| *sum += odds * feature);
            }
        }
        for (at, (weight, experience)) in self.weights.iter_mut().zip(&mut self.experience).enumerate() {
            let gradient = chosen.0[at] / f32::max(chosen.1, f32::MIN_POSITIVE) - all.0[at] / all.1;
            let gradient = if gradient.abs() <= LARGEST { gradient } else { 0.0 };
            *experience = *experience * (1.0 - 1.0 / Self::MEMORY) + gradient * gradient;
            *weight = (*weight + rate * gradient / (1.0 + *experience).sqrt()).clamp(-LARGEST, LARGEST);
        }
    }

    /// Averages the weights of two models by their experience.
    pub fn merge(&mut self, other: &Self) {
        for at in 0..F {
            let total = self.experience[at] + other.experience[at];
            if total > 0.0 {
                let moved = self.weights[at] + (other.weights[at] - self.weights[at]) * (other.experience[at] / total);
                self.weights[at] = moved.clamp(-LARGEST, LARGEST);
                self.experience[at] = self.experience[at].max(other.experience[at]);
            }
        }
    }
}
