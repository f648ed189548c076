//! How far a player has followed one case.

use std::hint::select_unpredictable;

use fearless_simd::{f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use super::literal_index::BLOCK;

/// How far a match may move along its case in one step, in order of preference: in time, slower, faster.
const ADVANCES: [usize; 3] = [1, 0, 2];
/// The share of a match's strength that is left one step later.
const MEMORY: f32 = 0.5;

/// A case that is not in the pool has zeros.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The case's, or 0.
    pub serial: u32,
    pub step: u8,
    pub run: u8,
    pub similarity: f32,
    pub strength: f32,
}

impl Entry {
    /// The entry, if it belongs to the case with this `serial`, and otherwise the default.
    #[inline(always)]
    pub fn of_case(&self, serial: u32) -> Self {
        *select_unpredictable((self.serial == serial) & (serial > 0), self, &Self::default())
    }

    /// Moves a block of entries on by a step. `steps` has each step's similarities, of which `least` is a match.
    #[inline(always)]
    pub fn follow<S: Simd>(simd: S, entries: &mut [Self], serials: &[u32], steps: &[[f32; BLOCK]], least: f32) {
        let none = f32x16::splat(simd, 0.0);
        let (mut best, mut best_step) = (none, none);
        for (step, similarities) in steps.iter().enumerate() {
            let similarities = f32x16::load_array_ref(simd, similarities);
            let is_closer = similarities.simd_gt(best);
            best = is_closer.select(similarities, best);
            best_step = is_closer.select(f32x16::splat(simd, step as f32), best_step);
        }
        // Which cases match is as good as random to a processor, so nothing here branches on it.
        for (lane, (entry, &serial)) in entries.iter_mut().zip(serials).take(BLOCK).enumerate() {
            let (mut step, mut similarity) = (0, 0.0);
            for next in ADVANCES.map(|advance| (usize::from(entry.step) + advance).min(steps.len() - 1)) {
                step = select_unpredictable(steps[next][lane] > similarity, next as u8, step);
                similarity = if steps[next][lane] > similarity { steps[next][lane] } else { similarity };
            }
            let goes_on = (entry.serial == serial) & (similarity >= least);
            let matches = best[lane] >= least;
            let afresh = best[lane].to_bits() * u32::from(matches);
            let similarity = f32::from_bits(select_unpredictable(goes_on, similarity.to_bits(), afresh));
            // The eighth power, so that a few close matches outweigh many loose ones.
            let sharpened = (0..3).fold(similarity, |power, _| power * power);
            *entry = Self {
                serial: serial * u32::from(matches),
                step: select_unpredictable(goes_on, step, best_step[lane] as u8),
                run: (entry.run * u8::from(goes_on)).saturating_add(matches.into()),
                similarity,
                strength: MEMORY * entry.strength * f32::from(goes_on) + (1.0 - MEMORY) * sharpened,
            };
        }
    }
}
