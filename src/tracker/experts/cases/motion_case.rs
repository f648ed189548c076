//! Ways of moving, in the mover's frame. They carry over to a new level.

use glam::Vec3;

use super::nearest::Adapt;
use crate::learn::lanes::Lanes;
use crate::tracker::forecast::futures::Future;
use crate::tracker::frame::Frame;
use crate::tracker::path::{Near, Path};

/// How much of the prior's difference between now and then is added to a recalled future.
const MOTION_ADAPTATION: f32 = 0.8;

/// What is stored of a path: the part that the prior did not explain, in the game's unit.
pub(crate) fn habit(frame: &Frame, path: &Path, prior: &Path) -> Near {
    frame.own_path(&(*path - *prior * MOTION_ADAPTATION)).near()
}

pub(crate) struct ByMotion {
    frame: Frame,
    prior: Path,
    per_pace: f32,
}

impl ByMotion {
    pub fn new(frame: Frame, prior: &Path, pace: f32) -> Self {
        Self { frame, prior: *prior * MOTION_ADAPTATION, per_pace: pace.recip() }
    }
}

impl Adapt for ByMotion {
    type Stored = Near;
    const IS_PLACE: bool = false;

    #[inline(always)]
    fn adapt(&self, habit: &Near) -> (Future, Vec3) {
        const NEAR_KNOTS: Lanes = Lanes([1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
        let path = self.frame.world_path(&Path::from_near(habit)) * self.per_pace + self.prior;
        (Future { path, weight: NEAR_KNOTS }, Vec3::ZERO)
    }
}
