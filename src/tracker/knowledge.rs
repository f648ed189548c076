//! Everything learned about movement, which all players share.

use serde::{Deserialize, Serialize};

use super::TrackerConfig;
use super::blend::Blend;
use super::chance::Bookmaker;
use super::frame::Frame;
use super::levels::Levels;
use super::pace::Pace;
use super::path::{Knots, Near, Path};
use super::prior::Prior;
use super::radius::Calibration;
use super::recall::{self, Cases};
use super::situation::Situation;
use crate::SettingError;

/// The other frame takes over when its prior misses by less than this share of the present one's.
const SWITCH_FRAME: f32 = 0.97;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Knowledge {
    pub config: TrackerConfig,
    pub knots: Knots,
    /// Seconds of play, over every match. Cases age by it.
    pub clock: f64,
    pub pace: Pace,
    pub levels: Levels,
    pub habits: Cases<Near>,
    /// The prior in the frame that is in use.
    pub prior: Prior,
    /// The prior in the other frame, which competes with it until something leaves the plane.
    pub challenger: Option<Prior>,
    pub is_side_view: bool,
    pub blend: Blend,
    pub calibration: Calibration,
    pub bookmaker: Bookmaker,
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
            habits: recall::library(&config, config.capacity / 2)?,
            prior: Prior::new(),
            challenger: Some(Prior::new()),
            is_side_view: false,
            blend: Blend::new(),
            calibration: Calibration::new(&knots),
            bookmaker: Bookmaker::new(),
            config,
        })
    }

    /// Takes everything but the cases from `other`.
    pub fn adopt_learners(&mut self, other: &Self) {
        (self.pace, self.is_side_view) = (other.pace, other.is_side_view);
        (self.prior, self.challenger) = (other.prior.clone(), other.challenger.clone());
        (self.blend, self.bookmaker) = (other.blend.clone(), other.bookmaker.clone());
        self.calibration = other.calibration.clone();
    }

    /// The prior's forecast in the world's frame, from its `correction` in the mover's.
    pub fn path(&self, situation: &Situation, frame: &Frame, correction: &Near) -> Path {
        self.knots.straight(situation.newest) + frame.world_path(&Path::from_near(correction)) * self.knots.near_times()
    }

    /// The inverse of [`path`](Self::path), for a difference between paths.
    pub fn correction(&self, frame: &Frame, difference: &Path) -> Near {
        (frame.own_path(difference) * (crate::learn::lanes::Lanes::splat(1.0) / self.knots.near_times())).near()
    }

    /// Lets the better frame take over in a flat game. One with height is never seen from the side.
    pub fn choose_frame(&mut self, is_flat: bool) {
        let Some(challenger) = &mut self.challenger else { return };
        if if is_flat { challenger.miss() < SWITCH_FRAME * self.prior.miss() } else { self.is_side_view } {
            std::mem::swap(challenger, &mut self.prior);
            self.is_side_view = !self.is_side_view;
        }
        if !is_flat {
            self.challenger = None;
        }
    }
}
