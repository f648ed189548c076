//! Directions of view, and the frames that go with them.

use glam::{DVec2, DVec3};

use crate::angles::{direction_of, relative_to, wrap_degrees, yaw_of};
use crate::imitate::{Rival, State};

/// Yaw in `x` and pitch in `y`, in degrees: a direction, or the difference between two.
pub(crate) type ViewAngles = DVec2;

/// What makes a pair of numbers a direction of view.
pub(crate) trait ViewAnglesExt {
    fn of(state: &State) -> Self;
    fn along(line: DVec3) -> Self;
    /// The change of view from one state to another.
    fn between(from: &State, to: &State) -> Self;
    /// The short way round.
    fn turn_to(self, other: Self) -> Self;
}

impl ViewAnglesExt for ViewAngles {
    fn of(state: &State) -> Self {
        Self::new(state.yaw, state.pitch)
    }

    fn along(line: DVec3) -> Self {
        Self::new(yaw_of(line.truncate()), libm::atan2(-line.z, line.truncate().length()).to_degrees())
    }

    fn between(from: &State, to: &State) -> Self {
        Self::of(from).turn_to(Self::of(to))
    }

    fn turn_to(self, other: Self) -> Self {
        Self::new(wrap_degrees(other.x - self.x), other.y - self.y)
    }
}

/// `vector` as forward, left and up, for someone facing `yaw`.
pub(crate) fn in_own_frame(vector: DVec3, yaw: f64) -> DVec3 {
    relative_to(direction_of(yaw), vector.truncate()).extend(vector.z)
}

/// The same instant with left and right exchanged, which doubles what a match teaches.
pub(crate) fn mirrored(state: &State) -> State {
    let flip = |vector: DVec3| vector.with_y(-vector.y);
    let flip_rival = |rival: Rival| Rival {
        position: flip(rival.position),
        velocity: flip(rival.velocity),
        yaw: -rival.yaw,
        ..rival
    };
    State {
        position: flip(state.position),
        velocity: flip(state.velocity),
        yaw: -state.yaw,
        rival: state.rival.map(flip_rival),
        ..*state
    }
}
