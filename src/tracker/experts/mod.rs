//! The ways of forecasting: textbook curves, the fitted prior and its online corrections, and recalled cases.

pub(super) mod cases;
mod kinematics;
mod prior;
mod regression;
mod run;
mod smooth_line;

use std::array::from_fn;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::intake::{Situation, Track};
use super::path::{HORIZON, Knots, NEAR, Near, Path};
use crate::learn::dense::features;
use crate::learn::online::{NetworkInput, OnlineNetwork};
use cases::{Identity, NeighbourSummary};
pub(super) use kinematics::Kinematics;
pub(super) use prior::{Prior, PriorInputs, Terrain};
pub(super) use regression::{Inputs, Regression, RegressionInputs};
pub(super) use run::Run;

/// The forecasts that need no case. Lengths are in seconds of travel.
pub(crate) struct Estimate {
    /// In the game's unit.
    pub textbook: Curve,
    pub prior: Prior,
    pub inputs: Inputs,
    /// The prior's path as the regression corrects it.
    pub path: Path,
}

features! {
    /// What the online network sees beside the regression's inputs.
    CaseSignals<f32> {
        pooled: 3,
        by_place: 3,
        confidence: 3,
        focus_offset: 3,
        focus_velocity: 2,
        ages: 2,
    }
}

/// The online learners, which adapt the fitted parts to the game being played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Learners {
    pub regression: Regression,
    pub network: OnlineNetwork,
}

impl Learners {
    /// The network remembers so many `examples`.
    pub fn new(examples: usize) -> Self {
        Self { regression: Regression::new(), network: OnlineNetwork::new(examples) }
    }

    /// Goes back to the fitted parts alone, without allocating.
    pub fn restart(&mut self) {
        self.regression.restart();
        self.network.restart();
    }

    pub fn estimate(
        &self,
        situation: &Situation,
        track: &Track,
        kinematics: &Kinematics,
        terrain: Terrain,
        knots: &Knots,
    ) -> Estimate {
        let Situation { frame, scale, velocity, .. } = situation;
        let textbook = kinematics.textbook(track, velocity.as_dvec3() * f64::from(scale.pace), frame.up());
        let features = PriorInputs::new(situation, track, kinematics, &textbook, terrain, knots);
        let prior = Prior::new(&features, situation, knots);
        let inputs = RegressionInputs::new(&prior, &features).flatten();
        let path = prior.path + frame.path(knots, &self.regression.predict(&inputs), scale.agility);
        Estimate { textbook, prior, inputs, path }
    }

    /// What the online network is shown: the regression's inputs, what the cases say, and what no key has room for.
    pub fn network_input(
        situation: &Situation,
        inputs: &Inputs,
        cases: &NeighbourSummary,
        who: &Identity,
    ) -> NetworkInput {
        let (focus, frame) = (situation.surroundings.focus(), &situation.frame);
        let at_horizon = |near: &Near| Vec3::new(near[HORIZON], near[NEAR + HORIZON], near[2 * NEAR + HORIZON]) * 1.5;
        let age = situation.action_age.unwrap_or(situation.course_age / 3.0);
        let extra = CaseSignals {
            pooled: at_horizon(&cases.pooled).to_array(),
            by_place: (at_horizon(&cases.by_place) * cases.place_share).to_array(),
            confidence: [cases.place_share, cases.trust[0], cases.share],
            focus_offset: (frame.own(focus.offset) / (focus.offset.length() + 1.0)).to_array(),
            focus_velocity: (frame.own(focus.velocity) * 0.5).truncate().to_array(),
            ages: [0.1, 0.5].map(|half_life| 1.5 * half_life / (half_life + age)),
        };
        let extra = extra.flatten();
        const { assert!(RegressionInputs::COUNT + CaseSignals::COUNT == crate::learn::online::SIGNALS) };
        let signals = from_fn(|at| inputs.get(at).copied().unwrap_or_else(|| extra[at - inputs.len()]));
        // Fibonacci hashing, salted so that one label in two roles has two meanings. No tag says who the player is.
        let tag = |label: u16, salt: u16| (label.wrapping_add(salt).wrapping_mul(40_503) >> 8) as u8;
        NetworkInput::new(
            &signals,
            [tag(who.action ^ who.weapon, 0), tag(focus.action, 1), tag(situation.scale.class.into(), 2)],
        )
    }
}
