//! What is kept of a forecast until its future is known.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::cases::CaseId;
use crate::learn::lanes::Lanes;
use crate::learn::online::NetworkInput;
use crate::tracker::Forecast;
use crate::tracker::experts::cases::library::{Circumstances, Draft};
use crate::tracker::experts::regression::Framed;
use crate::tracker::forecast::chance::Evidence;
use crate::tracker::mixture::blend::ExpertOutputs;
use crate::tracker::path::{FAR, HORIZON, Path};

/// A search, kept until the horizon has passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingSample {
    pub time: f64,
    /// The seconds between the player's searches.
    pub step: f32,
    /// The position in the player's history, and in the world.
    pub start: DVec3,
    pub position: DVec3,
    pub pace: f32,
    pub circumstances: Circumstances,
    /// The place case and the motion case.
    pub drafts: [Draft; 2],
    pub velocity: Vec3,
    pub is_still: bool,
    pub is_from_side: bool,
    pub framed: Framed,
    pub challenger: Option<Framed>,
    pub prior: Path,
    pub stimulus: NetworkInput,
    pub opinions: ExpertOutputs,
    pub centre: Path,
    pub expected_miss: Lanes,
    pub trial: Option<Trial>,
}

/// A shot that nobody fired, whose outcome calibrates the chance of a hit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    /// From the centre, at the horizon.
    pub offset: Vec3,
    pub radius: f32,
    pub evidence: Evidence,
}

impl Trial {
    /// Trials take turns with hit radii that hold these shares of outcomes, so that any weapon is covered.
    const SHARES: [f32; 5] = [0.1, 0.4, 0.2, 0.6, 0.9];

    pub fn new(forecast: &Forecast, number: u32) -> Self {
        let span = forecast.knots.span(forecast.knots.time(HORIZON));
        let radius = forecast.radii.radius(span, Self::SHARES[number as usize % Self::SHARES.len()]);
        let cloud = forecast.cloud(span);
        let offset = cloud.densest(forecast.blurred(span, radius)).unwrap_or_default();
        Self { offset, radius, evidence: forecast.evidence(&cloud, span, offset, radius) }
    }
}

/// A place case that waits for its knots beyond the horizon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PendingTail {
    pub time: f64,
    /// The position in the player's history at the horizon.
    pub start: DVec3,
    pub pace: f32,
    pub case: Option<CaseId>,
    /// The forecast at each far knot, from `start`, and its expected miss.
    pub said: [(Vec3, f32); FAR],
}
