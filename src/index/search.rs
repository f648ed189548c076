//! Exact search: depth first, into the nearest box first.

use fearless_simd::prelude::*;

use super::Neighbour;
use super::bounds::{LANES, NONE};
use super::branch::{Branch, FAN_OUT};
use super::distance::{Query, UNROLL};
use super::frontier::{Frontier, LaneSet};
use super::leaves::{GROUPS, Group};
use super::ranking::{Rank, Ranking};
use super::simd::prefetch;
use super::tree::Tree;

/// A branch's leaves are scanned in rounds, each out to this share of the bound: nearly as good as sorting, and cheaper.
const ROUNDS: [f32; 2] = [0.4, 1.0];
/// After a scan, this many waiting keys are worth ranking for the sake of a tighter bound.
const WORTH_RANKING: usize = 12;

/// Fills `out`, which holds 1 to [`super::ranking::BATCH`], with the nearest keys that rank behind `after`, and counts them.
#[inline(always)]
pub(super) fn run<S: Simd, const D: usize>(
    simd: S,
    tree: &Tree<D>,
    query: Query<D>,
    after: Rank,
    out: &mut [Neighbour],
) -> usize {
    let mut search =
        Search { simd, tree, query, best: Ranking::new(out.len(), after), visited_first: NONE, list: [0; _] };
    let root = &tree.branches[tree.root];
    // In a tall tree several boxes may hold the query, and the planes know better where its neighbours are.
    if root.height > 2 {
        search.visited_first = tree.leaves[tree.planes.leaf_at(&query.point)].parent;
        search.visit(&tree.branches[search.visited_first]);
    }
    search.visit(root);
    search.best.write(simd, out)
}

struct Search<'t, S, const D: usize> {
    simd: S,
    tree: &'t Tree<D>,
    query: Query<D>,
    best: Ranking,
    /// A branch that was visited out of turn.
    visited_first: u32,
    /// The groups that are being scanned.
    list: [u32; FAN_OUT * GROUPS + 2 * UNROLL],
}

impl<'t, S: Simd, const D: usize> Search<'t, S, D> {
    /// Ranks every key under `branch` that could be a neighbour.
    #[inline(never)]
    fn visit(&mut self, branch: &Branch<D>) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                prefetch(self.simd.level(), &branch.children[0]);
                prefetch(self.simd.level(), &branch.children[FAN_OUT / 2]);
                let mut frontier = Frontier::new(self.simd, branch, &self.query);
                if branch.height == 1 {
                    self.visit_leaves(branch, frontier);
                } else {
                    while let Some(lane) = frontier.take_nearest(self.best.worst) {
                        if branch.children[lane] != self.visited_first {
                            self.visit(&self.tree.branches[branch.children[lane]]);
                        }
                    }
                }
            },
        );
    }

    /// The same for a branch of leaves, which are scanned several at a time.
    #[inline(always)]
    fn visit_leaves(&mut self, branch: &Branch<D>, mut frontier: Frontier<S>) {
        let mut round = 0;
        while round < ROUNDS.len() {
            // Without a bound, or among duplicates, rounds would rule nothing out.
            let lanes = if self.best.ends_in_tie() {
                let nearest = frontier.take_nearest_two(self.best.worst);
                if nearest.is_empty() {
                    return;
                }
                nearest
            } else {
                round += 1;
                frontier.take_within(ROUNDS[round - 1] * self.best.worst.distance_squared)
            };
            if !lanes.is_empty() {
                self.scan(branch, lanes);
            }
        }
    }

    /// Ranks the keys of the leaves in these `lanes`.
    #[inline(always)]
    fn scan(&mut self, branch: &Branch<D>, lanes: LaneSet) {
        let (simd, mut len) = (self.simd, 0);
        for lane in lanes {
            let leaf = &self.tree.leaves[branch.children[lane]];
            self.list[len..][..GROUPS].copy_from_slice(&leaf.groups);
            len += leaf.len.div_ceil(LANES);
        }
        self.list[len..][..2 * UNROLL].fill(NONE);
        let mut next = self.listed(0);
        for start in (0..len).step_by(UNROLL) {
            let groups = std::mem::replace(&mut next, self.listed(start + UNROLL));
            let distances = self.query.measure_keys(simd, groups, next);
            self.best.offer(simd, distances, groups.map(|group| &group.ids));
        }
        self.best.flush(simd, WORTH_RANKING);
    }

    /// The groups at [`UNROLL`] positions from `start` in the list.
    #[inline(always)]
    fn listed(&self, start: usize) -> [&'t Group<D>; UNROLL] {
        let (leaves, list) = (&self.tree.leaves, &self.list[start..][..UNROLL]);
        [leaves.group(list[0]), leaves.group(list[1]), leaves.group(list[2]), leaves.group(list[3])]
    }
}
