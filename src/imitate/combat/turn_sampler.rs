//! Replaces the aim network's smooth answer by a view change that the player really made.
//!
//! A regression gives the middle of what a person might do, which no person does for long. Drawing from
//! the moments when the network said much the same keeps their tremor, their flicks and their rests.

use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::aim_network::AimNetwork;
use super::features::CombatFeatures;
use super::replay::RecordedStep;
use crate::SettingError;
use crate::imitate::sensing::{ViewAngles, compress};
use crate::index::Neighbour;
use crate::learn::nets::Examples;
use crate::learn::stats::quantile;

const AXES: usize = 6;
/// For the network's answer, the last view change and the inaccuracy; each as yaw and pitch.
const WEIGHTS: [f32; AXES] = [1.0, 1.0, 0.25, 0.25, 0.08, 0.05];
const CHOICES: usize = 8;
/// The quantile of the recorded inaccuracies and turns that is taken as their limit.
const LIMIT_QUANTILE: f64 = 0.99;
/// Degrees. A player who never looked away still has to find the opponent.
const SMALLEST_LIMIT: f64 = 5.0;
/// The share of a large inaccuracy that is made up in one tick.
const CATCH_UP: f64 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TurnSampler {
    examples: Examples<AXES, [f32; 2]>,
    /// The inaccuracy beyond which the fights teach nothing, in degrees.
    reach: f32,
    /// A fast turn, in degrees a tick.
    flick: f32,
}

impl TurnSampler {
    pub fn learn(steps: impl Iterator<Item = RecordedStep>, aim: &AimNetwork) -> Result<Self, SettingError> {
        let (mut examples, mut misses, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        for RecordedStep { features, turn, engaged, .. } in steps {
            turns.push(turn.length());
            if engaged {
                examples.push((0.0, key(&features, aim.turn(&features, true)), turn.as_vec2().to_array()));
                misses.extend(features.history.seen.map(|seen| seen.inaccuracy().length()));
            }
        }
        let [reach, flick] =
            [misses, turns].map(|angles| quantile(angles, LIMIT_QUANTILE).unwrap_or(0.0).max(SMALLEST_LIMIT) as f32);
        Ok(Self { examples: Examples::new(examples.into_iter(), &WEIGHTS)?, reach, flick })
    }

    pub fn turn(&self, features: &CombatFeatures, predicted: ViewAngles, random: &mut Pcg32) -> ViewAngles {
        let miss = features.history.seen.unwrap_or_default().inaccuracy();
        if miss.length() > f64::from(self.reach) {
            // The player was never this far off in a fight, so the network would be guessing.
            return features.history.drift - miss * (f64::from(self.flick.abs()) / miss.length()).min(CATCH_UP);
        }
        let mut found = [Neighbour::default(); CHOICES];
        let case = self.examples.nearest(&key(features, predicted), &WEIGHTS, &mut found).choose(random);
        let made = case.and_then(|case| self.examples.answer(case)).map(|turn| turn.map(f64::from).into());
        made.filter(|turn: &ViewAngles| turn.is_finite()).unwrap_or(predicted)
    }
}

fn key(features: &CombatFeatures, predicted: ViewAngles) -> [f32; AXES] {
    let (last, miss) = (features.history.turn, features.history.seen.unwrap_or_default().inaccuracy());
    [predicted.x, predicted.y, last.x, last.y, miss.x, miss.y].map(|angle| compress(angle) as f32)
}
