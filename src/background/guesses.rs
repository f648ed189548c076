//! A ranking that outlives the learner's next step.

use smallvec::SmallVec;

use super::texts::{Place, Texts};
use crate::behaviour::Guess;

const MOST_GUESSES: usize = 8;
const INLINE_BYTES: usize = 256;

/// Up to eight behaviours or actions, the likeliest first. Copying allocates only if their names exceed 256 bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guesses {
    names: Texts<INLINE_BYTES>,
    ranked: SmallVec<[(Place, f32); MOST_GUESSES]>,
}

impl Guesses {
    pub(super) fn of<'a>(ranked: impl Iterator<Item = Guess<'a>>) -> Self {
        let mut names = Texts::default();
        let ranked = ranked.take(MOST_GUESSES).map(|guess| (names.push(guess.name), guess.probability)).collect();
        Self { names, ranked }
    }

    /// The likeliest, or `None` while nothing is known.
    pub fn likeliest(&self) -> Option<Guess<'_>> {
        self.ranked().next()
    }

    /// The likeliest, and then the runners-up.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = Guess<'_>> {
        self.ranked.iter().map(|&(name, probability)| Guess { name: self.names.get(name), probability })
    }
}
