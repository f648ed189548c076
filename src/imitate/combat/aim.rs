//! The aim network: how the player's inaccuracy changes from one tick to the next.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::lesson::Lesson;
use crate::SettingError;
use crate::imitate::reactive::{Input, ViewAngles};
use crate::learn::cluster::quantile;
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};

/// The size of a nudge, as a share of the usual inaccuracy, and the seconds in which it is mostly undone.
const NUDGE: f64 = 0.6;
const RECOVERY: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Aim(Learner);

impl Aim {
    /// Learns from every tick, since the hand is the same in and out of a fight.
    pub fn learn(lessons: &[Lesson], tick: f64, kind: LearnerKind, seed: u64) -> Result<Self, SettingError> {
        let mut samples = Samples::new(Context::AIM);
        let mut teach = |context: &Context, engaged, turn: ViewAngles| {
            samples.push(&context.aim_input(engaged), &Input::of((turn - context.senses.drift).to_array()))
        };
        let misses = || lessons.iter().filter(|lesson| lesson.engaged).filter_map(|lesson| lesson.context.senses.seen);
        let usual_miss = |axis| quantile(misses().map(|seen| seen.inaccuracy()[axis].abs()), 0.5).unwrap_or(0.0);
        let (usual_miss, random) = (ViewAngles::from([0, 1].map(usual_miss)), &mut Pcg32::seed_from_u64(seed));
        for Lesson { context, turn, engaged, .. } in lessons {
            teach(context, false, *turn)?;
            if *engaged {
                // A recording never shows the way back from a mistake that the player did not make. So the
                // view is nudged, and taught to return to theirs; otherwise errors add up in play.
                let nudge = usual_miss * NUDGE * ViewAngles::from([(); 2].map(|()| random.sample(StandardNormal)));
                let mut nudged = *context;
                nudged.senses = context.senses.looking_off(nudge);
                teach(&nudged, true, *turn - nudge * (tick / (tick + RECOVERY)))?;
            }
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
