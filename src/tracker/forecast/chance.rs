//! Turns the evidence for a hit into a calibrated chance.

use serde::{Deserialize, Serialize};

use crate::learn::lanes::dot;
use crate::learn::ridge::{Ridge, RidgePrior};

const TERMS: usize = 8;
const FREEDOM: RidgePrior = RidgePrior { initial: 0.4, drift: 1e-5 };
/// The variance of a hit or a miss, at even odds.
const NOISE: f32 = 0.25;

/// Two estimates of the chance of a hit, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The share of the futures that would be hit, which flatters an aim chosen among them.
    pub futures: f32,
    /// The share of past outcomes that fell so near the forecast.
    pub radii: f32,
}

impl Evidence {
    fn terms(self) -> [f32; TERMS] {
        let Self { futures, radii } = self;
        let both = futures * radii;
        [futures, radii, both, futures * futures, radii * radii, both.sqrt(), both * futures, both * radii]
    }
}

/// The learned correction to the mean of the two estimates.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Odds([f32; TERMS]);

impl Odds {
    fn unbounded(&self, evidence: Evidence) -> f32 {
        (evidence.futures * evidence.radii).sqrt() + dot(&self.0, &evidence.terms())
    }

    pub fn chance(&self, evidence: Evidence) -> f32 {
        self.unbounded(evidence).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HitCalibrator(Ridge<TERMS, 1>);

impl HitCalibrator {
    pub fn new() -> Self {
        Self(Ridge::new(FREEDOM))
    }

    pub fn odds(&self) -> Odds {
        Odds(self.0.weights().map(|[weight]| weight))
    }

    pub fn learn(&mut self, evidence: Evidence, is_hit: bool) {
        let miss = f32::from(is_hit) - self.odds().unbounded(evidence);
        self.0.learn(&evidence.terms(), &[miss], NOISE, FREEDOM);
    }
}
