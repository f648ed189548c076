//! A place where a goal has been reached.

use glam::Vec3;

use super::recent::Recent;
use crate::Label;

/// Goals at one site within this many seconds are one visit, as with a row of items.
pub(super) const SAME_VISIT: f32 = 3.0;
/// Height counts double, because floors lie close above one another.
pub(super) const AXIS_WEIGHTS: Vec3 = Vec3::new(1.0, 1.0, 2.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub tag: Label,
    pub position: Vec3,
    /// How often its goal has been reached. It fades when there are too many sites.
    pub visits: f32,
    /// When its goal was last reached in this match, and when a player last passed it.
    pub taken: Option<f64>,
    pub passed: Option<f64>,
    /// Each time that a player came by, whether they reached the goal, and who did.
    pub stops: Recent<bool, 16>,
    pub visitors: Recent<u64, 6>,
    /// The sites that players reached next.
    pub successors: Recent<u8, 8>,
}

impl Site {
    /// The tag of a site whose own has been forgotten.
    pub const VACANT: Label = Label(u16::MAX);

    #[inline(always)]
    pub fn distance(&self, position: Vec3) -> f32 {
        ((self.position - position) * AXIS_WEIGHTS).length()
    }

    /// Seconds since its goal was last reached, or very many if it has not been.
    pub fn since_taken(&self, now: f64) -> f32 {
        self.taken.map_or(1e9, |taken| (now - taken).max(0.0) as f32)
    }

    pub fn was_just_passed(&self, now: f64) -> bool {
        self.passed.is_some_and(|passed| now - passed < f64::from(SAME_VISIT))
    }
}
