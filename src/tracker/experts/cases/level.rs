//! What one level has taught: routes, walls, stairs and jump pads, in the world's frame.

use glam::{DVec3, Vec3};

use super::case::Kind;
use super::ground::Ground;
use super::library::{self, Cases};
use super::packed::Case;
use crate::SettingError;
use crate::cases::CaseId;
use crate::tracker::TrackerConfig;
use crate::tracker::goals::LevelGoals;
use crate::tracker::path::Knots;

/// Cases put back on the ground in each step, after it has been cleared.
const REDRAWN: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// The game's name for the level, if it gave one.
    pub name: Option<String>,
    /// Positions are kept in single precision, from the first one learned.
    pub origin: Option<DVec3>,
    pub cases: Cases,
    pub ground: Ground,
    pub goals: LevelGoals,
    /// The next case to put back on the ground.
    pub redraw: u32,
}

impl Level {
    pub fn new(config: &TrackerConfig) -> Result<Self, SettingError> {
        let cases = library::empty(config, config.capacity)?;
        Ok(Self {
            name: None,
            origin: None,
            cases,
            ground: Ground::new(config.capacity),
            goals: LevelGoals::new(config.capacity),
            redraw: u32::MAX,
        })
    }

    pub fn is_blank(&self) -> bool {
        self.name.is_none() && self.cases.is_empty()
    }

    pub fn newest(&self) -> Option<&Case> {
        self.cases.views(self.cases.ids().last()?).first().map(|(case, ())| case)
    }

    pub fn local(&self, position: DVec3) -> Vec3 {
        self.origin.map_or(Vec3::ZERO, |origin| (position - origin).as_vec3())
    }

    /// Marks the ground under a player.
    pub fn tread(&mut self, position: DVec3, pace: f32) {
        // Until there is a case, the origin follows the player, in case they began somewhere wild.
        if self.origin.is_none() || (self.cases.is_empty() && self.local(position).length() > 1e4 * pace) {
            self.origin = Some(position);
        }
        if self.ground.is_crowded() {
            self.ground.clear();
            self.redraw = 0;
        }
        self.ground.visit(self.local(position), pace);
        if (self.redraw as usize) < self.cases.config().capacity {
            self.redraw_ground(REDRAWN);
        }
    }

    fn redraw_ground(&mut self, count: u32) {
        let first = self.redraw;
        self.redraw = first.saturating_add(count);
        for (case, ()) in (first..self.redraw).flat_map(|id| self.cases.views(id)) {
            self.ground.visit(case.position, case.pace);
        }
    }

    /// Leaves on the ground only where the cases lie.
    pub fn rebuild_ground(&mut self) {
        self.ground.clear();
        self.redraw = 0;
        self.redraw_ground(self.cases.config().capacity as u32);
    }

    /// Adds a knot beyond the horizon to a case, unless it has gone.
    pub fn extend(&mut self, case: CaseId, knots: &Knots, knot: usize, reached: Vec3) {
        if let Some((case, ())) = self.cases.resolve(case).and_then(|id| self.cases.views_mut(id).first_mut()) {
            let mut outcome = case.outcome(knots);
            outcome.extend(knots, knot, reached);
            case.set_outcome(&outcome, knots);
        }
    }

    /// The share of `other`'s cases that lie on this level's ground.
    pub fn overlap(&self, other: &Self) -> f32 {
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        let cases = other.cases.ids().flat_map(|id| other.cases.views(id));
        let known = cases.filter(|(case, ())| self.ground.visits(case.position + shift, case.pace) > 0);
        known.count() as f32 / other.cases.len().max(1) as f32
    }

    /// Adds the cases of `other`, which `convert` brings to this level's `knots`.
    pub fn merge(&mut self, other: &Self, knots: &Knots, convert: impl Fn(&Case) -> Case) -> Result<(), SettingError> {
        let Some(newest) = other.newest() else { return Ok(()) };
        self.origin = self.origin.or(other.origin);
        let shift = other.origin.map_or(Vec3::ZERO, |origin| self.local(origin));
        self.cases.merge(&other.cases, &Kind::Place.metric(knots, newest.pace, newest.camera), |_, case, ()| {
            let mut case = convert(case);
            case.position += shift;
            Some((case.state().key(Kind::Place, knots), case, ()))
        })?;
        self.rebuild_ground();
        Ok(())
    }
}
