//! Turns each action's features into its odds, and learns how by log loss.

mod priors;

use serde::{Deserialize, Serialize};

use self::priors::Family;
use super::experts::features::FEATURES;
use super::experts::shortlist::{SHORTLIST, Shortlist};
use super::intake::scene::{Mode, NOTHING};
use super::memory::Memory;
use super::memory::question::Question;
use crate::Label;
use crate::behaviour::ConditionalLogit;

/// One model for each [`Family`] and [`Question::kind`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mixture([[ConditionalLogit<FEATURES>; Question::KINDS]; Family::COUNT]);

impl Mixture {
    pub fn new() -> Self {
        Self(priors::WEIGHTS.map(|family| family.map(ConditionalLogit::new)))
    }

    /// Each action's odds against all that are not on the shortlist.
    pub fn odds(
        &self,
        shortlist: &Shortlist,
        mode: Mode,
        question: Question,
        memory: &Memory,
    ) -> impl Iterator<Item = (Label, f32)> {
        let model = &self.0[Family::of(mode, &memory.profiles) as usize][question.kind()];
        shortlist.entries().map(|(action, features)| (action, model.odds(&features)))
    }

    pub fn learn(
        &mut self,
        shortlist: &Shortlist,
        (mode, question): (Mode, Question),
        memory: &Memory,
        answer: Label,
        rate: f32,
    ) {
        let mut entries = [(NOTHING, [0.0; FEATURES]); SHORTLIST];
        let count = entries.iter_mut().zip(shortlist.entries()).map(|(slot, entry)| *slot = entry).count();
        let model = &mut self.0[Family::of(mode, &memory.profiles) as usize][question.kind()];
        model.learn(entries[..count].iter().map(|(action, features)| (features, *action == answer)), rate);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}
