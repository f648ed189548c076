//! The game's own unit: the usual speed of players who move. Every length is measured against it.

use serde::{Deserialize, Serialize};

use crate::tracker::path::FASTEST;

/// This many unbelievably fast steps in a row show that all before was the jitter of an idle player.
const STEPS_TO_RESTART: u8 = 12;
/// The mean forgets after about this many steps.
const MEMORY: u32 = 4000;
/// A step slower than this share of the pace is standing still.
const STILL: f64 = 0.02;
/// A step is a jump when it is this many times faster than both the pace and the step before.
const JUMP_PACES: f64 = 7.0;
const JUMP_SURGE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Ignored,
    Moved,
    /// The pace has started afresh, and what was learned against the old one is void.
    Restarted,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    mean_square: f64,
    steps: u32,
    /// Steps in a row that were too fast to believe.
    too_fast: u8,
}

impl Pace {
    fn is_known(&self) -> bool {
        self.steps > 0
    }

    /// The root mean square of speed, in units per second; 1 until something has moved.
    pub fn speed(&self) -> f32 {
        self.speed_or(1.0)
    }

    /// The pace, or a player's `own_speed` while it is not known.
    pub fn speed_or(&self, own_speed: f32) -> f32 {
        let speed = if self.is_known() { self.mean_square.sqrt() as f32 } else { own_speed };
        if speed > 0.0 { speed.max(1e-12) } else { 1.0 }
    }

    /// Whether what was measured against the pace `earlier` means about the same now.
    pub fn is_like(&self, earlier: f32) -> bool {
        self.is_known() && (0.25..4.0).contains(&(earlier / self.speed()))
    }

    /// Learns from a step. A surge is left out, since it may be a teleport.
    pub fn learn(&mut self, speed: f64, speed_before: f64) -> Step {
        let square = speed * speed;
        if !(square > self.mean_square * STILL * STILL && speed < JUMP_SURGE * speed_before) {
            return Step::Ignored;
        }
        let limit = if self.is_known() { self.mean_square * f64::from(FASTEST * FASTEST) } else { square };
        self.too_fast = if square > limit { self.too_fast.saturating_add(1) } else { 0 };
        if self.too_fast >= STEPS_TO_RESTART {
            *self = Self { mean_square: square, steps: 1, too_fast: 0 };
            return Step::Restarted;
        }
        self.steps = self.steps.min(MEMORY) + 1;
        self.mean_square += (square.min(limit) - self.mean_square) / f64::from(self.steps);
        Step::Moved
    }

    /// Whether a move at `speed`, straight after one at `speed_before`, can only be a teleport.
    pub fn is_jump(&self, speed: f64, speed_before: f64) -> bool {
        self.is_known() && speed > (JUMP_PACES * f64::from(self.speed())).max(JUMP_SURGE * speed_before)
    }
}
