//! The built-in methods by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::gun::Gun;
use super::kalman::Kalman;
use super::lead::Lead;
use super::paper::Paper;
use super::{Predictor, Settings};
use crate::SettingError;

/// The damping that suits players of first-person shooters.
const DAMPING: f64 = 0.7;

/// A built-in way to predict movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// No prediction: the last known position.
    None,
    /// Linear lead: the last step's velocity carries on.
    Linear,
    /// Circular lead: the last step's speed and turn carry on.
    Circular,
    /// A share of linear lead.
    Damped,
    /// A Kalman filter that tunes its own noise and decay.
    Kalman,
    /// A nearest-neighbour gun, as Robocode bots write it.
    Gun,
    /// Hartley, Mehdi and Gough's method: cases of separation and velocity, with views, iterated step by step.
    Paper,
    /// The full [`Tracker`](crate::Tracker).
    Tracker,
}

impl Method {
    /// Every method, simplest first.
    pub const ALL: [Self; 8] =
        [Self::None, Self::Linear, Self::Circular, Self::Damped, Self::Kalman, Self::Gun, Self::Paper, Self::Tracker];

    /// The name in flags, files and tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Linear => "linear",
            Self::Circular => "circular",
            Self::Damped => "damped",
            Self::Kalman => "kalman",
            Self::Gun => "gun",
            Self::Paper => "paper",
            Self::Tracker => "tracker",
        }
    }

    /// A predictor that has learned nothing.
    pub fn build(self, settings: &Settings) -> Result<Box<dyn Predictor>, SettingError> {
        settings.check()?;
        Ok(match self {
            Self::None => Box::new(Lead::straight(0.0)),
            Self::Linear => Box::new(Lead::straight(1.0)),
            Self::Circular => Box::new(Lead::circular()),
            Self::Damped => Box::new(Lead::straight(settings.damping.unwrap_or(DAMPING))),
            Self::Kalman => Box::new(Kalman::new(settings.horizon)),
            Self::Gun => Box::new(Gun::new(settings)),
            Self::Paper => Box::new(Paper::new(settings)?),
            Self::Tracker => Box::new(crate::Tracker::new(settings.tracker_config())?),
        })
    }

    /// `settings` without those that the method ignores, so that a sweep need not run it again for them.
    #[cfg(feature = "eval")]
    pub(crate) fn used(self, settings: Settings) -> Settings {
        let Settings { horizon, seed, capacity, k, damping, .. } = settings;
        let bare = Settings { horizon, seed, ..Settings::default() };
        match self {
            Self::None | Self::Linear | Self::Circular | Self::Kalman => bare,
            Self::Damped => Settings { damping, ..bare },
            Self::Gun => Settings { capacity, k, ..bare },
            Self::Paper => Settings { damping: None, ..settings },
            Self::Tracker => Settings { damping: None, views: None, ..settings },
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}
