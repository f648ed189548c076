//! What one level has taught: routes, walls, stairs and jump pads, in the world's frame.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::ground::Ground;
use super::keys::Key;
use super::library::{self, Cases};
use super::place_case::PlaceCase;
use crate::SettingError;
use crate::cases::CaseId;
use crate::tracker::TrackerConfig;
use crate::tracker::goals::Landmarks;

/// Cases put back on the ground in each step, after it has been laid out afresh.
const REDRAWN: u32 = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Level {
    /// The game's name for the level, if it gave one.
    pub name: Option<String>,
    /// Positions are kept in single precision, from the first one seen.
    pub origin: Option<DVec3>,
    pub cases: Cases<PlaceCase>,
    pub ground: Ground,
    pub landmarks: Landmarks,
    /// The next case to put back on the ground.
    redraw: u32,
}

impl Level {
    pub fn new(config: &TrackerConfig) -> Result<Self, SettingError> {
        let cases = library::empty(config, config.capacity)?;
        Ok(Self {
            name: None,
            origin: None,
            cases,
            ground: Ground::new(),
            landmarks: Landmarks::new(),
            redraw: u32::MAX,
        })
    }

    pub fn local(&self, position: DVec3) -> Vec3 {
        self.origin.map_or(Vec3::ZERO, |origin| (position - origin).as_vec3())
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
        for (_, onward) in (first..self.redraw).flat_map(|id| self.cases.views(id)) {
            self.ground.visit(onward.start);
        }
    }

    /// Adds a knot beyond the horizon to a case, unless it has gone.
    pub fn extend(&mut self, case: CaseId, knot: usize, beyond: Vec3) {
        if let Some((_, onward)) = self.cases.resolve(case).and_then(|id| self.cases.views_mut(id).first_mut()) {
            onward.extend(knot, beyond);
        }
    }

    /// The share of `other`'s cases that lie on this level's ground.
    pub fn overlap(&self, other: &Self) -> f32 {
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        let starts = other.cases.ids().flat_map(|id| other.cases.views(id)).map(|(_, onward)| onward.start);
        starts.filter(|&start| self.ground.visits(start + shift) > 0).count() as f32 / other.cases.len().max(1) as f32
    }

    pub fn merge(&mut self, other: &Self, metric: &Key, pace: f32) -> Result<(), SettingError> {
        self.origin = self.origin.or(other.origin);
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        self.cases.merge(&other.cases, metric, |mut key, &circumstances, &(mut onward)| {
            onward.start += shift;
            key.iter_mut().zip(shift.to_array()).for_each(|(axis, shift)| *axis += shift);
            Some((key, circumstances, onward))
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
