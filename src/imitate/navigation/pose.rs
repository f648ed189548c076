//! Where a body is and where it looks, in single precision.

use glam::Vec3;

use crate::angles::{direction_of, wrap_degrees};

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

/// The level unit vector that `yaw` looks along.
pub(crate) fn facing(yaw: f32) -> Vec3 {
    direction_of(yaw.into()).as_vec2().extend(0.0)
}
