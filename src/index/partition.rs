//! How a full leaf or branch is cut in two.

use std::array::from_fn;

use super::blocks::{Bounds, Branch, FAN, LEAF, Leaf, lanes};
use super::planes::{Plane, Planes};

/// The fewest children that either part of a cut branch gets.
pub(super) const LEAST_PART: usize = 6;

/// Cuts a full leaf at the median of the axis that varies most under `metric`, and returns the lanes above the cut.
pub(super) fn cut_leaf<const D: usize>(leaf: &Leaf<D>, metric: &[f32; D]) -> (Plane, u32) {
    let spreads: [f32; D] = from_fn(|axis| spread(&leaf.keys[axis], metric[axis]));
    let axis = (0..D).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or(0);
    let (row, ids) = (&leaf.keys[axis], &leaf.ids);
    let (mut sorted, mut upper) = ([0.0; LEAF], 0);
    // Counting is faster than sorting at this size. Ties go by id, so runs of equal keys stay in order of id.
    for lane in 0..LEAF {
        let is_ahead = |other: usize| (row[other] < row[lane]) | ((row[other] == row[lane]) & (ids[other] < ids[lane]));
        let place = (0..LEAF).map(|other| u32::from(is_ahead(other))).sum::<u32>() as usize;
        sorted[place] = row[lane];
        upper |= u32::from(place >= LEAF / 2) << lane;
    }
    (Plane { axis: axis as u8, value: 0.5 * sorted[LEAF / 2 - 1] + 0.5 * sorted[LEAF / 2] }, upper)
}

/// The weighted sum of squares about the mean, summed four abreast so that it vectorises.
fn spread(row: &[f32; LEAF], weight: f32) -> f32 {
    let (mut sums, mut squares) = ([0.0; 4], [0.0; 4]);
    for chunk in row.as_chunks::<4>().0 {
        for lane in 0..4 {
            let offset = (chunk[lane] - row[0]) * weight;
            sums[lane] += offset;
            squares[lane] += offset * offset;
        }
    }
    let sum: f32 = sums.iter().sum();
    squares.iter().sum::<f32>() - sum * sum / LEAF as f32
}

/// Cuts a full branch along the highest plane that parts its children fairly, and returns the lanes above the cut.
///
/// Following the planes keeps the two parts from overlapping.
pub(super) fn cut_branch<const D: usize>(branch: &Branch<D>, planes: &Planes) -> u32 {
    let mut paths: [_; FAN] =
        from_fn(|lane| (planes.path_to(&branch.get(lane).centre()), branch.least_ids[lane], lane));
    paths.sort_unstable();
    let shared_depth = |cut: usize| (paths[cut - 1].0 ^ paths[cut].0).leading_zeros();
    let cut = (LEAST_PART..=FAN - LEAST_PART).min_by_key(|&cut| (shared_depth(cut), cut.abs_diff(FAN / 2)));
    paths[cut.unwrap_or(FAN / 2)..].iter().map(|&(_, _, lane)| 1 << lane).sum()
}

/// The lane of the child whose centre is nearest to that of `bounds`.
pub(super) fn nearest_child<const D: usize>(branch: &Branch<D>, bounds: &Bounds<D>, metric: &[f32; D]) -> usize {
    let mut distances = [0.0f32; FAN];
    for (axis, centre) in bounds.centre().into_iter().enumerate() {
        for (lane, distance) in distances.iter_mut().enumerate() {
            let gap = (0.5 * branch.low[axis][lane] + 0.5 * branch.high[axis][lane] - centre) * metric[axis];
            *distance += gap * gap;
        }
    }
    lanes(branch.used).min_by_key(|&lane| distances[lane].to_bits()).unwrap_or(0)
}
