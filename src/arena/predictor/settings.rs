//! The settings that experiments vary.

use crate::cases::{Eviction, Maintenance};
use crate::{SettingError, TrackerConfig};

const SHORTEST: f64 = 0.01;
const LONGEST: f64 = 20.0;

/// What a predictor is built with. `None` leaves a method its own default, and a method ignores what it has no use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// How far ahead to learn and be scored, in seconds; 0.01 to 20.
    pub horizon: f64,
    /// Cases kept; 16 to 250,000.
    pub capacity: Option<usize>,
    /// Cases retrieved for a forecast; 1 to 24.
    pub k: Option<usize>,
    /// The weight of age in the metric `M`.
    pub alpha: Option<f32>,
    /// The weight of distance in `M`.
    pub beta: Option<f32>,
    /// The weight of usefulness in `M`.
    pub delta: Option<f32>,
    /// How a full library makes room.
    pub eviction: Option<Eviction>,
    /// Whether the paper's method uses views beside its primary state.
    pub views: Option<bool>,
    /// The share of its velocity by which damped lead leads a target; 0 to 1.
    pub damping: Option<f64>,
    /// Seeds random eviction in the paper's method.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            horizon: 0.5,
            capacity: None,
            k: None,
            alpha: None,
            beta: None,
            delta: None,
            eviction: None,
            views: None,
            damping: None,
            seed: 0,
        }
    }
}

impl Settings {
    /// Refuses settings that are out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        SettingError::check("horizon", self.horizon, SHORTEST..=LONGEST, "from 0.01 to 20 seconds")?;
        self.capacity.map_or(Ok(()), |n| SettingError::check("capacity", n, 16..=250_000, "from 16 to 250,000"))?;
        self.k.map_or(Ok(()), |k| SettingError::check("k", k, 1..=24, "from 1 to 24"))?;
        self.damping.map_or(Ok(()), |share| SettingError::check("damping", share, 0.0..=1.0, "from 0 to 1"))?;
        crate::cases::Policy::check(&self.maintenance(Maintenance::default()))
    }

    /// The settings with the horizon that is nearest to `seconds` and in range.
    #[cfg(feature = "eval")]
    pub(crate) fn reaching(self, seconds: f64) -> Self {
        Self { horizon: seconds.clamp(SHORTEST, LONGEST), ..self }
    }

    /// The tracker's defaults, with what is set here in their place.
    pub fn tracker_config(&self) -> TrackerConfig {
        let defaults = TrackerConfig::default();
        TrackerConfig {
            horizon: self.horizon,
            capacity: self.capacity.unwrap_or(defaults.capacity),
            neighbours: self.k.unwrap_or(defaults.neighbours),
            maintenance: self.maintenance(defaults.maintenance),
            ..defaults
        }
    }

    /// `defaults`, with the terms that are set here in their place.
    pub fn maintenance(&self, defaults: Maintenance) -> Maintenance {
        Maintenance {
            alpha: self.alpha.unwrap_or(defaults.alpha),
            beta: self.beta.unwrap_or(defaults.beta),
            delta: self.delta.unwrap_or(defaults.delta),
            eviction: self.eviction.unwrap_or(defaults.eviction),
            ..defaults
        }
    }
}
