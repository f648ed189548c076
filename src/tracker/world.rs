//! The game's coordinates, and the way between them and the tracker's.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Up;

/// In the tracker's coordinates z is up, and the origin never moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct World {
    pub up: Up,
    /// How far the game has moved everything.
    shift: DVec3,
    /// The box that positions wrap round in. An axis of no size does not wrap.
    low: DVec3,
    size: DVec3,
}

impl World {
    pub fn new(up: Up) -> Self {
        Self { up, ..Self::default() }
    }

    pub fn shift_by(&mut self, offset: DVec3) {
        self.shift += self.up.to_z_up(offset);
    }

    /// Goes back to the game's first origin.
    pub fn clear_shift(&mut self) {
        self.shift = DVec3::ZERO;
    }

    pub fn shift(&self) -> DVec3 {
        self.shift
    }

    pub fn set_wrap(&mut self, corners: [DVec3; 2]) {
        let [a, b] = corners.map(|corner| self.inward(corner));
        (self.low, self.size) = (a.min(b), (a - b).abs());
    }

    pub fn inward(&self, point: DVec3) -> DVec3 {
        self.up.to_z_up(point) - self.shift
    }

    pub fn outward(&self, point: DVec3) -> DVec3 {
        let middle = self.low + self.size * 0.5;
        self.outward_unwrapped(point - self.whole_laps(point - middle))
    }

    pub fn outward_unwrapped(&self, point: DVec3) -> DVec3 {
        self.up.to_game(point + self.shift)
    }

    /// The shortest way to go as far as `offset`.
    #[inline]
    pub fn shortest(&self, offset: DVec3) -> DVec3 {
        offset - self.whole_laps(offset)
    }

    #[inline]
    fn whole_laps(&self, offset: DVec3) -> DVec3 {
        if self.size == DVec3::ZERO {
            return DVec3::ZERO;
        }
        let laps = (offset / self.size + 0.5).floor() * self.size;
        DVec3::select(laps.is_finite_mask(), laps, DVec3::ZERO)
    }
}
