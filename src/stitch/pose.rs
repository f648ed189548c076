//! Where a body is and where it looks, in single precision.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::angles::{direction_of, wrap_degrees, yaw_of};

/// A pose between two frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// The short way round from one yaw to another, in degrees.
pub(crate) fn turn(from: f32, to: f32) -> f32 {
    wrap_degrees(f64::from(to) - f64::from(from)) as f32
}

/// The level unit vector that `yaw` looks along. It is exact along an axis, so a game seen from the side stays flat.
pub(crate) fn facing(yaw: f32) -> Vec2 {
    direction_of(yaw.into()).as_vec2().map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}

/// The yaw and the pitch that look along `line`. Double precision gives back the very angles that a line was made from.
pub(crate) fn view_along(line: impl Into<DVec3>) -> Vec2 {
    let line = line.into();
    DVec2::new(yaw_of(line.truncate()), libm::atan2(-line.z, line.truncate().length()).to_degrees()).as_vec2()
}

/// `vector`, turned about the vertical by the angle of the unit vector `rotation`.
pub(super) fn rotate(rotation: Vec2, vector: Vec3) -> Vec3 {
    rotation.rotate(vector.truncate()).extend(vector.z)
}
