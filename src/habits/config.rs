//! The settings of [`Habits`](super::Habits).

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// How much [`Habits`](super::Habits) remembers, and how fast it forgets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HabitsConfig {
    /// The occasions after which a habit is as likely to have changed as not; at least 1.
    ///
    /// Less follows a change sooner, and is misled by more flukes. Infinity counts all that is kept alike.
    pub half_life: f64,
    /// Latest events kept for each player; 16 to 16,384. More finds rarer habits, and slows the first question.
    pub capacity: usize,
    /// Players kept; at least 1, and at most 1,048,576 ÷ `capacity`. The longest unseen makes room for a new one.
    pub players: usize,
}

impl Default for HabitsConfig {
    fn default() -> Self {
        Self { half_life: 50.0, capacity: 1024, players: 256 }
    }
}

impl HabitsConfig {
    /// Refuses settings that are out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check("half_life", self.half_life, 1.0.., "at least 1")?;
        SettingError::check("capacity", self.capacity, 16..=16_384, "from 16 to 16,384")?;
        SettingError::check("players", self.players, 1..=self.most_players(), "from 1 to 1,048,576 ÷ `capacity`")
    }

    /// The highest `players` that `capacity` allows.
    pub fn most_players(&self) -> usize {
        (1 << 20) / self.capacity.max(1)
    }

    /// An upper estimate of what is reserved for answering, and for the events of `players` players.
    #[cfg(feature = "save")]
    pub(super) fn bytes(&self, players: usize) -> usize {
        (1 << 18) + self.capacity * 2048 + players.min(self.players) * (8192 + self.capacity * 256)
    }

    /// The chance that a habit changes between two of its occasions.
    pub(super) fn hazard(&self) -> f32 {
        (1.0 - libm::exp2(-1.0 / self.half_life)) as f32
    }
}
