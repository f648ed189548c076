//! The side from which a page looks at a game.

use glam::{DVec3, Vec3Swizzles};

/// Play is level along an axis that takes less than this share of the travel in height.
const LEVEL: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Projection {
    /// From above, on play that has no height.
    Flat,
    Above,
    /// From the side, on play that keeps to one x, or to one y.
    AlongX,
    AlongY,
}

impl Projection {
    /// From above, unless that would make a line of play with these velocities.
    pub fn of(velocities: impl Iterator<Item = DVec3>) -> Self {
        match velocities.map(DVec3::abs).sum() {
            DVec3 { z: 0.0, .. } => Self::Flat,
            DVec3 { y, z, .. } if y < LEVEL * z => Self::AlongY,
            DVec3 { x, z, .. } if x < LEVEL * z => Self::AlongX,
            _ => Self::Above,
        }
    }

    /// `point` as rightwards, upwards, and out of the page.
    pub fn apply(self, point: DVec3) -> DVec3 {
        match self {
            Self::Flat | Self::Above => point,
            Self::AlongX => point.yzx(),
            Self::AlongY => point.xzy(),
        }
    }

    /// What follows "seen" in a page's text.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flat | Self::Above => "from above",
            Self::AlongX | Self::AlongY => "from the side",
        }
    }
}
