//! Everything learned about movement, which all players share.

use serde::{Deserialize, Serialize};

use super::TrackerConfig;
use super::experts::camera::Camera;
use super::experts::cases::keys::{self, Key};
use super::experts::cases::levels::Levels;
use super::experts::cases::library::{self, Cases};
use super::experts::regression::Regression;
use super::forecast::chance::HitCalibrator;
use super::forecast::radius::Calibration;
use super::goals::Goals;
use super::intake::pace::Pace;
use super::mixture::blend::{Blend, BlendV1};
use super::path::{Knots, Near};
use crate::SettingError;
use crate::learn::online::OnlineNetwork;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Knowledge {
    pub config: TrackerConfig,
    pub knots: Knots,
    /// Seconds of play, over every match. Cases age by it.
    pub clock: f64,
    pub pace: Pace,
    pub levels: Levels,
    pub habits: Cases<Near>,
    pub view: Camera,
    pub network: OnlineNetwork,
    #[serde(deserialize_with = "crate::format::changed::<2, BlendV1, _, _>")]
    pub blend: Blend,
    pub calibration: Calibration,
    pub hit_calibrator: HitCalibrator,
    pub goals: Goals,
}

impl Knowledge {
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        config.check()?;
        let knots = Knots::new(config.horizon);
        Ok(Self {
            knots,
            clock: 0.0,
            pace: Pace::default(),
            levels: Levels::new(&config)?,
            habits: library::empty(&config, config.capacity / 4)?,
            view: Camera::new(),
            network: OnlineNetwork::new(),
            blend: Blend::new(),
            calibration: Calibration::new(&knots),
            hit_calibrator: HitCalibrator::new(),
            goals: Goals::new(),
            config,
        })
    }

    pub fn place_metric(&self) -> Key {
        keys::place_metric(&self.knots, self.pace.speed(), self.view.is_from_side)
    }

    /// Sets the learners back to linear lead, without allocating.
    pub fn restart_learners(&mut self) {
        self.view.challenger.iter_mut().chain([&mut self.view.prior]).for_each(Regression::restart);
        self.network.forget_examples();
        self.blend.restart();
        self.calibration = Calibration::new(&self.knots);
    }

    /// Takes from `other` what cannot be merged case by case.
    pub fn adopt_learners(&mut self, other: &Self) {
        (self.pace, self.view, self.network) = (other.pace, other.view.clone(), other.network.clone());
        (self.blend, self.hit_calibrator) = (other.blend.clone(), other.hit_calibrator.clone());
        self.calibration = other.calibration.clone();
    }
}
