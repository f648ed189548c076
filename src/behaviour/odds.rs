//! Turns the pool's evidence into probabilities, and learns from how they turn out.

use serde::{Deserialize, Serialize};

use super::{BehaviourLibrary, Choice, Evidence, Pool};
use crate::Label;

const FEATURES: usize = 8;
type Features = [f32; FEATURES];

pub(super) type Odds = Choice<FEATURES>;

/// Before any lesson: as in the paper, long sequences and many matches make a behaviour likely.
pub(super) const PRIOR: Odds = Choice::new([-0.5, 1.0, 1.0, 1.0, 2.0, 1.0, 0.5, 0.0]);
const RATE: f32 = 0.3;

/// The features of one behaviour; all zero when no case matches, which rules it out.
fn features(evidence: Evidence, cases: usize, steps: usize, all_support: f32, holds: bool) -> Features {
    if evidence.matches == 0 {
        return [0.0; FEATURES];
    }
    [
        1.0,
        libm::logf(evidence.support / cases as f32 + 0.002) / 2.0 + 1.0,
        libm::logf(evidence.support / (all_support + 1e-6) + 0.02),
        (f32::from(evidence.longest) / steps as f32).min(1.0),
        (evidence.closest - 1.0) * 4.0,
        f32::from(evidence.matches) / cases as f32 - 0.5,
        libm::logf(cases as f32) / 2.0 - 1.0,
        f32::from(holds),
    ]
}

/// One player's recent guesses, each waiting to learn which goal comes next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Guesses {
    /// A row of `width` behaviours for each of a case's steps, newest first.
    rows: Vec<Features>,
    width: usize,
    waiting: usize,
}

impl Guesses {
    /// Makes room for the library's behaviours.
    pub fn fit<A>(&mut self, library: &BehaviourLibrary<A>) {
        let (width, steps) = (library.behaviours(), library.config.steps);
        if (self.width, self.rows.len()) != (width, width * steps) {
            *self = Self { rows: vec![[0.0; FEATURES]; width * steps], width, waiting: 0 };
        }
    }

    /// Adds a guess. One that has waited for the length of a case teaches `odds` that no goal came.
    ///
    /// `holds` says which behaviours' goals hold already.
    pub fn push<A>(&mut self, pool: &Pool<A>, library: &BehaviourLibrary<A>, holds: &[bool], odds: Option<&mut Odds>) {
        let steps = library.config.steps;
        if let Some(odds) = odds.filter(|_| self.waiting == steps) {
            self.teach(steps - 1, odds, |_| false);
        }
        self.rows.rotate_right(self.width);
        self.waiting = (self.waiting + 1).min(steps);
        let behaviours = (0..self.width as u16).map(Label);
        let all_support = behaviours.clone().map(|behaviour| pool.evidence(library, behaviour).support).sum();
        for ((row, behaviour), &holds) in self.rows.iter_mut().zip(behaviours).zip(holds) {
            let cases = library.cases(behaviour).count();
            *row = features(pool.evidence(library, behaviour), cases, steps, all_support, holds);
        }
    }

    /// Teaches `odds` that the `completed` behaviours followed every waiting guess.
    pub fn settle(&self, odds: &mut Odds, completed: &[bool]) {
        (0..self.waiting).rev().for_each(|age| self.teach(age, odds, |behaviour| completed[behaviour]));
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
        self.rows[age * self.width..][..self.width].iter().enumerate().filter(|(_, features)| features[0] != 0.0)
    }

    fn teach(&self, age: usize, odds: &mut Odds, right: impl Fn(usize) -> bool) {
        odds.learn(self.options(age).map(|(behaviour, features)| (features, right(behaviour))), RATE);
    }
}
