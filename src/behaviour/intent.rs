//! Evidence from the steps well before each goal. A case's last steps show a goal that is all but reached, and would
//! drown those that show intent.

use fearless_simd::{dispatch, f32x16, prelude::*, u16x16, u32x16};

use super::BehaviourLibrary;
use super::config::MAX_STEPS;
use super::literal_index::BLOCK;
use crate::Label;
use crate::cases::View;
use crate::index::simd_level;
use crate::learn::lanes::rough_log2;

/// Every behaviour is taken to have this many more early steps, which hold each literal as often as all steps do.
const SMOOTHING: f32 = 6.0;

/// A bit for each step of a case of this `length` that has a quarter to a half of the most `steps` still to come.
///
/// By default those are about 0.6 to 1.2 s before the goal.
pub(super) fn early_steps(length: usize, steps: usize) -> u16 {
    let is_early = |step: &usize| (steps / 4..steps / 2).contains(&(length - 1 - step));
    (0..length).filter(is_early).map(|step| 1 << step).sum()
}

impl<A> BehaviourLibrary<A> {
    /// Gives `add` each case's behaviour and its vote: how closely its early steps match `view`.
    pub(super) fn early_votes(&self, view: &View, mut add: impl FnMut(usize, f32)) {
        let query = self.index.query(view, self.config.least_similarity);
        let steps = &mut [[0.0; BLOCK]; MAX_STEPS][..self.config.steps];
        let blocks = self.early.as_chunks::<BLOCK>().0.iter().enumerate();
        dispatch!(simd_level(), simd => {
            for (block, &early) in blocks.filter(|&(block, _)| query.may_match(block)) {
                query.similarities(simd, block, steps);
                let (low, high) = u16x16::load_array(simd, early).widen();
                let (early, none) = (low.combine(high), f32x16::splat(simd, 0.0));
                let mut votes = none;
                for (step, similarities) in steps.iter().enumerate() {
                    // The eighth power, so that a few close matches outweigh many loose ones.
                    let vote = (0..3).fold(f32x16::load_array_ref(simd, similarities), |power, _| power * power);
                    let bit = u32x16::splat(simd, 1 << step);
                    votes += (early & bit).simd_eq(bit).select(vote, none);
                }
                for (slot, vote) in (block * BLOCK..self.slots.len()).zip(votes.to_array()) {
                    add(slot / self.config.cases_per_behaviour, vote);
                }
            }
        });
    }

    /// Gives `add` each behaviour and its naive Bayes score: how much commoner the literals of `view` are in its early
    /// steps than in all, in bits. Unlike similarity, this finds out which literals matter.
    pub(super) fn early_likelihoods(&self, view: &View, mut add: impl FnMut(usize, f32)) {
        let count = |row: &[u16], span: std::ops::Range<usize>| {
            row[span.clone()]
                .iter()
                .zip(&self.early[span])
                .map(|(held, early)| (held & early).count_ones())
                .sum::<u32>() as f32
        };
        let (mut rows, mut len) = ([(&[][..], 0.0); View::CAPACITY], 0);
        let all = count(&self.early, 0..self.slots.len());
        for row in view.literals().iter().filter_map(|&literal| self.index.row(literal)) {
            rows[len] = (row, (count(row, 0..self.slots.len()) + 0.3) / (all + 1.0));
            len += 1;
        }
        for behaviour in 0..self.behaviours() {
            let span = self.span(Label(behaviour as u16));
            let steps = count(&self.early, span.clone()) + SMOOTHING;
            let ratio = |&(row, usual): &(&[u16], f32)| (count(row, span.clone()) / usual + SMOOTHING) / steps;
            add(behaviour, rows[..len].iter().map(|row| rough_log2(ratio(row))).sum());
        }
    }
}
