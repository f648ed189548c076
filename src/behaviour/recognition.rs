//! What a player seems to be doing.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::{Label, Labels};

/// How many behaviours are ranked.
const RANKED: usize = 8;

/// A behaviour, and the chance that it is the next to be completed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess<'a> {
    /// The behaviour's name.
    pub name: &'a str,
    /// From 0 to 1.
    pub probability: f32,
}

/// The likeliest few behaviours, by number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<(Label, f32)>", into = "Vec<(Label, f32)>")]
pub(crate) struct Ranking {
    best: [(Label, f32); RANKED],
    len: usize,
}

impl Ranking {
    pub const EMPTY: Self = Self { best: [(Label(0), 0.0); RANKED], len: 0 };

    /// Ranks behaviours by probability or score, leaving out those that are not finite. A tie in probability goes to
    /// the earlier.
    #[inline]
    pub fn of(chances: impl Iterator<Item = (Label, f32)>) -> Self {
        // In double precision a chance has 29 bits to spare, which hold its turn and its label. A few vector
        // instructions then keep the best in order, with no branch to mispredict.
        const LAST_TURN: u64 = (1 << 13) - 1;
        const SPARE: u64 = (1 << 29) - 1;
        let mut best = [f64::NEG_INFINITY; RANKED];
        for (turn, (label, chance)) in (0..).zip(chances) {
            let bits = f64::from(chance).to_bits() | LAST_TURN.saturating_sub(turn) << 16 | u64::from(label.0);
            let new = f64::from_bits(select_unpredictable(chance.is_finite(), bits, f64::NEG_INFINITY.to_bits()));
            let mut ahead = [f64::INFINITY; RANKED];
            ahead[1..].copy_from_slice(&best[..RANKED - 1]);
            for (best, ahead) in best.iter_mut().zip(ahead) {
                let arrival = if ahead < new { ahead } else { new };
                *best = if *best > arrival { *best } else { arrival };
            }
        }
        let unpack = |key: f64| (Label(key.to_bits() as u16), f64::from_bits(key.to_bits() & !SPARE) as f32);
        Self { best: best.map(unpack), len: best.iter().filter(|key| key.is_finite()).count() }
    }

    /// For changing the chances in a way that keeps their order.
    pub fn best_mut(&mut self) -> &mut [(Label, f32)] {
        &mut self.best[..self.len]
    }
}

impl IntoIterator for Ranking {
    type Item = (Label, f32);
    type IntoIter = std::iter::Take<std::array::IntoIter<Self::Item, RANKED>>;

    fn into_iter(self) -> Self::IntoIter {
        self.best.into_iter().take(self.len)
    }
}

impl From<Vec<(Label, f32)>> for Ranking {
    fn from(chances: Vec<(Label, f32)>) -> Self {
        Self::of(chances.into_iter().filter(|(_, chance)| (0.0..=1.0).contains(chance)))
    }
}

impl From<Ranking> for Vec<(Label, f32)> {
    fn from(ranking: Ranking) -> Self {
        ranking.into_iter().collect()
    }
}

/// The behaviours that a player may be carrying out, likeliest first.
///
/// ```
/// use forecase::{Sighting, Tracker};
///
/// let mut tracker = Tracker::default();
/// for (turn, goal) in (0..20).zip(["mine", "build"].into_iter().cycle()) {
///     tracker.observe(Sighting::unplaced(f64::from(turn), 7).events(goal))?;
/// }
/// let next = tracker.behaviour(7).unwrap();
/// assert_eq!(next.likeliest().unwrap().name, "mine");
/// assert!(next.unknown() > 0.0);
/// # Ok::<(), forecase::ObserveError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Recognition<'a> {
    ranking: Ranking,
    names: &'a Labels,
}

impl<'a> Recognition<'a> {
    pub(crate) fn new(ranking: Ranking, names: &'a Labels) -> Self {
        Self { ranking, names }
    }

    /// The likeliest behaviour, or `None` for "unknown": the play is like nothing that has led to a goal.
    pub fn likeliest(&self) -> Option<Guess<'a>> {
        self.ranked().next()
    }

    /// The likeliest behaviour and up to seven runners-up.
    pub fn ranked(&self) -> impl Iterator<Item = Guess<'a>> + use<'a> {
        let names = self.names;
        self.ranking.into_iter().map(|(behaviour, probability)| Guess { name: names.name(behaviour), probability })
    }

    /// The chance that it is none of those ranked.
    pub fn unknown(&self) -> f32 {
        (1.0 - self.ranked().map(|guess| guess.probability).sum::<f32>()).max(0.0)
    }
}

impl PartialEq for Recognition<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.ranked().eq(other.ranked())
    }
}

impl std::fmt::Debug for Recognition<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.ranked().map(|guess| (guess.name, guess.probability))).finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_ranking_is_the_start_of_a_stable_sort(
            chances in prop::collection::vec(
                (any::<u16>().prop_map(Label), prop_oneof![-9.0..9.0_f32, Just(0.0), Just(0.5), Just(f32::NAN)]),
                0..30,
            )
        ) {
            let mut sorted: Vec<_> = chances.iter().copied().filter(|(_, chance)| chance.is_finite()).collect();
            sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
            sorted.truncate(RANKED);
            assert_eq!(Vec::from(Ranking::of(chances.into_iter())), sorted);
        }
    }
}
