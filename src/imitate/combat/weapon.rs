//! The weapon network, and the hysteresis that keeps its choice from flickering.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::arsenal::{SLOTS, has};
use super::context::Context;
use super::lesson::Lesson;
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
/// Another weapon must be this many times as attractive as the one in hand.
const MARGIN: f32 = 1.3;
/// Seconds for which a weapon is held before the next switch.
const SHORTEST_HOLD: f64 = 0.4;
/// Tastes are drawn again at this share of the player's rate of switching.
const WHIM: f64 = 1.2;

/// The chance that the player holds each weapon, given the recent range, what they own, and whether they are fighting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Preference {
    learner: Learner,
    switches_per_second: f64,
}

impl Preference {
    /// `None` if the recording names no weapon.
    pub fn learn(
        recording: &Recording,
        lessons: impl Iterator<Item = Lesson>,
        kind: LearnerKind,
        seed: u64,
    ) -> Result<Option<Self>, SettingError> {
        let mut samples = Samples::new(Context::WEAPON);
        for lesson in lessons.step_by(STRIDE) {
            let Some(held) = lesson.slot else { continue };
            let target: [f32; SLOTS] = std::array::from_fn(|slot| f32::from(slot == held));
            samples.push(&lesson.context.weapon_input(lesson.engaged), &target)?;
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

/// Chooses by chance times a slowly changing random taste for each weapon.
///
/// With exponential tastes, each weapon wins exactly as often as its chance says, as in a fresh draw on
/// every tick; but the winner changes only when the situation or the taste does.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chooser {
    distastes: Option<[f32; SLOTS]>,
    /// Switches earned and not yet made.
    credit: f64,
    held_for: f64,
}

impl Chooser {
    /// The slot to switch to on this tick, if any.
    pub fn switch(
        &mut self,
        preference: &Preference,
        context: &Context,
        engaged: bool,
        tick: f64,
        random: &mut Pcg32,
    ) -> Option<usize> {
        let earned = preference.switches_per_second * tick;
        self.credit = (self.credit + ALLOWANCE * earned).min(SAVED_SWITCHES);
        self.held_for += tick;
        if random.random::<f64>() < WHIM * earned {
            self.distastes = None;
        }
        let distastes = self.distastes.get_or_insert_with(|| std::array::from_fn(|_| exponential(random) as f32));
        if context.slot.is_some() && (self.credit < 1.0 || self.held_for < SHORTEST_HOLD) {
            return None;
        }
        let chances: [f32; SLOTS] = preference.learner.predict(&context.weapon_input(engaged));
        let appeal =
            |slot: usize| chances[slot] / distastes[slot] * if context.slot == Some(slot) { MARGIN } else { 1.0 };
        let best =
            (0..SLOTS).filter(|&slot| has(context.available, slot)).max_by(|&a, &b| appeal(a).total_cmp(&appeal(b)));
        let switch = best.filter(|_| best != context.slot)?;
        self.credit -= f64::from(context.slot.is_some());
        self.held_for = 0.0;
        Some(switch)
    }
}
