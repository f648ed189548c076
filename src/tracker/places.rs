//! What one level has taught: routes, walls, stairs and jump pads, in the world's frame.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::TrackerConfig;
use super::futures::Future;
use super::ground::Ground;
use super::path::{HORIZON, KNOTS, Knots, NEAR, Path};
use super::recall::{self, Cases};
use super::situation::Key;
use crate::SettingError;
use crate::cases::CaseId;
use crate::learn::lanes::Lanes;

/// The weights of position (over the horizon), height, velocity, its change, slow velocity, facing, focus and turn.
const PLACE_METRIC: [f32; 10] = [1.2, 2.4, 1.6, 1.6, 1.0, 1.0, 0.3, 0.4, 0.25, 0.3];
/// How much of the prior's difference between now and then is added to a recalled future.
const PLACE_ADAPTATION: f32 = 0.4;
/// How far a recalled future is pulled onto its old route, at the horizon.
const PULL: f32 = 0.25;
/// Cases put back on the ground in each step, after it has been laid out afresh.
const REDRAWN: u32 = 16;

/// What followed from a place, in the game's unit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Onward {
    /// The path, less the share of it that the prior explained.
    path: Path,
    start: Vec3,
    /// How many knots were seen.
    known: u8,
}

impl Onward {
    pub fn new(start: Vec3, path: &Path, prior: &Path) -> Self {
        Self { path: *path - *prior * PLACE_ADAPTATION, start, known: NEAR as u8 }
    }
}

/// Turns what followed then into what may follow now.
pub(super) struct Adapter {
    position: Vec3,
    prior: Path,
    pull: Lanes,
    per_pace: f32,
}

impl Adapter {
    pub fn new(position: Vec3, prior: &Path, knots: &Knots, pace: f32) -> Self {
        let pull = (knots.0 * (PULL / knots.time(HORIZON))).zip(Lanes::splat(1.0), f32::min);
        Self { position, prior: *prior * PLACE_ADAPTATION, pull, per_pace: pace.recip() }
    }

    #[inline(always)]
    pub fn adapt(&self, case: &Onward, weight: f32) -> Future {
        const ORDER: Lanes = Lanes([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let path = (case.path + Path::splat(case.start - self.position) * self.pull) * self.per_pace + self.prior;
        let known = Lanes::splat(f32::from(case.known));
        Future { path, weight: ORDER.zip(known, |knot, known| if knot < known { weight } else { 0.0 }) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Places {
    /// The game's name for the level, if it gave one.
    pub name: Option<String>,
    /// Positions are kept in single precision, from the first one seen.
    pub origin: Option<DVec3>,
    pub cases: Cases<Onward>,
    pub ground: Ground,
    /// The next case to put back on the ground.
    redraw: u32,
}

impl Places {
    pub fn new(config: &TrackerConfig) -> Result<Self, SettingError> {
        let cases = recall::library(config, config.capacity)?;
        Ok(Self { name: None, origin: None, cases, ground: Ground::new(), redraw: u32::MAX })
    }

    pub fn local(&self, position: DVec3) -> Vec3 {
        self.origin.map_or(Vec3::ZERO, |origin| (position - origin).as_vec3())
    }

    pub fn metric(horizon: f32, pace: f32) -> Key {
        let [across, up, v, vz, a, az, slow, facing, focus, turn] = PLACE_METRIC;
        let [across, up] = [across, up].map(|weight| weight / (pace * horizon));
        let [v, vz, a, az, slow] = [v, vz, a, az, slow].map(|weight| weight / pace);
        [across, across, up, v, v, vz, a, a, az, slow, slow, facing, facing, focus, focus, turn]
    }

    /// Marks the ground under a player.
    pub fn tread(&mut self, position: Vec3, pace: f32) {
        if self.ground.reset_unless_fit_for(pace) {
            self.redraw = 0;
        }
        self.ground.visit(position);
        if (self.redraw as usize) < self.cases.config().capacity {
            self.redraw_ground(REDRAWN);
        }
    }

    fn redraw_ground(&mut self, count: u32) {
        let first = self.redraw;
        self.redraw = first.saturating_add(count);
        for (_, outcome) in (first..self.redraw).flat_map(|id| self.cases.views(id)) {
            self.ground.visit(outcome.future.start);
        }
    }

    /// Adds a knot beyond the horizon: the displacement since the knot at the horizon.
    pub fn extend(&mut self, case: CaseId, knot: usize, beyond: Vec3) {
        let Some(id) = self.cases.resolve(case) else { return };
        if let Some((_, outcome)) = self.cases.views_mut(id).first_mut() {
            let onward = &mut outcome.future;
            onward.path.set_from(knot, onward.path.at(HORIZON) + beyond);
            onward.known = (knot + 1).min(KNOTS) as u8;
        }
    }

    /// The share of `other`'s cases that lie on this level's ground.
    pub fn overlap(&self, other: &Self) -> f32 {
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        let starts = other.cases.ids().flat_map(|id| other.cases.views(id)).map(|(_, outcome)| outcome.future.start);
        starts.filter(|&start| self.ground.visits(start + shift) > 0).count() as f32 / other.cases.len().max(1) as f32
    }

    pub fn merge(&mut self, other: &Self, metric: &Key, pace: f32) -> Result<(), SettingError> {
        self.origin = self.origin.or(other.origin);
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        self.cases.merge(&other.cases, metric, |mut key, &circumstances, &(mut outcome)| {
            outcome.future.start += shift;
            key[..3].copy_from_slice(&outcome.future.start.to_array());
            Some((key, circumstances, outcome))
        })?;
        self.rebuild_ground(pace);
        Ok(())
    }

    /// Leaves on the ground only where the cases lie.
    pub fn rebuild_ground(&mut self, pace: f32) {
        self.ground.clear();
        self.ground.reset_unless_fit_for(pace);
        self.redraw = 0;
        self.redraw_ground(self.cases.config().capacity as u32);
    }
}
