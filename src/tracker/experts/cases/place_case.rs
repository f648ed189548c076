//! What followed from a place, and what it suggests for a player who is there now.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::nearest::Adapt;
use crate::learn::lanes::Lanes;
use crate::tracker::forecast::futures::Future;
use crate::tracker::path::{HORIZON, KNOTS, Knots, NEAR, ORDER, Path};

/// How much of the prior's difference between now and then is added to a recalled future, along each axis.
const PLACE_ADAPTATION: [f32; 3] = [0.4, 0.4, 0.18];
/// How far a recalled future is pulled onto its old route after half a second, if that is the horizon.
/// Floors pull harder than walls. A longer horizon pulls more gently.
const PULL: [f32; 3] = [0.25, 0.25, 0.5];
const PULL_FROM_SIDE: [f32; 3] = [0.05, 0.4, 0.0];
/// Beyond the horizon no learner checks the cases, so one counts only if it started within this share of the travel
/// to that knot. Otherwise a player on new ground would be drawn back along their own trail.
const VICINITY: f32 = 0.5;

/// In the game's unit, from the level's origin.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlaceCase {
    /// The path, less the share of it that the prior explained. A [`Path`] is aligned, which would waste room.
    path: [[f32; KNOTS]; 3],
    pub start: Vec3,
    /// How many knots were seen.
    known: u8,
}

impl PlaceCase {
    pub fn new(start: Vec3, path: &Path, prior: &Path) -> Self {
        Self { path: (*path - explained(prior)).0.map(|axis| axis.0), start, known: NEAR as u8 }
    }

    #[inline(always)]
    fn path(&self) -> Path {
        Path([Lanes(self.path[0]), Lanes(self.path[1]), Lanes(self.path[2])])
    }

    /// Adds a knot beyond the horizon: the displacement since the knot at the horizon.
    pub fn extend(&mut self, knot: usize, beyond: Vec3) {
        let mut path = self.path();
        path.set_from(knot, path.at(HORIZON) + beyond);
        self.path = path.0.map(|axis| axis.0);
        self.known = (knot + 1).min(KNOTS) as u8;
    }
}

fn explained(prior: &Path) -> Path {
    prior.times(&Path::splat(Vec3::from(PLACE_ADAPTATION)))
}

pub(crate) struct ByPlace {
    position: Vec3,
    prior: Path,
    pull: Path,
    /// For each knot, the squared distance within which a case must have started.
    vicinity: Lanes,
    per_pace: f32,
}

impl ByPlace {
    pub fn new(position: Vec3, prior: &Path, knots: &Knots, pace: f32, is_side_view: bool) -> Self {
        let growth = knots.0 / knots.effective_horizon();
        let growing = |pull: f32| (growth * pull).zip(Lanes::splat(1.0), f32::min);
        let pull = Path(if is_side_view { PULL_FROM_SIDE } else { PULL }.map(growing));
        let reach = knots.0 * (VICINITY * pace);
        let vicinity = ORDER.zip(reach * reach, |knot, square| if knot < NEAR as f32 { f32::INFINITY } else { square });
        Self { position, prior: explained(prior), pull, vicinity, per_pace: pace.recip() }
    }
}

impl Adapt for ByPlace {
    type Stored = PlaceCase;
    const IS_PLACE: bool = true;

    #[inline(always)]
    fn adapt(&self, case: &PlaceCase) -> (Future, Vec3) {
        let offset = case.start - self.position;
        let path = (case.path() + Path::splat(offset).times(&self.pull)) * self.per_pace + self.prior;
        let (known, apart) = (Lanes::splat(f32::from(case.known)), Lanes::splat(offset.length_squared()));
        let is_known = ORDER.zip(known, |knot, known| f32::from(knot < known));
        let is_near = apart.zip(self.vicinity, |apart, vicinity| f32::from(apart <= vicinity));
        (Future { path, weight: is_known * is_near }, offset * self.per_pace)
    }
}
