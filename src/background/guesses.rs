//! A ranking that outlives the learner's next step.

use smallvec::SmallVec;

use super::texts::{Place, Texts};
use crate::actions::Distribution;
use crate::behaviour::{Guess, Recognition};

const MOST_GUESSES: usize = 8;
const INLINE_BYTES: usize = 256;

/// Up to eight behaviours or actions, the likeliest first. Copying allocates only if their names exceed 256 bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guesses {
    names: Texts<INLINE_BYTES>,
    ranked: SmallVec<[(Place, f32, Option<f64>); MOST_GUESSES]>,
}

impl Guesses {
    pub(super) fn of_behaviours(recognition: Recognition) -> Self {
        Self::of(recognition.ranked().map(|guess| (guess.name, guess.probability, None)))
    }

    pub(super) fn of_actions(distribution: Distribution) -> Self {
        Self::of(distribution.iter().map(|likely| (likely.action, likely.probability as f32, likely.starts_in)))
    }

    fn of<'a>(ranked: impl Iterator<Item = (&'a str, f32, Option<f64>)>) -> Self {
        let mut names = Texts::default();
        let ranked = ranked.take(MOST_GUESSES).map(|(name, chance, wait)| (names.push(name), chance, wait)).collect();
        Self { names, ranked }
    }

    /// The likeliest, or `None` while nothing is known.
    pub fn likeliest(&self) -> Option<Guess<'_>> {
        self.ranked().next()
    }

    /// The likeliest, and then the runners-up.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = Guess<'_>> {
        self.ranked.iter().map(|&(name, probability, _)| Guess { name: self.names.get(name), probability })
    }

    /// Among next actions, the seconds until `action` starts, if it is the next.
    pub fn starts_in(&self, action: &str) -> Option<f64> {
        self.ranked.iter().find(|&&(name, ..)| self.names.get(name) == action)?.2
    }
}
