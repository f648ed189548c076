//! Weighs the experts by their record, on this player and on everyone, and calibrates the spread of outcomes.

mod blend;
mod calibration;
mod candidates;
mod record;
mod short_range;
mod walls;

use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::experts::{Kinematics, Run};
use super::forecast::{Forecast, Spread};
use super::intake::Scale;
use super::path::{HORIZON, Path};
use crate::learn::lanes::{Lanes, rough_log2};
pub(super) use blend::{Blend, ExpertOutputs};
pub(super) use calibration::{Calibration, Probe};
pub(super) use candidates::Candidates;
use candidates::{FITTED, LEARNED, PRIOR, TEXTBOOK};
pub(super) use record::{PlayerRecord, Records, Trial};
pub(super) use short_range::{ShortRange, ShortSamples};
pub(super) use walls::Walls;

/// The textbook is followed as runs usually last from this many horizons to that many, since it is then mostly exact.
const LONG_RUNS: [f32; 2] = [1.6, 2.6];
/// But not if the learned forecast departs from it by more than this share of the travel, as when it knows of a turn.
const DISSENT: f32 = 0.2;
/// Before a run has lasted, it is expected to miss by this share of the travel; and never by less than that.
const UNPROVED_MISS: f32 = 0.25;
const LEAST_MISS: f32 = 0.001;
/// With nothing yet seen of how the game's players move, the miss is this share of the travel, halved after that many steps.
const UNKNOWN_MISS: (f32, f32) = (0.4, 4.0);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mixture {
    pub blend: Blend,
    pub short_range: ShortRange,
    pub records: Records,
    pub calibration: Calibration,
}

/// What the latest search says of the spread of outcomes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Uncertainty {
    /// In seconds of travel.
    pub expected_miss: Lanes,
    /// The futures' share of the distribution, and their total weight.
    pub share: Lanes,
    pub weight: Lanes,
}

impl Mixture {
    pub fn new() -> Self {
        Self {
            blend: Blend::new(),
            short_range: ShortRange::new(),
            records: Records::default(),
            calibration: Calibration::new(),
        }
    }

    /// Forgets what depends most on the game, without allocating. The blend and the records carry over better than not.
    pub fn restart(&mut self) {
        self.short_range.restart();
        self.calibration = Calibration::new();
    }

    /// Gives `forecast` its path and its spread, and returns what each expert said, to be checked later.
    pub fn combine(
        &self,
        candidates: &Candidates,
        uncertainty: &Uncertainty,
        (record, kinematics, scale): (&PlayerRecord, &Kinematics, &Scale),
        forecast: &mut Forecast,
    ) -> Trial {
        let (knots, run) = (forecast.knots, &kinematics.run);
        let (horizon, context) = (knots.time(HORIZON), Trial::context(kinematics, &candidates.textbook));
        let said = candidates.at_horizon(horizon);
        let misses = record.relative_misses(&self.records, context, horizon);
        let mut weights = record::weights(misses);
        let relative_miss = (weights * misses).sum();

        let dissent =
            said.at(LEARNED).distance_squared(said.at(TEXTBOOK)) / said.at(TEXTBOOK).length_squared().max(1e-12);
        let dissent = dissent / (DISSENT * DISSENT);
        let length = run.usual_length().map_or(0.0, |seconds| seconds as f32 / horizon);
        let is_usually_exact = ((length - LONG_RUNS[0]) / (LONG_RUNS[1] - LONG_RUNS[0])).clamp(0.0, 1.0);
        let claim = if run.is_unprecedented() || scale.experience == 0.0 {
            1.0
        } else {
            is_usually_exact / (1.0 + dissent * dissent)
        };
        let exactness = if record.does_run_mislead() || claim < 0.02 { 0.0 } else { claim };
        weights = weights * (1.0 - exactness);
        weights.0[TEXTBOOK] += exactness;

        let (line, offset) = candidates.lines(weights);
        let curve = if weights.0[FITTED] > weights.0[TEXTBOOK] { &candidates.fitted } else { &candidates.textbook };
        let curve_weight = weights.0[TEXTBOOK] + weights.0[FITTED];
        (forecast.line, forecast.curve) = (line, curve.scaled(curve_weight.into()));
        forecast.textbook =
            knots.straight(line) + if curve_weight > 0.0 { forecast.curve.path(&knots) } else { Path::default() };
        let learned = candidates.learned * weights.0[LEARNED] + candidates.prior * weights.0[PRIOR];
        forecast.learned_velocity = candidates.velocity * (weights.0[LEARNED] + weights.0[PRIOR]);
        forecast.centre = forecast.textbook + learned + Path::splat(offset);

        let unknown = knots.0
            * (UNKNOWN_MISS.0 / (1.0 + scale.experience * scale.experience / (UNKNOWN_MISS.1 * UNKNOWN_MISS.1)));
        let difficulty = rough_log2(uncertainty.expected_miss.0[HORIZON] / (horizon * scale.agility) + 1e-6);
        let multiple = relative_miss * record.surprise() * self.calibration.levelling(difficulty);
        let miss = (uncertainty.expected_miss * multiple).max(unknown);
        let usual = self.calibration.spread(miss, uncertainty.share);
        let Spread { core, tail, futures_share, .. } = usual;
        let exact = run_miss(run, &candidates.textbook, forecast);
        // Only a run that has no precedent of ending narrows the tail.
        let is_trusted = run.is_unprecedented() && exactness > 0.0;
        let ride = if forecast.drift == glam::Vec3::ZERO {
            Lanes::ZERO
        } else {
            run_miss(&kinematics.ride, &forecast.ride, forecast)
        };
        let spread = Spread {
            core: if run.exact().is_some() { core + (exact.min(core) - core) * exactness } else { core } + ride,
            tail: if is_trusted { exact * 1.5 } else { tail } + ride,
            futures_share: futures_share * (weights.0[LEARNED] + weights.0[PRIOR]),
            futures_trust: usual.futures_trust * (weights.0[LEARNED] + weights.0[PRIOR]),
            ..usual
        };
        forecast.set_spread(spread, uncertainty.weight);
        Trial {
            said,
            context: context as u8,
            is_claimed: claim > 0.5,
            is_trusted,
            difficulty,
            blind: 1.0 - weights.0[LEARNED] - weights.0[PRIOR],
            is_fair: scale.experience > 2.0 * UNKNOWN_MISS.1,
        }
    }
}

/// The expected miss of a curve at each knot, which shrinks as the `run` that it comes from goes on.
fn run_miss(run: &Run, curve: &Curve, forecast: &Forecast) -> Lanes {
    let times = forecast.knots.0;
    let unproved = times / (times + run.age as f32);
    times * (unproved * unproved * UNPROVED_MISS + LEAST_MISS) * (curve.velocity.length() as f32).max(0.3)
}
