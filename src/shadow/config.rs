//! A shadow's settings.

use serde::{Deserialize, Serialize};

use crate::{SettingError, Up};

/// How a [`Shadow`](super::Shadow) learns, and how much memory it takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShadowConfig {
    /// The axis that points away from gravity.
    pub up: Up,
    /// The least seconds between the frames that it keeps; 0.004 to 1. Less keeps quicker presses apart, and fills memory sooner.
    pub interval: f64,
    /// Frames kept; 256 to 1,048,576, at about 1 KB each. The default holds 13 minutes.
    pub capacity: usize,
    /// The seconds of the latest play whose proportions it keeps to; at least 5. Infinity ignores changes of style.
    pub memory: f64,
    /// Everyone who may be in sight at once, with the ball and the shadow's own bodies; 2 to 1,024.
    pub players: usize,
    /// Bodies that it may play at once; 1 to `players`.
    pub bodies: usize,
    /// The same seed and sightings give the same controls.
    pub seed: u64,
}

impl Default for ShadowConfig {
    fn default() -> Self {
        Self { up: Up::Z, interval: 0.05, capacity: 16_384, memory: 300.0, players: 64, bodies: 4, seed: 0 }
    }
}

impl ShadowConfig {
    /// Refuses settings that are out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check("interval", self.interval, 0.004..=1.0, "from 0.004 to 1 second")?;
        SettingError::check("capacity", self.capacity, 256..=1 << 20, "from 256 to 1,048,576")?;
        SettingError::check("memory", self.memory, 5.0.., "at least 5 seconds")?;
        SettingError::check("players", self.players, 2..=1024, "from 2 to 1,024")?;
        SettingError::check("bodies", self.bodies, 1..=self.players, "from 1 to `players`")
    }

    /// An upper estimate of the bytes that are reserved.
    pub(super) fn bytes(&self) -> usize {
        let (frame, body) = (1024 + 32 * self.bodies, 8192);
        self.capacity.saturating_mul(frame).saturating_add((1 << 20) + body * self.players)
    }
}
