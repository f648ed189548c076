//! The fire network, and what holds an agent to the player's rate of fire.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::CombatConfig;
use super::aim::Aim;
use super::context::Context;
use super::lesson::Lesson;
use crate::SettingError;
use crate::imitate::State;
use crate::imitate::sensing::ViewAngles;
use crate::learn::nets::{Learner, LearnerConfig, Loss, Samples};

/// Falling behind the player by this many seconds' worth of their shots multiplies the odds of a shot by e.
const PATIENCE: f64 = 15.0;
/// The odds are never moved by more than e to this power, so that the situation still decides.
const LARGEST_BIAS: f64 = 2.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trigger {
    learner: Learner,
    /// The share of ticks with a rival on which the player fired.
    rate: f64,
}

impl Trigger {
    pub fn learn(
        lessons: impl Iterator<Item = Lesson>,
        aim: &Aim,
        config: &CombatConfig,
    ) -> Result<Self, SettingError> {
        let mut samples = Samples::new(Context::FIRE);
        let (mut shots, mut ticks) = (0.0, 0.0_f64);
        for lesson in lessons {
            if lesson.context.senses.seen.is_some() {
                (shots, ticks) = (shots + f64::from(lesson.fire), ticks + 1.0);
            }
            for engaged in lesson.hints() {
                let input = lesson.context.fire_input(aim.turn(&lesson.context, engaged), engaged);
                samples.push(&input, &[f32::from(lesson.fire)])?;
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
    pub fn chance(&self, context: &Context, turn: ViewAngles, engaged: bool) -> f32 {
        let [chance] = self.learner.predict(&context.fire_input(turn, engaged));
        chance
    }
}

/// Each shot makes the next likelier, so in play a small error in the network grows into a large one in
/// the rate of fire. This leans on the odds until the rate is the player's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Temper {
    /// Added to the logarithm of the odds.
    bias: f64,
}

impl Temper {
    pub fn observe(&mut self, trigger: &Trigger, state: &State, tick: f64) {
        if state.rival.is_some() && trigger.rate > 0.0 {
            let behind = tick * (1.0 - f64::from(state.fire) / trigger.rate);
            self.bias = (self.bias + behind / PATIENCE).clamp(-LARGEST_BIAS, LARGEST_BIAS);
        }
    }

    pub fn pulls(
        &self,
        trigger: &Trigger,
        context: &Context,
        turn: ViewAngles,
        engaged: bool,
        random: &mut Pcg32,
    ) -> bool {
        if context.is_reloading() || trigger.rate == 0.0 {
            return false;
        }
        let chance = f64::from(trigger.chance(context, turn, engaged));
        let yes = chance * libm::exp(self.bias);
        random.random::<f64>() * (yes + 1.0 - chance) < yes
    }
}
