//! Points as games hold them, and the turn that brings any up axis to z.

use glam::{DVec2, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A position or direction in two or three dimensions. A missing `z` is 0.
pub trait Point {
    /// The point, in double precision.
    fn to_dvec3(self) -> DVec3;
}

macro_rules! points {
    ($($type:ty: |$point:ident| $convert:expr;)*) => {$(
        impl Point for $type {
            fn to_dvec3(self) -> DVec3 {
                let $point = self;
                $convert
            }
        }
    )*};
}

points! {
    DVec3: |point| point;
    Vec3: |point| point.as_dvec3();
    DVec2: |point| point.extend(0.0);
    Vec2: |point| point.as_dvec2().extend(0.0);
    [f64; 3]: |point| DVec3::from(point);
    [f32; 3]: |point| Vec3::from(point).to_dvec3();
    [f64; 2]: |point| DVec2::from(point).to_dvec3();
    [f32; 2]: |point| Vec2::from(point).to_dvec3();
}

/// The axis that points away from gravity. Handedness does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Up {
    /// +x is up.
    X,
    /// +y is up: Unity, Godot, Bevy, and 2D games seen from the side.
    Y,
    /// +z is up: Unreal, Quake, and 2D games seen from above.
    #[default]
    Z,
    /// +y is down: 2D games seen from the side, in screen coordinates.
    NegativeY,
}

impl Up {
    /// From the game's axes to the tracker's, where z is up.
    pub(crate) fn to_z_up(self, point: DVec3) -> DVec3 {
        match self {
            Up::X => DVec3::new(point.y, point.z, point.x),
            Up::Y => DVec3::new(point.x, -point.z, point.y),
            Up::Z => point,
            Up::NegativeY => DVec3::new(point.x, point.z, -point.y),
        }
    }

    /// From the tracker's axes to the game's.
    pub(crate) fn to_game(self, point: DVec3) -> DVec3 {
        match self {
            Up::X => DVec3::new(point.z, point.x, point.y),
            Up::Y => DVec3::new(point.x, point.z, -point.y),
            Up::Z => point,
            Up::NegativeY => DVec3::new(point.x, -point.z, point.y),
        }
    }
}
