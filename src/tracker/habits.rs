//! Ways of moving, in the mover's frame. They carry over to a new level.

use super::frame::Frame;
use super::futures::Future;
use super::path::{Near, Path};
use super::situation::Key;
use crate::learn::lanes::Lanes;

/// The weights of velocity, its change, slow velocity, the change's direction, turn rates and focus.
const MOTION_METRIC: [f32; 10] = [1.0, 1.0, 3.2, 3.2, 0.3, 0.3, 0.3, 0.7, 0.7, 0.2];
/// Keeps cases from the turning and the side-view frame apart.
const OTHER_FRAME: f32 = 3.0;
/// How much of the prior's difference between now and then is added to a recalled future.
const MOTION_ADAPTATION: f32 = 0.8;

pub(super) fn metric(pace: f32) -> Key {
    let [v, vz, a, az, slow, push, push_z, turn, slow_turn, focus] = MOTION_METRIC;
    let [v, vz, a, az, slow] = [v, vz, a, az, slow].map(|weight| weight / pace);
    [v, v, vz, a, a, az, slow, slow, push, push, push_z, turn, slow_turn, focus, focus, OTHER_FRAME]
}

/// What is stored of a path: the part that the prior did not explain, in the game's unit.
pub(super) fn habit(frame: &Frame, path: &Path, prior: &Path) -> Near {
    frame.own_path(&(*path - *prior * MOTION_ADAPTATION)).near()
}

/// Turns a habit into what may follow now.
pub(super) struct Adapter {
    frame: Frame,
    prior: Path,
    per_pace: f32,
}

impl Adapter {
    pub fn new(frame: Frame, prior: &Path, pace: f32) -> Self {
        Self { frame, prior: *prior * MOTION_ADAPTATION, per_pace: pace.recip() }
    }

    #[inline(always)]
    pub fn adapt(&self, habit: &Near, weight: f32) -> Future {
        const NEAR_KNOTS: Lanes = Lanes([1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
        let path = self.frame.world_path(&Path::from_near(habit)) * self.per_pace + self.prior;
        Future { path, weight: NEAR_KNOTS * weight }
    }
}
