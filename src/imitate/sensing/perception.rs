//! The opponent as the player sees them.

use super::view::{ViewAngles, ViewAnglesExt};
use crate::imitate::{Rival, State};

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
