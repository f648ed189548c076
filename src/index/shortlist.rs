//! The leaves that may hold a neighbour, with their distances.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::Neighbour;
use super::blocks::{Branch, FAN, NONE};
use super::ranking::Rank;

/// Ordinary queries list far fewer leaves. A list that fills up is worked off and then refilled.
pub(super) const ROOM: usize = 192;
/// Entries are written this many at a time, so each array has this much to spare.
pub(super) const STEP: usize = 8;

/// Distances are kept as bits, which sort as the distances do, with NaN and [`NONE`] past infinity.
pub(super) struct Shortlist {
    distances: [u32; ROOM + STEP],
    least_ids: [u32; ROOM + STEP],
    leaves: [u32; ROOM + STEP],
    len: usize,
}

impl Shortlist {
    #[inline(always)]
    pub fn new() -> Self {
        Self { distances: [0; _], least_ids: [0; _], leaves: [0; _], len: 0 }
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len + FAN <= ROOM
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Lists the leaves of `branch` that could hold a key better than `worst`.
    #[inline(always)]
    pub fn add<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        branch: &Branch<D>,
        distances: &[u32; FAN],
        worst: Neighbour,
    ) {
        for start in (0..FAN).step_by(STEP) {
            let (distances, least_ids) = (load(simd, distances, start), load(simd, &branch.least_ids, start));
            let keep = could_beat(distances, least_ids, worst);
            append(&mut self.distances[self.len..], distances, keep);
            append(&mut self.least_ids[self.len..], least_ids, keep);
            self.len += append(&mut self.leaves[self.len..], load(simd, &branch.children, start), keep);
        }
    }

    /// The entries within `limit` that have not been taken.
    #[inline(always)]
    pub fn within<'a, S: Simd>(&mut self, simd: S, limit: f32, out: &'a mut [u32; ROOM + STEP]) -> &'a mut [u32] {
        self.distances[self.len..][..STEP].fill(NONE);
        let (offsets, mut count) = (u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]), 0);
        for start in (0..self.len).step_by(STEP) {
            let keep = load(simd, &self.distances, start).simd_le(limit.to_bits());
            count += append(&mut out[count..], offsets + start as u32, keep);
        }
        &mut out[..count]
    }

    /// No key in this entry's leaf ranks better than this.
    #[inline(always)]
    pub fn rank(&self, entry: u32) -> Rank {
        Rank::new(f32::from_bits(self.distances[entry as usize]), self.least_ids[entry as usize])
    }

    /// Strikes an entry off, and returns its leaf.
    #[inline(always)]
    pub fn take(&mut self, entry: u32) -> u32 {
        self.distances[entry as usize] = NONE;
        self.leaves[entry as usize]
    }
}

/// Which boxes could hold a key better than `worst`.
#[inline(always)]
pub(super) fn could_beat<S: Simd>(distances: u32x8<S>, least_ids: u32x8<S>, worst: Neighbour) -> mask32x8<S> {
    let bound = worst.distance_squared.to_bits();
    distances.simd_lt(bound) | (distances.simd_eq(bound) & least_ids.simd_lt(worst.id))
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[u32], start: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &values[start..][..STEP])
}

/// Writes the `values` to `keep` at the start of `list`, and counts them.
#[inline(always)]
pub(super) fn append<S: Simd>(list: &mut [u32], values: u32x8<S>, keep: mask32x8<S>) -> usize {
    values.compress(keep).store_slice(&mut list[..STEP]);
    keep.to_bitmask().count_ones() as usize
}
