//! The children of a branch that a search has yet to visit.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::Neighbour;
use super::bounds::LANES;
use super::branch::{Branch, FAN_OUT};
use super::distance::Query;

const PARTS: usize = FAN_OUT / LANES;
/// The distance of a lane that is unused or has been taken.
const TAKEN: i32 = i32::MAX;

/// Distances are kept as their bits, which sort as they do, with NaN past infinity.
pub(super) struct Frontier<S: Simd> {
    simd: S,
    distances: [i32x8<S>; PARTS],
    least_ids: [i32x8<S>; PARTS],
}

impl<S: Simd> Frontier<S> {
    #[inline(always)]
    pub fn new<const D: usize>(simd: S, branch: &Branch<D>, query: &Query<D>) -> Self {
        let taken = i32x8::splat(simd, TAKEN);
        let mut frontier = Self { simd, distances: [taken; PARTS], least_ids: [taken; PARTS] };
        for (part, boxes) in branch.boxes().iter().enumerate() {
            let distances = query.measure_boxes(simd, boxes).bitcast::<i32x8<S>>() & i32::MAX;
            frontier.distances[part] = frontier.lanes(part).simd_lt(branch.len as i32).select(distances, taken);
            frontier.least_ids[part] = u32x8::from_slice(simd, &branch.least_ids[part * LANES..][..LANES]).bitcast();
        }
        frontier
    }

    #[inline(always)]
    fn lanes(&self, part: usize) -> i32x8<S> {
        i32x8::load_array(self.simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (part * LANES) as i32
    }

    /// Takes the nearest child that could hold a key better than `worst`. Of those that can only tie, low ids go first.
    #[inline(always)]
    pub fn take_nearest(&mut self, worst: Neighbour) -> Option<usize> {
        let (bound, taken) = (worst.distance_squared.to_bits() as i32, i32x8::splat(self.simd, TAKEN));
        let mut least = taken;
        for part in 0..PARTS {
            let (distances, least_ids) = (self.distances[part], self.least_ids[part]);
            let could_tie = distances.simd_eq(bound) & least_ids.simd_lt(worst.id as i32);
            let as_tie = could_tie.select(least_ids << FAN_OUT.ilog2() | 1 << 30, taken);
            // With the lane in the lowest bits, the least value also says where it is.
            least = least
                .min(distances.simd_lt(bound).select(distances >> 1 & -(FAN_OUT as i32), as_tie) | self.lanes(part));
        }
        let least = least.reduce_min();
        let lane = least as usize % FAN_OUT;
        for part in 0..PARTS {
            self.distances[part] = self.lanes(part).simd_eq(lane as i32).select(taken, self.distances[part]);
        }
        (least != TAKEN).then_some(lane)
    }

    /// Takes the two nearest such children, or as many as there are.
    #[inline(always)]
    pub fn take_nearest_two(&mut self, worst: Neighbour) -> LaneSet {
        let Some(first) = self.take_nearest(worst) else { return LaneSet(0) };
        LaneSet(1 << first | self.take_nearest(worst).map_or(0, |second| 1 << second))
    }

    /// Takes every child within `bound`.
    #[inline(always)]
    pub fn take_within(&mut self, bound: f32) -> LaneSet {
        let (taken, mut left) = (i32x8::splat(self.simd, TAKEN), 0);
        for part in 0..PARTS {
            let beyond = self.distances[part].simd_gt(bound.to_bits() as i32);
            self.distances[part] = beyond.select(self.distances[part], taken);
            left |= (beyond.to_bitmask() as u32) << (part * LANES);
        }
        LaneSet(!left)
    }
}

/// Some lanes of a branch, with a bit for each.
pub(super) struct LaneSet(u32);

impl LaneSet {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}
