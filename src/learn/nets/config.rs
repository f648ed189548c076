//! How a learner is trained.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::loss::Loss;
use super::network::MAX_HIDDEN;
use super::samples::Shape;
use crate::SettingError;

/// How a [`Learner`](super::Learner) generalises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LearnerKind {
    /// A weighted sum of all inputs: least squares, or logistic regression.
    Linear,
    /// A multi-layer perceptron, which sees only the present.
    Perceptron,
    /// A perceptron that also sees the earlier taps.
    TimeDelay,
    /// Neural Gas regions, each with its own principal axes and time-delay network.
    PlaceCells,
    /// Time-delay networks blended by a gate.
    Experts,
    /// The nearest cases in a case library.
    Cases,
}

impl LearnerKind {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Linear, Self::Perceptron, Self::TimeDelay, Self::PlaceCells, Self::Experts, Self::Cases];
}

impl fmt::Display for LearnerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Perceptron => "perceptron",
            Self::TimeDelay => "time-delay network",
            Self::PlaceCells => "place cells",
            Self::Experts => "mixture of experts",
            Self::Cases => "case library",
        })
    }
}

/// How to train a [`Learner`](super::Learner).
#[derive(Clone, Debug, PartialEq)]
pub struct LearnerConfig {
    /// Which learner.
    pub kind: LearnerKind,
    /// What to minimise.
    pub loss: Loss,
    /// Units in each hidden layer; at most 192 in all. Experts divide them; each place cell has them all.
    pub hidden: Vec<usize>,
    /// Experts or place cells; 1 to 32.
    pub parts: usize,
    /// Passes over the samples; 1 to 10,000. Time grows in proportion.
    pub epochs: usize,
    /// The largest step of a weight in one update; above 0 and at most 1.
    pub rate: f32,
    /// The pull of weights towards zero; 0 to 1. Raise it when samples are few or noisy.
    pub decay: f32,
    /// Chooses the first weights and the order of the samples.
    pub seed: u64,
}

impl Default for LearnerConfig {
    fn default() -> Self {
        Self {
            kind: LearnerKind::TimeDelay,
            loss: Loss::Squared,
            hidden: vec![32],
            parts: 3,
            epochs: 20,
            rate: 0.01,
            decay: 0.1,
            seed: 0,
        }
    }
}

impl LearnerConfig {
    pub(super) const MAX_PARTS: usize = Shape::MAX_OUTPUTS;

    pub(super) fn check(&self) -> Result<(), SettingError> {
        let units = self.hidden.iter().fold(0usize, |sum, &units| sum.saturating_add(units));
        if units > MAX_HIDDEN || self.hidden.contains(&0) {
            return Err(SettingError::new("hidden", &self.hidden, "layers of at least 1 unit, and at most 192 in all"));
        }
        SettingError::check("parts", self.parts, 1..=Self::MAX_PARTS, "from 1 to 32")?;
        SettingError::check("epochs", self.epochs, 1..=10_000, "from 1 to 10,000")?;
        SettingError::check("rate", self.rate, f32::MIN_POSITIVE..=1.0, "above 0 and at most 1")?;
        SettingError::check("decay", self.decay, 0.0..=1.0, "from 0 to 1")
    }
}
