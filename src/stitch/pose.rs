//! Where a body is and where it looks, in single precision.

use glam::{Vec2, Vec3};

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

/// The yaw and the pitch that look along `line`.
pub(crate) fn view_along(line: Vec3) -> Vec2 {
    Vec2::new(yaw_of(line.truncate().as_dvec2()) as f32, libm::atan2f(-line.z, line.truncate().length()).to_degrees())
}

/// `vector`, turned about the vertical by the angle of the unit vector `rotation`.
pub(super) fn rotate(rotation: Vec2, vector: Vec3) -> Vec3 {
    rotation.rotate(vector.truncate()).extend(vector.z)
}
