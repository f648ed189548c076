//! The aim network: how the player's inaccuracy changes from one tick to the next.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::lesson::Lesson;
use crate::SettingError;
use crate::imitate::sensing::{Input, ViewAngles};
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};
use crate::learn::stats::{normal, quantile};

/// The size of a nudge, as a share of the usual inaccuracy, and the seconds in which it is mostly undone.
const NUDGE: f64 = 0.6;
const RECOVERY: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Aim(Learner);

impl Aim {
    /// Learns from every tick, since the hand is the same in and out of a fight.
    pub fn learn(
        lessons: impl Iterator<Item = Lesson> + Clone,
        tick: f64,
        kind: LearnerKind,
        seed: u64,
    ) -> Result<Self, SettingError> {
        let mut samples = Samples::new(Context::AIM);
        let mut teach = |context: &Context, engaged, turn: ViewAngles| {
            samples.push(&context.aim_input(engaged), &Input::of((turn - context.senses.drift).to_array()))
        };
        let fights = lessons.clone().filter(|lesson| lesson.engaged);
        let misses: Vec<ViewAngles> =
            fights.filter_map(|lesson| Some(lesson.context.senses.seen?.inaccuracy())).collect();
        let usual_miss = |axis| quantile(misses.iter().map(|miss| miss[axis].abs()), 0.5).unwrap_or(0.0);
        let (usual_miss, random) = (ViewAngles::from([0, 1].map(usual_miss)), &mut Pcg32::seed_from_u64(seed));
        for Lesson { context, turn, engaged, .. } in lessons {
            teach(&context, false, turn)?;
            if engaged {
                // A recording never shows the way back from a mistake that the player did not make. So the
                // view is nudged, and taught to return to theirs; otherwise errors add up in play.
                let nudge = usual_miss * NUDGE * ViewAngles::from([(); 2].map(|()| normal(random)));
                let mut nudged = context;
                nudged.senses = context.senses.looking_off(nudge);
                teach(&nudged, true, turn - nudge * (tick / (tick + RECOVERY)))?;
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
        Learner::fit_owned(samples, &config).map(Self)
    }

    /// The likeliest next view change: following the opponent, plus the change in the inaccuracy.
    pub fn turn(&self, context: &Context, engaged: bool) -> ViewAngles {
        context.senses.drift + ViewAngles::from(self.0.predict(&context.aim_input(engaged)).map(f64::from))
    }
}
