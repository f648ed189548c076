//! Bayesian averaging of the contexts, and of the hypothesis that a player chooses at random.

use super::context::CONTEXTS;
use super::counts::{Tallies, Tally};
use super::question::Question;
use crate::Label;

/// Each context, and then choosing at random.
pub const HYPOTHESES: usize = CONTEXTS + 1;
/// The odds, before any play, that a player chooses at random. They keep early guesses modest.
const RANDOM_ODDS: f32 = 3.0;
/// Until play shows otherwise, a player is taken to have this many choices, or one more than have been seen.
const CHOICES: f32 = 4.0;
/// A record fades over about this many answers.
const MEMORY: f32 = 300.0;

/// How well each hypothesis has predicted one player lately: a fading log-likelihood.
pub type Record = [f32; HYPOTHESES];

pub struct ContextAverage {
    posterior: [f32; HYPOTHESES],
    /// The chance of any one action, for a player who chooses at random.
    uniform: f32,
}

impl ContextAverage {
    /// For a game in which so many `actions` are known.
    pub fn new(record: &Record, tallies: &Tallies, question: Question, actions: usize) -> Self {
        let best = record.iter().copied().fold(f32::MIN, f32::max);
        let mut posterior = record.map(|record| libm::expf(record - best));
        posterior[CONTEXTS] *= RANDOM_ODDS * CONTEXTS as f32;
        let total: f32 = posterior.iter().sum();
        Self { posterior: posterior.map(|odds| odds / total), uniform: uniform(tallies, question, actions) }
    }

    pub fn chance(&self, tallies: &Tallies, action: Label) -> f32 {
        chances(tallies, self.uniform, action).iter().zip(self.posterior).map(|(chance, weight)| chance * weight).sum()
    }

    /// Adds `answer` to the record, before it is counted.
    pub fn learn(record: &mut Record, tallies: &Tallies, question: Question, actions: usize, answer: Label) {
        for (record, chance) in record.iter_mut().zip(chances(tallies, uniform(tallies, question, actions), answer)) {
            *record = *record * (1.0 - 1.0 / MEMORY) + libm::logf(chance);
        }
    }
}

fn uniform(tallies: &Tallies, question: Question, actions: usize) -> f32 {
    let known = actions.max(1) as f32;
    // Each repeat makes it less likely that there are choices still to be seen.
    let repeats = (tallies[0].map_or(0.0, Tally::total) + 1.0 - known).max(0.0);
    let unseen = (CHOICES - known).max(1.0) * libm::expf(-0.25 * repeats / known);
    1.0 / (known + unseen - f32::from(question == Question::Change)).max(1.0)
}

/// The chance of `action` by each hypothesis. A context that is seldom seen leans on the first, the most general.
fn chances(tallies: &Tallies, uniform: f32, action: Label) -> [f32; HYPOTHESES] {
    let smooth = |tally: Option<&Tally>, prior: f32, strength: f32| {
        tally.map_or(prior, |tally| (tally.count(action) + strength * prior) / (tally.total() + strength))
    };
    let general = smooth(tallies[0], uniform, 3.0);
    std::array::from_fn(|shape| match shape {
        0 => general,
        CONTEXTS => uniform,
        _ => smooth(tallies[shape], general, 1.5),
    })
}
