//! The settings of behaviour recognition.

use serde::{Deserialize, Serialize};

use crate::SettingError;
use crate::cases::{Maintenance, Policy};

/// The most steps in a case: one bit each in the literal index.
pub(super) const MAX_STEPS: usize = u16::BITS as usize;

/// How behaviours are remembered and matched. The defaults suit a clock in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BehaviourConfig {
    /// Cases kept for each behaviour; 1 to 256. More of them recall rarer ways of doing it, but slow each step.
    pub cases_per_behaviour: usize,
    /// View-action pairs in a case; 2 to 16.
    pub steps: usize,
    /// Time between steps; at least 0, which makes every observation a step. Goals are checked on every observation.
    pub interval: f64,
    /// The least similarity that counts as a match; above 0, up to 1. More calls more play unknown.
    pub least_similarity: f32,
    /// The share of similarity lost when the actions have nothing in common; 0 to 1.
    pub action_weight: f32,
    /// A behaviour less likely than this is not named; 0 to 1.
    pub least_probability: f32,
    /// Ranks a behaviour's cases by `M = −α·age + δ·usefulness`. The lowest makes room.
    pub maintenance: Maintenance,
}

impl Default for BehaviourConfig {
    fn default() -> Self {
        Self {
            cases_per_behaviour: 32,
            steps: 12,
            interval: 0.2,
            least_similarity: 0.45,
            action_weight: 0.1,
            least_probability: 0.05,
            maintenance: Maintenance { alpha: 0.001, delta: 1.0, ..Maintenance::default() },
        }
    }
}

impl BehaviourConfig {
    /// Refuses settings that are out of range.
    pub(crate) fn check(&self) -> Result<(), SettingError> {
        SettingError::check("cases_per_behaviour", self.cases_per_behaviour, 1..=256, "from 1 to 256")?;
        SettingError::check("steps", self.steps, 2..=MAX_STEPS, "from 2 to 16")?;
        SettingError::check("interval", self.interval, 0.0..=f64::MAX, "finite and at least 0")?;
        SettingError::check("least_similarity", self.least_similarity, f32::MIN_POSITIVE..=1.0, "above 0, up to 1")?;
        SettingError::check("action_weight", self.action_weight, 0.0..=1.0, "from 0 to 1")?;
        SettingError::check("least_probability", self.least_probability, 0.0..=1.0, "from 0 to 1")?;
        self.maintenance.check()
    }
}
