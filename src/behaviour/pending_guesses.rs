//! Turns the pool's evidence into probabilities, and learns from how they turn out.

use serde::{Deserialize, Serialize};

use super::{BehaviourLibrary, ConditionalLogit, Evidence, Pool};
use crate::Label;
use crate::cases::View;

const FEATURES: usize = 8;
type Features = [f32; FEATURES];

pub(super) type Odds = ConditionalLogit<FEATURES>;

/// Before any learning: long sequences and many matches make a behaviour likely, as in the paper, and early steps more so.
pub(super) const PRIOR: Odds = ConditionalLogit::new([-0.5, 0.3, 0.7, 0.3, 0.6, 0.3, 2.0, 0.0]);
const RATE: f32 = 0.1;

/// The places of the features that follow every view: a behaviour's share of the early steps' votes, and its naive
/// Bayes score.
const SHARE: usize = 2;
const LIKELIHOOD: usize = 6;
/// Where no early step is like the view, the shares are equal and the pool decides.
const LEAST_VOTE: f32 = 1e-3;

/// One behaviour's features from the pool; all zero when no case matches, which rules it out.
fn features(evidence: Evidence, cases: usize, steps: usize, holds: bool) -> Features {
    if evidence.matches == 0 {
        return [0.0; FEATURES];
    }
    [
        1.0,
        libm::logf(evidence.support / cases as f32 + 0.002) / 2.0 + 1.0,
        0.0,
        (f32::from(evidence.longest) / steps as f32).min(1.0),
        (evidence.closest - 1.0) * 4.0,
        f32::from(evidence.matches) / cases as f32 - 0.5,
        0.0,
        f32::from(holds),
    ]
}

fn is_possible(features: &Features) -> bool {
    features[0] != 0.0
}

/// One player's recent guesses, each waiting to learn which goal comes next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PendingGuesses {
    /// A row of `width` behaviours for each of a case's steps, newest first.
    rows: Vec<Features>,
    width: usize,
    waiting: usize,
}

impl PendingGuesses {
    /// Makes room for the library's behaviours.
    pub fn fit<A>(&mut self, library: &BehaviourLibrary<A>) {
        let (width, steps) = (library.behaviours(), library.config.steps);
        if (self.width, self.rows.len()) != (width, width * steps) {
            *self = Self { rows: vec![[0.0; FEATURES]; width * steps], width, waiting: 0 };
        }
    }

    /// Adds a guess. One that has waited for the length of a case trains `odds` that no goal came.
    ///
    /// `holds` says which behaviours' goals hold already.
    pub fn push<A>(&mut self, pool: &Pool<A>, library: &BehaviourLibrary<A>, holds: &[bool], odds: Option<&mut Odds>) {
        let steps = library.config.steps;
        if let Some(odds) = odds.filter(|_| self.waiting == steps) {
            self.learn(steps - 1, odds, |_| false);
        }
        self.rows.rotate_right(self.width);
        self.waiting = (self.waiting + 1).min(steps);
        let newest = &mut self.rows[..self.width];
        for ((row, behaviour), &holds) in newest.iter_mut().zip((0..).map(Label)).zip(holds) {
            *row = features(pool.evidence(library, behaviour), library.count(behaviour), steps, holds);
        }
    }

    /// Brings the newest guess up to `view`.
    pub fn revise<A>(&mut self, library: &BehaviourLibrary<A>, view: &View) {
        let newest = &mut self.rows[..self.width];
        newest.iter_mut().for_each(|row| row[SHARE] = LEAST_VOTE);
        library.early_votes(view, |behaviour, vote| newest[behaviour][SHARE] += vote);
        library.early_likelihoods(view, |behaviour, bits| newest[behaviour][LIKELIHOOD] = (bits / 4.0).max(-3.0));
        let all_votes: f32 = newest.iter().map(|row| row[SHARE]).sum();
        for row in newest {
            row[SHARE] = libm::logf(row[SHARE] / all_votes + 0.02);
        }
    }

    /// Trains `odds` that the `completed` behaviours followed every waiting guess.
    pub fn learn_all(&self, odds: &mut Odds, completed: &[bool]) {
        (0..self.waiting).rev().for_each(|age| self.learn(age, odds, |behaviour| completed[behaviour]));
    }

    pub fn clear(&mut self) {
        self.waiting = 0;
    }

    /// The odds of each behaviour in the newest guess.
    pub fn latest<'a>(&'a self, odds: &'a Odds) -> impl Iterator<Item = (Label, f32)> + Clone {
        let options = self.options(0).filter(|_| self.waiting > 0);
        options.map(|(behaviour, features)| (Label(behaviour as u16), odds.odds(features)))
    }

    pub fn is_valid<A>(&self, library: &BehaviourLibrary<A>) -> bool {
        let (width, steps) = (library.behaviours(), library.config.steps);
        (self.width, self.rows.len()) == (width, width * steps) && self.waiting <= steps
    }

    fn options(&self, age: usize) -> impl Iterator<Item = (usize, &Features)> + Clone {
        self.rows[age * self.width..][..self.width].iter().enumerate().filter(|(_, features)| is_possible(features))
    }

    fn learn(&self, age: usize, odds: &mut Odds, right: impl Fn(usize) -> bool) {
        odds.learn(self.options(age).map(|(behaviour, features)| (features, right(behaviour))), RATE);
    }
}
