//! The predictor's settings.

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// How far an [`ActionPredictor`](super::ActionPredictor) looks, and how much it remembers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionConfig {
    /// How far ahead to predict, in seconds; 0.01 to 20. Forecasts are at their best for exactly this time.
    pub horizon: f64,
    /// Steps (frames or turns) to predict even if they reach past the horizon; 1 to 8.
    pub steps: usize,
    /// Cases kept; 1 to 1,048,576. Each takes about 400 bytes, and real-time play makes 20 a second for each player.
    pub capacity: usize,
}

impl Default for ActionConfig {
    fn default() -> Self {
        Self { horizon: 0.25, steps: 3, capacity: 6144 }
    }
}

impl ActionConfig {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        SettingError::check("horizon", self.horizon, 0.01..=20.0, "from 0.01 to 20 seconds")?;
        SettingError::check("steps", self.steps, 1..=8, "from 1 to 8")?;
        SettingError::check("capacity", self.capacity, 1..=1 << 20, "from 1 to 1,048,576")
    }
}
