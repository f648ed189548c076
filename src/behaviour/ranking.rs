//! The best few of many scores.

use std::hint::select_unpredictable;

use crate::Label;

/// How many behaviours are ranked.
const RANKED: usize = 8;

/// The likeliest few behaviours, by number.
#[derive(Clone, Copy, Debug)]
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
            assert_eq!(Vec::from_iter(Ranking::of(chances.into_iter())), sorted);
        }
    }
}
