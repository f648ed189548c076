//! Leave-one-out credit: how much worse a prediction would have been without each of its cases.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::{CaseId, Library};
use crate::learn::lanes::rough_log2;

/// For each of the `votes`, how much larger the `miss` of their weighted mean would have been without it.
///
/// A vote is a value and a weight of at least 0. One that stands alone gets 0. The work is linear in the votes.
///
/// ```
/// use forecase::cases::leave_one_out;
///
/// // The mean is 2 and the outcome 1. Without the first vote the mean would be 4, and without the second 1.
/// let credits = leave_one_out([(1.0, 2.0), (4.0, 1.0)].into_iter(), |mean: f32| (mean - 1.0).abs());
/// assert_eq!(Vec::from_iter(credits), [2.0, -1.0]);
/// ```
#[inline]
pub fn leave_one_out<T>(
    votes: impl Iterator<Item = (T, f32)> + Clone,
    miss: impl Fn(T) -> f32,
) -> impl Iterator<Item = f32>
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    // The heaviest vote is summed apart, because subtracting it from the total could leave nothing but rounding.
    let (mut heaviest, mut top, mut rest) = (usize::MAX, (T::default(), 0.0), (T::default(), 0.0));
    for (at, (value, weight)) in votes.clone().enumerate() {
        let mut lighter = (value * weight, weight);
        if weight > top.1 {
            (heaviest, lighter) = (at, std::mem::replace(&mut top, lighter));
        }
        rest = (rest.0 + lighter.0, rest.1 + lighter.1);
    }
    let all = (rest.0 + top.0, rest.1 + top.1);
    let with_all = if all.1 > 0.0 { miss(all.0 * all.1.recip()) } else { 0.0 };
    votes.enumerate().map(move |(at, (value, weight))| {
        let (sum, left) = if at == heaviest { rest } else { (all.0 - value * weight, all.1 - weight) };
        if left > 0.0 { miss(sum * left.recip()) - with_all } else { 0.0 }
    })
}

/// The same for votes on a choice, each right or wrong. The miss is the log loss of the share that was right.
pub(crate) fn leave_one_out_of_choice(votes: impl Iterator<Item = (bool, f32)> + Clone) -> impl Iterator<Item = f32> {
    /// Other evidence gives even an answer with no vote about this chance.
    const FLOOR: f32 = 0.1;
    let votes = votes.map(|(is_right, weight)| (f32::from(is_right), weight));
    leave_one_out(votes, |share: f32| -rough_log2(share.max(0.0) + FLOOR))
}

/// What a case said, kept until the outcome is known. The default has no weight, and names no case.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CaseVote<T> {
    pub case: CaseId,
    pub said: T,
    pub weight: f32,
}

impl<const D: usize, V, A, P> Library<D, V, A, P> {
    /// Credits the cases that voted on a choice, and are still here.
    pub(crate) fn credit_choice<T: PartialEq>(&mut self, votes: &[CaseVote<T>], answer: &T) {
        let credits = leave_one_out_of_choice(votes.iter().map(|vote| (vote.said == *answer, vote.weight)));
        votes.iter().zip(credits).for_each(|(vote, credit)| self.add_credit(vote.case, credit));
    }
}
