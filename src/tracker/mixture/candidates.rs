//! The forecasts that the mixture chooses among, one for each lane. Lengths are in seconds of travel.

use glam::Vec3;

use crate::learn::lanes::Lanes;
use crate::tracker::curve::Curve;
use crate::tracker::experts::{Estimate, Kinematics};
use crate::tracker::intake::Situation;
use crate::tracker::path::{FASTEST, HORIZON, Path};

/// Lane 3 is standing still.
pub(super) const LEARNED: usize = 0;
pub(super) const PRIOR: usize = 1;
const LINE: usize = 2;
pub(super) const TEXTBOOK: usize = 4;
const SMOOTHED: [usize; 2] = [5, 6];
pub(super) const FITTED: usize = 7;

pub(crate) struct Candidates {
    /// The blend of the cases and the online learners, and the prior without them.
    pub learned: Path,
    pub prior: Path,
    pub velocity: Vec3,
    pub textbook: Curve,
    pub fitted: Curve,
    /// Each smoothed line's offset and velocity.
    pub smoothed: [[Vec3; 2]; 2],
}

impl Candidates {
    pub fn new(learned: Path, estimate: &Estimate, kinematics: &Kinematics, situation: &Situation) -> Self {
        let per_pace = f64::from(situation.scale.pace).recip();
        Self {
            learned,
            prior: estimate.prior.path,
            velocity: situation.velocity,
            textbook: estimate.textbook.scaled(per_pace),
            fitted: kinematics.fitted.scaled(per_pace),
            smoothed: kinematics
                .smoothed
                .map(|line| line.line().map(|part| (part * per_pace).clamp_length_max(FASTEST.into()).as_vec3())),
        }
    }

    pub(super) fn at_horizon(&self, horizon: f32) -> Path {
        let mut said = Path::default();
        said.set(LEARNED, self.learned.at(HORIZON));
        said.set(PRIOR, self.prior.at(HORIZON));
        said.set(LINE, self.velocity * horizon);
        said.set(TEXTBOOK, self.textbook.at(horizon.into()).as_vec3());
        said.set(FITTED, self.fitted.at(horizon.into()).as_vec3());
        for (lane, [offset, velocity]) in SMOOTHED.into_iter().zip(self.smoothed) {
            said.set(lane, offset + velocity * horizon);
        }
        said
    }

    /// The weighted sum of the straight lines: its velocity, and its offset.
    pub(super) fn lines(&self, weights: Lanes) -> (Vec3, Vec3) {
        let sum = |part: usize| {
            self.smoothed[0][part] * weights.0[SMOOTHED[0]] + self.smoothed[1][part] * weights.0[SMOOTHED[1]]
        };
        (self.velocity * weights.0[LINE] + sum(1), sum(0))
    }
}
