//! The mover's own axes: forward, sideways and up.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::path::{Knots, Near, Path};
use crate::learn::lanes::Lanes;

/// Where a game is seen from. A flat game may use y for height, whatever its `Up` says.
///
/// Part of the saved format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Camera {
    #[default]
    Above,
    Side,
    /// From the side, with y pointing down.
    Screen,
}

impl Camera {
    pub fn up(self) -> Vec3 {
        match self {
            Self::Above => Vec3::Z,
            Self::Side => Vec3::Y,
            Self::Screen => Vec3::NEG_Y,
        }
    }
}

/// Three perpendicular unit axes, in the world's coordinates.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frame(pub [Vec3; 3]);

impl Frame {
    /// From above it turns with the mover, and mirroring makes each dodge count for both sides. From the side,
    /// turning round mirrors x and leaves gravity alone.
    #[inline(always)]
    pub fn new(camera: Camera, forward: Vec2, is_mirrored: bool) -> Self {
        if camera != Camera::Above {
            return Self([Vec3::X * 1_f32.copysign(forward.x), Vec3::Z, camera.up()]);
        }
        Self([forward.extend(0.0), forward.perp().extend(0.0) * if is_mirrored { -1.0 } else { 1.0 }, Vec3::Z])
    }

    /// 1 if a left turn in the world is a left turn here, −1 if mirrored, and 0 if the frame does not turn.
    #[inline(always)]
    pub fn handedness(&self) -> f32 {
        self.0[0].cross(self.0[1]).z
    }

    pub fn up(&self) -> Vec3 {
        self.0[2]
    }

    /// What a `correction` adds to a path in the world. A correction is mean velocities in this frame, in `unit`s.
    pub fn path(&self, knots: &Knots, correction: &Near, unit: f32) -> Path {
        self.world_path(&Path::from_near(correction)) * (knots.near_times() * unit)
    }

    /// The inverse of [`path`](Self::path).
    pub fn correction(&self, knots: &Knots, difference: &Path, unit: f32) -> Near {
        (self.own_path(difference) * (Lanes::splat(unit.recip()) / knots.near_times())).near()
    }

    #[inline(always)]
    pub fn world(&self, vector: Vec3) -> Vec3 {
        self.0[0] * vector.x + self.0[1] * vector.y + self.0[2] * vector.z
    }

    #[inline(always)]
    pub fn own(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.0[0].dot(vector), self.0[1].dot(vector), self.0[2].dot(vector))
    }

    #[inline(always)]
    pub fn own_path(&self, path: &Path) -> Path {
        Path([path.dot(self.0[0]), path.dot(self.0[1]), path.dot(self.0[2])])
    }

    #[inline(always)]
    pub fn world_path(&self, path: &Path) -> Path {
        let [forward, side, up] = self.0;
        let along = |axis: usize| path.dot(Vec3::new(forward[axis], side[axis], up[axis]));
        Path([along(0), along(1), along(2)])
    }
}
