//! How a full leaf or branch is cut in two.

use std::array::from_fn;

use super::bounds::{Bounds, LANES};
use super::branch::{Branch, FAN_OUT};
use super::leaves::{GROUPS, Group, LEAF};
use super::planes::{Plane, Planes};

/// The fewest keys that either part of a cut leaf gets.
pub(super) const MIN_LEAF_PART: usize = 14;
/// The fewest children that either part of a cut branch gets.
pub(super) const MIN_BRANCH_PART: usize = 8;

/// Cuts a full leaf near the mean of the axis that varies most under `metric`, and returns the positions above the cut.
///
/// The mean, unlike the median, sets stray keys apart from a crowd, which leaves the crowd a small box.
pub(super) fn leaf_split<const D: usize>(groups: &[&Group<D>; GROUPS], metric: &[f32; D]) -> (Plane, u64) {
    let moments: [_; D] = from_fn(|axis| moments(groups, axis, metric[axis]));
    let axis = (0..D).max_by(|&a, &b| moments[a].1.total_cmp(&moments[b].1)).unwrap_or(0);
    let entry = |at: usize| (groups[at / LANES].keys[axis][at % LANES], groups[at / LANES].ids[at % LANES]);
    let below_mean = (0..LEAF).filter(|&at| entry(at).0 < moments[axis].0).count();
    let cut = if below_mean == 0 { LEAF / 2 } else { below_mean.clamp(MIN_LEAF_PART, LEAF - MIN_LEAF_PART) };
    // Ties go by id, so runs of equal keys stay in order of id. Ids leave the lowest byte free for the position.
    let mut order: [u64; LEAF] =
        from_fn(|at| u64::from(sortable(entry(at).0)) << 32 | u64::from(entry(at).1) << 8 | at as u64);
    let (lower, &mut first, _) = order.select_nth_unstable(cut);
    let [last, first] = [lower.iter().copied().fold(0, u64::max), first].map(|packed| entry(packed as u8 as usize).0);
    let upper = order[cut..].iter().map(|&packed| 1 << packed as u8).sum();
    (Plane { axis: axis as u8, value: 0.5 * last + 0.5 * first }, upper)
}

/// Bits that sort as the number does.
fn sortable(value: f32) -> u32 {
    if value < 0.0 { !value.to_bits() } else { value.to_bits() | 1 << 31 }
}

/// The mean on an axis, and how far the keys lie from it in all, under `weight`.
fn moments<const D: usize>(groups: &[&Group<D>; GROUPS], axis: usize, weight: f32) -> (f32, f32) {
    let mean = total(groups, axis, |value| value) / LEAF as f32;
    (mean, total(groups, axis, |value| (value - mean).abs()) * weight)
}

/// Sums each lane apart, so that it vectorises.
fn total<const D: usize>(groups: &[&Group<D>; GROUPS], axis: usize, term: impl Fn(f32) -> f32) -> f32 {
    let add = |sums: [f32; LANES], group: &&Group<D>| from_fn(|lane| sums[lane] + term(group.keys[axis][lane]));
    groups.iter().fold([0.0; LANES], add).iter().sum()
}

/// Cuts a full branch along the highest plane that parts its children fairly, and returns the lanes above the cut.
///
/// Following the planes keeps the two parts from overlapping.
pub(super) fn branch_split<const D: usize>(branch: &Branch<D>, planes: &Planes) -> u32 {
    let mut paths: [_; FAN_OUT] = from_fn(|lane| {
        let bounds = branch.get(lane);
        (planes.path_to(&bounds.centre()), bounds.least_id, lane)
    });
    paths.sort_unstable();
    let shared_depth = |cut: usize| (paths[cut - 1].0 ^ paths[cut].0).leading_zeros();
    let fair = MIN_BRANCH_PART..=FAN_OUT - MIN_BRANCH_PART;
    let cut = fair.min_by_key(|&cut| (shared_depth(cut), cut.abs_diff(FAN_OUT / 2)));
    paths[cut.unwrap_or(FAN_OUT / 2)..].iter().map(|&(_, _, lane)| 1 << lane).sum()
}

/// The lane of the child whose centre is nearest to that of `bounds`.
pub(super) fn nearest_child<const D: usize>(branch: &Branch<D>, bounds: &Bounds<D>, metric: &[f32; D]) -> usize {
    let centre = bounds.centre();
    let distance = |lane: &usize| {
        let other = branch.get(*lane).centre();
        let gaps = (0..D).map(|axis| (other[axis] - centre[axis]) * metric[axis]);
        gaps.map(|gap| gap * gap).sum::<f32>().to_bits()
    };
    (0..branch.len).min_by_key(distance).unwrap_or(0)
}
