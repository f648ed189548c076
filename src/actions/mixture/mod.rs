//! Turns each action's features into its odds: a prior, corrected by weights that are learned online by log loss.

mod fitted;
pub mod network;
mod prior;
pub mod sample;

use serde::{Deserialize, Serialize};

use self::prior::priors;
use self::sample::Sample;
use super::experts::features::{ACTION_FEATURES, SCENE_FEATURES};
use super::experts::shortlist::{SHORTLIST, Shortlist};
use super::intake::scene::Mode;
use super::memory::question::Question;
use crate::Label;
use crate::behaviour::ConditionalLogit;

/// The prior, the action's features, and for the current action whether it is, and the scene's features.
const INPUTS: usize = 1 + ACTION_FEATURES + 1 + SCENE_FEATURES;

/// One model for each [`Question::kind`]: in placed play, in unplaced play, and for turns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mixture([Box<[ConditionalLogit<INPUTS>; Question::KINDS]>; 3]);

impl Mixture {
    pub fn new() -> Self {
        let prior_alone = ConditionalLogit::new(std::array::from_fn(|input| f32::from(input == 0)));
        Self(std::array::repeat(Box::new(std::array::repeat(prior_alone))))
    }

    /// Each action's odds against all that are not on the shortlist.
    pub fn odds(&self, shortlist: &Shortlist) -> impl Iterator<Item = (Label, f32)> {
        let model = &self.0[family(shortlist.mode)][shortlist.question.kind()];
        shortlist.entries().iter().zip(priors(shortlist)).enumerate().map(|(place, (entry, prior))| {
            (entry.action, model.odds(&inputs(shortlist.question, &shortlist.scene, place, prior, &entry.features)))
        })
    }

    pub fn learn(&mut self, sample: &Sample, answer: Label) {
        let (mut options, mut len, scene) = ([([0.0; INPUTS], false); SHORTLIST], 0, sample.scene());
        for (action, prior, features) in sample.entries() {
            options[len] = (inputs(sample.question, &scene, len, prior, &features), action == answer);
            len += 1;
        }
        let rate = match sample.question {
            // The prior for turns is nearly right, and noise would cost a slight bias its lead.
            _ if sample.mode.takes_turns() => 0.003,
            // These samples are few.
            Question::Change => 0.02,
            _ => 0.004,
        };
        let model = &mut self.0[family(sample.mode)][sample.question.kind()];
        model.learn(options[..len].iter().map(|(inputs, is_answer)| (inputs, *is_answer)), rate);
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            ours.iter_mut().zip(theirs.iter()).for_each(|(ours, theirs)| ours.merge(theirs));
        }
    }
}

fn family(mode: Mode) -> usize {
    match mode {
        Mode::Placed => 0,
        Mode::Unplaced => 1,
        Mode::Turn | Mode::Reply => 2,
    }
}

#[inline]
fn inputs(
    question: Question,
    scene: &[f32; SCENE_FEATURES],
    place: usize,
    prior: f32,
    action: &[f32; ACTION_FEATURES],
) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    inputs[0] = prior;
    inputs[1..=ACTION_FEATURES].copy_from_slice(action);
    if place == 0 && question != Question::Change {
        inputs[1 + ACTION_FEATURES] = 1.0;
        inputs[2 + ACTION_FEATURES..].copy_from_slice(scene);
    }
    inputs
}
