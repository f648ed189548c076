//! The aim network: how the player's inaccuracy changes from one tick to the next.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::lesson::Lesson;
use crate::SettingError;
use crate::imitate::reactive::{Input, ViewAngles};
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Aim(Learner);

impl Aim {
    /// Learns from every tick, since the hand is the same in and out of a fight.
    pub fn learn(lessons: &[Lesson], kind: LearnerKind, seed: u64) -> Result<Self, SettingError> {
        let mut samples = Samples::new(Context::AIM);
        for lesson in lessons {
            let slip = Input::of((lesson.turn - lesson.context.senses.drift).to_array());
            lesson.hints().try_for_each(|engaged| samples.push(&lesson.context.aim_input(engaged), &slip))?;
        }
        let config = LearnerConfig {
            kind,
            seed,
            loss: Loss::Distance,
            hidden: vec![72],
            epochs: 8,
            decay: 0.4,
            ..Default::default()
        };
        Learner::fit(&samples, &config).map(Self)
    }

    /// The likeliest next view change: following the opponent, plus the change in the inaccuracy.
    pub fn turn(&self, context: &Context, engaged: bool) -> ViewAngles {
        context.senses.drift + ViewAngles::from(self.0.predict(&context.aim_input(engaged)).map(f64::from))
    }
}
