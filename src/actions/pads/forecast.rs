//! What a controller will do, as plain data.

use serde::{Deserialize, Serialize};

use super::pad::Pad;

/// A player's likeliest input on each of the next frames. It borrows nothing, so a rollback ring can keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PadForecast {
    pub(super) frames: [(Pad, f32); PadForecast::FRAMES],
}

impl PadForecast {
    /// How many frames ahead it reaches.
    pub const FRAMES: usize = 8;

    /// The likeliest input so many `frames` after the latest: at least 1, and at most [`Self::FRAMES`].
    pub fn in_frames(&self, frames: usize) -> Pad {
        self.at(frames).0
    }

    /// The chance that this input has the right buttons, and each axis centred or on the right side.
    pub fn probability(&self, frames: usize) -> f64 {
        self.at(frames).1.into()
    }

    fn at(&self, frames: usize) -> (Pad, f32) {
        self.frames[frames.clamp(1, Self::FRAMES) - 1]
    }
}
