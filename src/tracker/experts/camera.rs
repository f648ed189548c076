//! Finds out whether a flat game is seen from above or from the side, by letting a prior in each frame compete.

use serde::{Deserialize, Serialize};

use super::regression::Regression;

/// The other frame takes over when its prior misses by less than this share of the present one's.
const TAKEOVER: f32 = 0.97;
/// This many steps along y while facing along x settle it at once. Each one facing elsewhere cancels a few.
const SIDEWAYS_STEPS: i32 = 8;
const FACING_AWAY: i32 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Camera {
    pub is_from_side: bool,
    /// The prior in the frame that is in use.
    pub prior: Regression,
    /// The prior in the other frame, until something leaves the plane.
    pub challenger: Option<Regression>,
    sideways_steps: i32,
}

impl Camera {
    pub fn new() -> Self {
        Self { is_from_side: false, prior: Regression::new(), challenger: Some(Regression::new()), sideways_steps: 0 }
    }

    pub fn is_contested(&self) -> bool {
        self.challenger.is_some()
    }

    /// Weighs one step, given the yaw if the game gave a facing. Says whether the frame has changed.
    pub fn weigh(&mut self, step: glam::DVec3, yaw: Option<f64>) -> bool {
        let Some(challenger) = &mut self.challenger else { return false };
        let faces_along_x = yaw.is_some_and(|yaw| libm::sin(yaw).abs() < 1e-6);
        if step.y != 0.0 {
            self.sideways_steps = self.sideways_steps.saturating_add(if faces_along_x { 1 } else { -FACING_AWAY });
        }
        let is_flat = step.z == 0.0;
        let has_changed = if !is_flat {
            self.is_from_side
        } else if self.sideways_steps >= SIDEWAYS_STEPS {
            !self.is_from_side
        } else {
            challenger.miss() < TAKEOVER * self.prior.miss()
        };
        if has_changed {
            std::mem::swap(challenger, &mut self.prior);
            self.is_from_side = !self.is_from_side;
        }
        if !is_flat {
            self.challenger = None;
        }
        has_changed
    }
}
