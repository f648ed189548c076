//! Leading the target: the methods that learn nothing.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::Predictor;
use super::instant::placed;
use super::path::Path;
use crate::{ObserveError, Sighting};

/// Below this many radians, an arc is a line.
const STRAIGHT: f64 = 1e-6;

/// Carries on a share of the last step's velocity, and perhaps its turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Lead {
    share: f64,
    turns: bool,
    paths: FxHashMap<u64, Path>,
}

impl Lead {
    pub fn straight(share: f64) -> Self {
        Self { share, ..Self::default() }
    }

    pub fn circular() -> Self {
        Self { turns: true, ..Self::straight(1.0) }
    }
}

impl Predictor for Lead {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        for (sighting, position) in placed(instant)? {
            self.paths.entry(sighting.player).or_default().extend(sighting, position, 0.0);
        }
        Ok(())
    }

    fn end_match(&mut self) {
        self.paths.clear();
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        let path = self.paths.get(&player)?;
        let straight = path.velocity() * self.share * seconds;
        let rate = if self.turns { path.turn_rate() } else { 0.0 };
        let half_turn = 0.5 * rate * seconds;
        if half_turn.abs() < STRAIGHT {
            return Some(path.position() + straight);
        }
        // A chord points along the heading at its middle, and the last step is itself a chord.
        let half_step = 0.5 * rate * path.step(0)?.0;
        let chord = DVec2::from_angle(half_step + half_turn).rotate(straight.truncate());
        Some(path.position() + (chord * libm::sin(half_turn) / half_turn).extend(straight.z))
    }
}
