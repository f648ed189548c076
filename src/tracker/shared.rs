//! All that players' forecasts draw on. Forecasting only reads it, so players can be forecast side by side.

use glam::DVec3;

use super::TrackerConfig;
use super::experts::cases::{self, Cases, Levels};
use super::experts::{Learners, Terrain};
use super::goals::GoalModel;
use super::intake::{CameraDetector, Speeds};
use super::mixture::Mixture;
use super::path::Knots;
use super::world::World;
use crate::navmesh::Navmesh;
use crate::{SettingError, memory};

#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub config: TrackerConfig,
    pub knots: Knots,
    pub world: World,
    /// With what takes the tracker's coordinates to those that it was given in.
    pub navmesh: Option<(Navmesh, DVec3)>,
    /// Seconds of play, over every match. Cases age by it.
    pub clock: f64,
    pub speeds: Speeds,
    pub camera: CameraDetector,
    pub levels: Levels,
    pub motion_cases: Cases,
    pub learners: Learners,
    pub mixture: Mixture,
    pub goals: GoalModel,
}

impl Shared {
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        config.check()?;
        if !memory::is_available(config.bytes(1), 0) {
            return Err(SettingError::new("capacity", config.capacity, "small enough for the memory that is free"));
        }
        let mut motion_cases = cases::empty(&config, config.capacity / 4)?;
        motion_cases.set_metric(&cases::Kind::MOTION_METRIC);
        Ok(Self {
            knots: Knots::new(config.horizon),
            world: World::new(config.up),
            navmesh: None,
            clock: 0.0,
            speeds: Speeds::default(),
            camera: CameraDetector::default(),
            levels: Levels::new(&config)?,
            motion_cases,
            learners: Learners::new(config.capacity / 4),
            mixture: Mixture::new(),
            goals: GoalModel::new(),
            config,
        })
    }

    pub fn terrain(&self, position: DVec3) -> Terrain<'_> {
        let level = &self.levels.current;
        let navmesh = self.navmesh.as_ref().map(|(navmesh, shift)| (navmesh, navmesh.local(position + *shift)));
        Terrain { ground: &level.ground, position: level.local(position), navmesh }
    }

    /// Restarts the online learners, on a level that may be of another game. It does not allocate.
    pub fn restart_learners(&mut self) {
        self.speeds.loosen();
        self.learners.restart();
        self.mixture.restart();
    }
}
