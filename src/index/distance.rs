//! Distances from a query to many keys or boxes at once.
//!
//! Each is summed in axis order without fused multiply-add, so every SIMD width gives the same bits. Rounding is
//! monotonic, so a box's distance never exceeds that of a key inside it.

use fearless_simd::{f32x8, prelude::*};

use super::branch::Boxes;
use super::leaves::Group;
use super::simd::{clamp, prefetch};

/// Groups measured together. They share the loads of the query, and their sums do not wait for one another.
pub(super) const UNROLL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Query<const D: usize> {
    pub point: [f32; D],
    pub weights: [f32; D],
}

impl<const D: usize> Query<D> {
    /// The distance to each box. It means nothing in an unused lane.
    #[inline(always)]
    pub fn measure_boxes<S: Simd>(&self, simd: S, boxes: &Boxes<D>) -> f32x8<S> {
        let mut sum = f32x8::splat(simd, 0.0);
        for (axis, [low, high]) in boxes.iter().enumerate() {
            let point = f32x8::splat(simd, self.point[axis]);
            let nearest = clamp(point, f32x8::load_array(simd, *low), f32x8::load_array(simd, *high));
            let gap = (point - nearest) * self.weights[axis];
            sum += gap * gap;
        }
        sum
    }

    /// The distance to each key, or NaN in an unused lane. Fetches `next` meanwhile.
    #[inline(always)]
    pub fn measure_keys<S: Simd>(
        &self,
        simd: S,
        groups: [&Group<D>; UNROLL],
        next: [&Group<D>; UNROLL],
    ) -> [f32x8<S>; UNROLL] {
        let mut sums = [f32x8::splat(simd, 0.0); UNROLL];
        // Two rows make a cache line.
        for pair in 0..D.div_ceil(2) {
            for group in next {
                prefetch(simd.level(), &group.keys[2 * pair][0]);
            }
            for axis in 2 * pair..D.min(2 * pair + 2) {
                let point = f32x8::splat(simd, self.point[axis]);
                for part in 0..UNROLL {
                    let gap = (point - f32x8::load_array(simd, groups[part].keys[axis])) * self.weights[axis];
                    sums[part] += gap * gap;
                }
            }
        }
        for group in next {
            prefetch(simd.level(), &group.ids[0]);
        }
        sums
    }
}
