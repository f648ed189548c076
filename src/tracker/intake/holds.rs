//! Tells a position that is held until its next update, as from a slow server or on a grid, from a player who stops.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How much each change of position counts towards the share that follow a repeat.
const FADING: f32 = 0.25;
/// Changes of position further apart than this many seconds are separate moves.
const LONGEST_HOLD: f64 = 1.2;
/// When updates come unevenly, one is awaited for this many times as long as usual.
const PATIENCE: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Holds {
    /// The recent share of changes that followed a repeat.
    share: f32,
    has_repeated: bool,
    changed: f64,
    /// The latest seconds between changes, newest first; 0 where there has been none.
    intervals: [f64; 6],
    /// The latest change's longest side, and the changes in a row in which each axis has moved that far or not at all.
    tile: f64,
    tiles: u8,
}

impl Holds {
    /// Takes in whether the position at `time` is the same as the last, which was recorded at `recorded`. Says whether
    /// it is only being held.
    pub fn is_held(&mut self, time: f64, is_repeat: bool, recorded: f64) -> bool {
        if is_repeat {
            self.has_repeated = true;
            return (self.share > 0.5 || self.is_on_grid())
                && time - recorded < self.longest_hold(recorded > self.changed);
        }
        let (seconds, has_repeated) = (time - self.changed, std::mem::take(&mut self.has_repeated));
        self.changed = time;
        if seconds < LONGEST_HOLD {
            self.share += (f32::from(has_repeated) - self.share) * FADING;
            self.intervals.copy_within(..5, 1);
            self.intervals[0] = seconds;
        }
        false
    }

    /// Takes in a change of position.
    pub fn measure(&mut self, step: DVec3) {
        let fits = |side: f64| side == 0.0 || (side.abs() - self.tile).abs() < 1e-3 * self.tile;
        if step != DVec3::ZERO {
            self.tiles = if step.to_array().into_iter().all(fits) { self.tiles.saturating_add(1) } else { 0 };
            self.tile = step.abs().max_element();
        }
    }

    /// Whether positions are rounded to tiles. Near a diagonal, only every other change then follows a repeat.
    pub fn is_on_grid(&self) -> bool {
        self.tiles >= 2 && self.share > 0.25
    }

    fn longest_hold(&self, has_stopped: bool) -> f64 {
        let mut sorted = self.intervals;
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        // The very longest may have been a real stop.
        let (usual, is_steady) = (sorted[1], sorted[1] < 1.1 * sorted[4]);
        usual * if is_steady || has_stopped { 0.99 } else { PATIENCE }
    }
}
