//! The mover's own axes: forward, sideways and up.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::path::{Knots, Near, Path};
use crate::learn::lanes::Lanes;

/// Three perpendicular unit axes, in the world's coordinates.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frame([Vec3; 3]);

impl Frame {
    /// Turns with the mover. `side` is ±1: mirroring left onto right makes each dodge count for both.
    pub fn turning(forward: Vec2, side: f32) -> Self {
        Self([forward.extend(0.0), forward.perp().extend(0.0) * side, Vec3::Z])
    }

    /// For a flat game seen from the side, where y is height: turning round mirrors x and leaves gravity alone.
    pub fn side_view(forward: Vec2) -> Self {
        Self([Vec3::X * 1_f32.copysign(forward.x), Vec3::Z, Vec3::Y])
    }

    /// 1 if a left turn in the world is a left turn here, −1 if mirrored, and 0 if the frame does not turn.
    pub fn handedness(&self) -> f32 {
        self.0[0].cross(self.0[1]).z
    }

    pub fn up(&self) -> Vec3 {
        self.0[2]
    }

    /// What a `correction` adds to a path in the world. Learners speak in corrections: mean velocities in this frame.
    pub fn path(&self, knots: &Knots, correction: &Near) -> Path {
        self.world_path(&Path::from_near(correction)) * knots.near_times()
    }

    /// The inverse of [`path`](Self::path).
    pub fn correction(&self, knots: &Knots, difference: &Path) -> Near {
        (self.own_path(difference) * (Lanes::splat(1.0) / knots.near_times())).near()
    }

    pub fn world(&self, vector: Vec3) -> Vec3 {
        self.0[0] * vector.x + self.0[1] * vector.y + self.0[2] * vector.z
    }

    pub fn own(&self, vector: Vec3) -> Vec3 {
        Vec3::from(self.0.map(|axis| axis.dot(vector)))
    }

    #[inline(always)]
    pub fn own_path(&self, path: &Path) -> Path {
        let along = |axis: Vec3| path.0[0] * axis.x + path.0[1] * axis.y + path.0[2] * axis.z;
        Path([along(self.0[0]), along(self.0[1]), along(self.0[2])])
    }

    #[inline(always)]
    pub fn world_path(&self, path: &Path) -> Path {
        let [forward, side, up] = self.0;
        let along = |axis: usize| path.0[0] * forward[axis] + path.0[1] * side[axis] + path.0[2] * up[axis];
        Path([along(0), along(1), along(2)])
    }
}
