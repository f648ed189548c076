//! The opponent as the player sees them.

use glam::{DVec2, DVec3};

use crate::angles::{direction_of, relative_to, wrap_degrees, yaw_of};
use crate::imitate::{Rival, State};

/// Yaw in `x` and pitch in `y`, in degrees: a direction, or the difference between two.
pub(crate) type ViewAngles = DVec2;

/// Gorman's reconstruction of how an opponent appears on the player's screen.
///
/// ```
/// use forecase::DVec3;
/// use forecase::imitate::reactive::Perception;
/// use forecase::imitate::{Rival, State};
///
/// // Dead ahead and level, running to the left and away.
/// let rival = Rival { position: DVec3::new(500.0, 0.0, 0.0), velocity: DVec3::new(100.0, 300.0, 0.0), ..Rival::default() };
/// let seen = Perception::new(&State::default(), &rival);
/// assert_eq!((seen.range, seen.perpendicular), (500.0, 300.0));
/// assert_eq!(seen.parallel, 0.0, "on the level, running away does not move them on the screen");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Perception {
    /// The distance to the opponent.
    pub range: f64,
    /// Degrees by which they are above the player.
    pub elevation: f64,
    /// Their speed away from the player, times the sine of the elevation.
    pub parallel: f64,
    /// Their speed to the player's left.
    pub perpendicular: f64,
    /// Their speed upwards, times the cosine of the elevation.
    pub vertical: f64,
    /// Degrees by which the player aims to their left.
    pub yaw_inaccuracy: f64,
    /// Degrees by which the player aims below them.
    pub pitch_inaccuracy: f64,
}

impl Perception {
    /// How `rival` appears from `state`.
    pub fn new(state: &State, rival: &Rival) -> Self {
        let line = rival.position - state.position;
        let bearing = ViewAngles::along(line);
        let inaccuracy = bearing.turn_to(ViewAngles::of(state));
        let away = line.with_z(0.0).normalize_or_zero();
        let up = line.normalize_or_zero();
        Self {
            range: line.length(),
            elevation: -bearing.y,
            parallel: up.z * rival.velocity.dot(away),
            perpendicular: away.truncate().perp_dot(rival.velocity.truncate()),
            vertical: up.truncate().length() * rival.velocity.z,
            yaw_inaccuracy: inaccuracy.x,
            pitch_inaccuracy: inaccuracy.y,
        }
    }

    pub(crate) fn inaccuracy(&self) -> ViewAngles {
        ViewAngles::new(self.yaw_inaccuracy, self.pitch_inaccuracy)
    }
}

/// What makes a pair of numbers a direction of view.
pub(crate) trait View {
    fn of(state: &State) -> Self;
    fn along(line: DVec3) -> Self;
    /// The change of view from one state to another.
    fn between(from: &State, to: &State) -> Self;
    /// The short way round.
    fn turn_to(self, other: Self) -> Self;
}

impl View for ViewAngles {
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
pub(super) fn in_own_frame(vector: DVec3, yaw: f64) -> DVec3 {
    relative_to(direction_of(yaw), vector.truncate()).extend(vector.z)
}

/// Linear near zero and logarithmic beyond 1, so that a learner sees a tremor as clearly as a flick.
pub(crate) fn compress(value: f64) -> f64 {
    libm::log(1.0 + value.abs()).copysign(value)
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
