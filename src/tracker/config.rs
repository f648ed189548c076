//! The tracker's settings.

use serde::{Deserialize, Serialize};

use super::Up;
use super::forecast::futures::MOST_NEIGHBOURS;
use crate::SettingError;
use crate::cases::Maintenance;

/// What is reserved for each case; and at most for a level's ground and goals, and for the online learners.
const CASE_BYTES: usize = 390;
const LEVEL_BYTES: usize = 3 << 19;
const LEARNER_BYTES: usize = 2 << 18;

/// Settings for [`Tracker::new`](super::Tracker::new). None depends on the game's unit of length or its frame rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackerConfig {
    /// How far ahead forecasts are learned in full, in seconds, from 0.01 to 20. Set it to your longest usual
    /// flight time. Rougher forecasts reach on to 5 s, or to twice the horizon if that is longer.
    pub horizon: f64,
    /// The axis that points away from gravity.
    pub up: Up,
    /// Cases kept for each level, from 16 to 1,000,000; a quarter as many again hold habits that carry between levels.
    /// A player adds up to 20 a second. More cases recall rarer routes, and cost about 400 bytes each.
    pub capacity: usize,
    /// Cases of place retrieved for a forecast, from 1 to 24, beside half as many of motion. More are slower, and a little
    /// more accurate.
    pub neighbours: usize,
    /// Actions are forecast at least this many frames or turns ahead, even past the horizon; from 1 to 8.
    pub action_steps: usize,
    /// Levels whose places are remembered, from 1 to 256. The one left longest ago is forgotten first.
    pub levels: usize,
    /// Which case makes way when a library is full. A case's credit is how much further off each forecast would have
    /// been without it, in linear lead's usual misses. Among many duplicates the oldest gives way.
    pub maintenance: Maintenance,
}

impl Default for TrackerConfig {
    fn default() -> Self {
        Self {
            horizon: 1.0,
            up: Up::Z,
            capacity: 16_384,
            neighbours: 16,
            action_steps: 3,
            levels: 8,
            maintenance: Maintenance {
                alpha: 0.005,
                beta: 1.0,
                delta: 1000.0,
                threshold: f32::INFINITY,
                ..Maintenance::default()
            },
        }
    }
}

impl TrackerConfig {
    /// Roughly what one level reserves.
    pub(super) fn level_bytes(&self) -> usize {
        self.capacity * CASE_BYTES + LEVEL_BYTES
    }

    /// Roughly what a tracker with so many `levels` reserves, apart from its players and their actions.
    pub(super) fn bytes(&self, levels: usize) -> usize {
        self.level_bytes().saturating_mul(levels).saturating_add(self.capacity / 4 * CASE_BYTES + LEARNER_BYTES)
    }

    pub(super) fn check(&self) -> Result<(), SettingError> {
        SettingError::check("horizon", self.horizon, 0.01..=20.0, "from 0.01 to 20 seconds")?;
        SettingError::check("capacity", self.capacity, 16..=1_000_000, "from 16 to 1,000,000")?;
        SettingError::check("neighbours", self.neighbours, 1..=MOST_NEIGHBOURS, "from 1 to 24")?;
        SettingError::check("action_steps", self.action_steps, 1..=8, "from 1 to 8")?;
        SettingError::check("levels", self.levels, 1..=256, "from 1 to 256")
    }
}
