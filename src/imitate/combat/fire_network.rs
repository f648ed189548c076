//! The fire network, and what holds an agent to the player's rate of fire.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::CombatConfig;
use super::aim_network::AimNetwork;
use super::features::CombatFeatures;
use super::replay::RecordedStep;
use crate::SettingError;
use crate::imitate::State;
use crate::imitate::sensing::ViewAngles;
use crate::learn::nets::{Learner, LearnerConfig, Loss, Samples};

/// Falling behind the player by this many seconds' worth of their shots multiplies the odds of a shot by e.
const CORRECTION_SECONDS: f64 = 15.0;
/// The odds are never moved by more than e to this power, so that the situation still decides.
const LARGEST_BIAS: f64 = 2.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FireNetwork {
    learner: Learner,
    /// The share of ticks with a rival on which the player fired.
    rate: f64,
}

impl FireNetwork {
    pub fn learn(
        steps: impl Iterator<Item = RecordedStep>,
        aim: &AimNetwork,
        config: &CombatConfig,
    ) -> Result<Self, SettingError> {
        let mut samples = Samples::new(CombatFeatures::FIRE);
        let (mut shots, mut ticks) = (0.0, 0.0_f64);
        for step in steps {
            if step.features.history.seen.is_some() {
                (shots, ticks) = (shots + f64::from(step.fire), ticks + 1.0);
            }
            for engaged in step.engaged_values() {
                let input = step.features.fire_input(aim.turn(&step.features, engaged), engaged);
                samples.push(&input, &[f32::from(step.fire)])?;
            }
        }
        let (kind, seed) = (config.fire, config.seed);
        let config = LearnerConfig {
            kind,
            seed,
            loss: Loss::YesOrNo,
            hidden: vec![24],
            epochs: 3,
            decay: 0.7,
            ..Default::default()
        };
        Ok(Self { learner: Learner::fit_owned(samples, &config)?, rate: shots / ticks.max(1.0) })
    }

    /// The chance that a shot leaves during the next tick, in which the view is meant to `turn`.
    pub fn chance(&self, features: &CombatFeatures, turn: ViewAngles, engaged: bool) -> f32 {
        let [chance] = self.learner.predict(&features.fire_input(turn, engaged));
        chance
    }
}

/// Each shot makes the next likelier, so in play a small error in the network grows into a large one in
/// the rate of fire. This scales the odds until the rate is the player's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FireRateControl {
    /// Added to the logarithm of the odds.
    bias: f64,
}

impl FireRateControl {
    pub fn observe(&mut self, fire_network: &FireNetwork, state: &State, tick: f64) {
        if state.rival.is_some() && fire_network.rate > 0.0 {
            let behind = tick * (1.0 - f64::from(state.fire) / fire_network.rate);
            self.bias = (self.bias + behind / CORRECTION_SECONDS).clamp(-LARGEST_BIAS, LARGEST_BIAS);
        }
    }

    pub fn fires(
        &self,
        fire_network: &FireNetwork,
        features: &CombatFeatures,
        turn: ViewAngles,
        engaged: bool,
        random: &mut Pcg32,
    ) -> bool {
        if features.is_reloading() || fire_network.rate == 0.0 {
            return false;
        }
        let chance = f64::from(fire_network.chance(features, turn, engaged));
        let yes = chance * libm::exp(self.bias);
        random.random::<f64>() * (yes + 1.0 - chance) < yes
    }
}
