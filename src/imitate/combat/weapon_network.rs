//! The weapon network, and the hysteresis that keeps its choice from flickering.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::features::CombatFeatures;
use super::replay::RecordedStep;
use super::weapons::{SLOTS, has};
use crate::SettingError;
use crate::imitate::Recording;
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};
use crate::learn::stats::exponential;

/// Neighbouring ticks say the same, so only one in this many is learned from.
const STRIDE: usize = 4;
/// Switches are earned at this share of the player's rate, which varies through a match.
const ALLOWANCE: f64 = 0.9;
/// The most switches that can be saved up.
const SAVED_SWITCHES: f64 = 6.0;
/// Another weapon must be this many times as likely as the one in hand.
const MARGIN: f32 = 1.3;
/// Seconds for which a weapon is held before the next switch.
const SHORTEST_HOLD: f64 = 0.4;
/// The noise is drawn again at this share of the player's rate of switching.
const REDRAW_RATE: f64 = 1.2;

/// The chance that the player holds each weapon, given the recent range, what they own, and whether they are fighting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct WeaponNetwork {
    learner: Learner,
    switches_per_second: f64,
}

impl WeaponNetwork {
    /// `None` if the recording names no weapon.
    pub fn learn(
        recording: &Recording,
        steps: impl Iterator<Item = RecordedStep>,
        kind: LearnerKind,
        seed: u64,
    ) -> Result<Option<Self>, SettingError> {
        let mut samples = Samples::new(CombatFeatures::WEAPON);
        for step in steps.step_by(STRIDE) {
            let Some(held) = step.slot else { continue };
            let target: [f32; SLOTS] = std::array::from_fn(|slot| f32::from(slot == held));
            samples.push(&step.features.weapon_input(step.engaged), &target)?;
        }
        if samples.is_empty() {
            return Ok(None);
        }
        let config =
            LearnerConfig { kind, seed, loss: Loss::OneOf, hidden: vec![12], decay: 0.5, ..Default::default() };
        let switches_per_second = switches(recording) as f64 / recording.seconds();
        Ok(Some(Self { learner: Learner::fit_owned(samples, &config)?, switches_per_second }))
    }
}

/// How often the player changes weapon, not counting the change that comes with a new life.
pub(super) fn switches(recording: &Recording) -> usize {
    let steps = recording.runs().iter().flat_map(|run| run.states.windows(2));
    steps.filter(|pair| pair[0].weapon != pair[1].weapon).count()
}

/// Chooses the weapon with the highest chance divided by exponential noise, which is seldom drawn again.
///
/// Each weapon then wins as often as its chance says, but the winner changes only with the situation or the noise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeaponSelector {
    noise: Option<[f32; SLOTS]>,
    /// Switches earned and not yet made.
    credit: f64,
    held_for: f64,
}

impl WeaponSelector {
    /// The slot to switch to on this tick, if any.
    pub fn switch(
        &mut self,
        weapon_network: &WeaponNetwork,
        features: &CombatFeatures,
        engaged: bool,
        tick: f64,
        random: &mut Pcg32,
    ) -> Option<usize> {
        let earned = weapon_network.switches_per_second * tick;
        self.credit = (self.credit + ALLOWANCE * earned).min(SAVED_SWITCHES);
        self.held_for += tick;
        if random.random::<f64>() < REDRAW_RATE * earned {
            self.noise = None;
        }
        let noise = self.noise.get_or_insert_with(|| std::array::from_fn(|_| exponential(random) as f32));
        if features.slot.is_some() && (self.credit < 1.0 || self.held_for < SHORTEST_HOLD) {
            return None;
        }
        let chances: [f32; SLOTS] = weapon_network.learner.predict(&features.weapon_input(engaged));
        let score = |slot: usize| chances[slot] / noise[slot] * if features.slot == Some(slot) { MARGIN } else { 1.0 };
        let best =
            (0..SLOTS).filter(|&slot| has(features.available, slot)).max_by(|&a, &b| score(a).total_cmp(&score(b)));
        let switch = best.filter(|_| best != features.slot)?;
        self.credit -= f64::from(features.slot.is_some());
        self.held_for = 0.0;
        Some(switch)
    }
}
