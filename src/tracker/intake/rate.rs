//! How often a player is seen.

use serde::{Deserialize, Serialize};

/// A silence is a gap when it lasts this many usual intervals, and at least [`SHORTEST_GAP`] seconds.
const GAP_INTERVALS: f64 = 3.5;
const SHORTEST_GAP: f64 = 0.27;
/// How much of each ordinary interval goes into the usual one.
const SMOOTHING: f64 = 0.08;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rate {
    /// Newest first; 0 where there has been none.
    latest: [f64; 5],
    usual: f64,
}

impl Rate {
    /// The usual seconds between sightings, or 0 before the second.
    pub fn interval(&self) -> f64 {
        self.usual
    }

    pub fn latest(&self) -> f64 {
        self.latest[0]
    }

    /// Whether a silence of `seconds` means that the player was out of sight.
    pub fn is_gap(&self, seconds: f64) -> bool {
        self.usual > 0.0 && seconds > (GAP_INTERVALS * self.usual).max(SHORTEST_GAP)
    }

    pub fn learn(&mut self, seconds: f64) {
        self.latest.copy_within(..4, 1);
        self.latest[0] = seconds;
        if (0.4 * self.usual..1.9 * self.usual).contains(&seconds) {
            self.usual += (seconds - self.usual) * SMOOTHING;
            return;
        }
        // The median ignores a gap, and follows a new rate within three sightings.
        let mut sorted = self.latest;
        sorted.sort_unstable_by(f64::total_cmp);
        let known = &sorted[sorted.partition_point(|&seconds| seconds <= 0.0)..];
        if let Some(&median) = known.get(known.len().saturating_sub(1) / 2)
            && !(0.6 * self.usual..1.6 * self.usual).contains(&median)
        {
            self.usual = median;
        }
    }
}
