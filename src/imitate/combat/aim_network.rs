//! The aim network: how the player's inaccuracy changes from one tick to the next.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::features::CombatFeatures;
use super::replay::RecordedStep;
use crate::SettingError;
use crate::imitate::sensing::{Input, ViewAngles};
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};
use crate::learn::stats::{normal, quantile};

/// The size of the noise added to the recorded view, as a share of the usual inaccuracy, and the seconds in which it fades.
const PERTURBATION: f64 = 0.6;
const RECOVERY: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AimNetwork(Learner);

impl AimNetwork {
    /// Learns from every tick, since the player turns alike in and out of a fight.
    pub fn learn(
        steps: impl Iterator<Item = RecordedStep> + Clone,
        tick: f64,
        kind: LearnerKind,
        seed: u64,
    ) -> Result<Self, SettingError> {
        let mut samples = Samples::new(CombatFeatures::AIM);
        let mut add = |features: &CombatFeatures, engaged, turn: ViewAngles| {
            samples.push(&features.aim_input(engaged), &Input::of((turn - features.history.drift).to_array()))
        };
        let fights = steps.clone().filter(|step| step.engaged);
        let misses: Vec<ViewAngles> =
            fights.filter_map(|step| Some(step.features.history.seen?.inaccuracy())).collect();
        let usual_miss = |axis| quantile(misses.iter().map(|miss| miss[axis].abs()), 0.5).unwrap_or(0.0);
        let (usual_miss, random) = (ViewAngles::from([0, 1].map(usual_miss)), &mut Pcg32::seed_from_u64(seed));
        for RecordedStep { features, turn, engaged, .. } in steps {
            add(&features, false, turn)?;
            if engaged {
                // A recording never shows the way back from a mistake that the player did not make. So the
                // view is perturbed, and taught to return to theirs; otherwise errors add up in play.
                let offset = usual_miss * PERTURBATION * ViewAngles::from([(); 2].map(|()| normal(random)));
                let mut perturbed = features;
                perturbed.history = features.history.with_view_offset(offset);
                add(&perturbed, true, turn - offset * (tick / (tick + RECOVERY)))?;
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
    pub fn turn(&self, features: &CombatFeatures, engaged: bool) -> ViewAngles {
        features.history.drift + ViewAngles::from(self.0.predict(&features.aim_input(engaged)).map(f64::from))
    }
}
