//! Distances from a query to a whole leaf or branch at once.
//!
//! Each is summed in axis order without fused multiply-add, so every SIMD width gives the same bits. Rounding is
//! monotonic, so a box's distance never exceeds that of a key inside it.

use fearless_simd::{f32x8, f32x16, prelude::*, u32x16};

use super::blocks::{Branch, LEAF, Leaf, NONE};
use super::ranking::Hits;
use super::simd::prefetch;

/// `f32`s in a cache line.
const LINE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Query<'a, const D: usize> {
    pub point: &'a [f32; D],
    pub weights: &'a [f32; D],
}

impl<const D: usize> Query<'_, D> {
    /// The bits of the distance to each child, or [`NONE`] in an unused lane. Fetches `next` meanwhile.
    #[inline(always)]
    pub fn measure_boxes<S: Simd>(self, simd: S, branch: &Branch<D>, next: &Branch<D>) -> u32x16<S> {
        let mut sum = f32x16::splat(simd, 0.0);
        for axis in 0..D {
            prefetch(simd, &next.low[axis][0]);
            prefetch(simd, &next.high[axis][0]);
            let (low, high) = (f32x16::load_array(simd, branch.low[axis]), f32x16::load_array(simd, branch.high[axis]));
            let point = f32x16::splat(simd, self.point[axis]);
            let gap = (point - point.max(low).min(high)) * self.weights[axis];
            sum += gap * gap;
        }
        u32x16::load_array(simd, branch.children).simd_eq(NONE).select(u32x16::splat(simd, NONE), sum.to_bits())
    }

    /// Notes in `hits` the keys of `leaf` that are within `bound`. Fetches `next` meanwhile.
    #[inline(always)]
    pub fn measure_keys<'t, S: Simd>(
        self,
        simd: S,
        leaf: &'t Leaf<D>,
        next: &Leaf<D>,
        bound: f32,
        hits: &mut Hits<'t>,
    ) {
        let mut sums = [f32x8::splat(simd, 0.0); LEAF / 8];
        for axis in 0..D {
            prefetch(simd, &next.keys[axis][0]);
            prefetch(simd, &next.keys[axis][LINE]);
            let point = f32x8::splat(simd, self.point[axis]);
            for (sum, keys) in sums.iter_mut().zip(leaf.keys[axis].as_chunks().0) {
                let gap = (point - f32x8::load_array(simd, *keys)) * self.weights[axis];
                *sum += gap * gap;
            }
        }
        let mut lanes = 0;
        for (part, sum) in sums.into_iter().enumerate() {
            lanes |= (sum.simd_le(bound).to_bitmask() as u32) << (8 * part);
            sum.store_slice(&mut hits.distances[8 * part..][..8]);
        }
        (hits.ids, hits.lanes) = (&leaf.ids, lanes);
    }
}
