//! Settings and errors of background work.

use std::time::Duration;

use crate::{ObserveError, SettingError};

/// The queue between the game and a background thread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BackgroundConfig {
    /// Sightings that may wait, from 1 to 1,048,576, at about 350 bytes each. More ride out a longer stall, and let
    /// answers fall further behind. Keep it above the players in one frame.
    pub queue: usize,
    /// How long the thread sleeps when the queue is empty, from 10 µs to 1 s. The game never wakes it, as that is a
    /// system call. Longer saves power, and delays answers by as much.
    pub poll: Duration,
    /// How far ahead [`TrackerReader::action`](super::TrackerReader::action) looks, from 0 to 20 seconds.
    pub action_ahead: f64,
}

impl Default for BackgroundConfig {
    fn default() -> Self {
        Self { queue: 4096, poll: Duration::from_millis(1), action_ahead: 0.25 }
    }
}

impl BackgroundConfig {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        SettingError::check("queue", self.queue, 1..=1 << 20, "from 1 to 1,048,576")?;
        SettingError::check("action_ahead", self.action_ahead, 0.0..=20.0, "from 0 to 20 seconds")?;
        SettingError::check("poll", self.poll, Duration::from_micros(10)..=Duration::from_secs(1), "from 10 µs to 1 s")
    }
}

/// Why background work cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackgroundError {
    /// A setting, or a number in a sighting, cannot be used.
    #[error(transparent)]
    Invalid(#[from] SettingError),
    /// The learner refused something handed over earlier.
    #[error("an earlier sighting was refused: {0}")]
    Refused(ObserveError),
    /// The system gave no thread.
    #[error("cannot start a background thread: {0}")]
    Spawn(#[from] std::io::Error),
    /// The thread is gone: it was shut down, or something that it ran panicked.
    #[error("the background thread has stopped")]
    Stopped,
}
