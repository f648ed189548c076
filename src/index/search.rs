//! Exact search: bound the answer from the query's own cell, list the leaves within the bound, scan the nearest first.
//!
//! Each step works on a batch and does not branch on distances, so that the processor can run ahead.

use fearless_simd::{prelude::*, u32x16};

use super::Neighbour;
use super::blocks::{Branch, FAN, LEAF, NONE};
use super::distance::Query;
use super::ranking::{Hits, Rank, Ranking};
use super::shortlist::{self, STEP, Shortlist, append, could_beat, load};
use super::tree::{MAX_HEIGHT, Tree};

/// The most leaves scanned before the bound is tightened.
const BATCH: usize = 8;
/// The leaves that give the first bound. They are scanned in pairs, as any two hold enough keys for most queries.
const SEEDS: usize = 4;
/// Listed leaves are scanned in rounds, each out to this share of the bound: nearly as good as sorting, and cheaper.
const ROUNDS: [f32; 3] = [0.2, 0.5, 1.0];

/// The branches that are still to be opened.
struct Stack {
    branches: [u32; MAX_HEIGHT * FAN],
    len: usize,
}

/// Fills `out`, which holds 1 to [`super::ranking::MOST`], with the nearest keys that rank behind `after`, and counts them.
#[inline(always)]
pub(super) fn run<S: Simd, const D: usize>(
    simd: S,
    tree: &Tree<D>,
    query: Query<D>,
    after: Rank,
    out: &mut [Neighbour],
) -> usize {
    let mut best = Ranking::new(out.len(), after);
    let mut hits = [Hits { distances: [0.0; LEAF], ids: &[0; LEAF], lanes: 0 }; BATCH];
    let mut list = Shortlist::new();
    let mut search = Search { simd, tree, query, best: &mut best, hits: &mut hits, list: &mut list };
    let home = tree.leaves[tree.planes.leaf_at(query.point)].parent;
    search.seed(&tree.branches[home]);
    let mut stack = Stack { branches: [0; _], len: 1 };
    stack.branches[0] = tree.root;
    while stack.len > 0 {
        search.list_leaves(&mut stack, home);
        search.scan_list();
    }
    best.write(out)
}

struct Search<'s, 't, S, const D: usize> {
    simd: S,
    tree: &'t Tree<D>,
    query: Query<'s, D>,
    best: &'s mut Ranking,
    hits: &'s mut [Hits<'t>; BATCH],
    list: &'s mut Shortlist,
}

impl<S: Simd, const D: usize> Search<'_, '_, S, D> {
    /// Scans the nearest leaves of `home`, and lists the others.
    #[inline(always)]
    fn seed(&mut self, home: &Branch<D>) {
        let simd = self.simd;
        let mut distances = self.query.measure_boxes(simd, home, &self.tree.branches[self.tree.root]);
        let none = u32x16::splat(simd, NONE);
        // With the lane in the lowest bits, the least value also says where it is.
        let mut order =
            (distances & !(FAN as u32 - 1)) | u32x16::load_array(simd, std::array::from_fn(|lane| lane as u32));
        let seeds = &mut [0; SEEDS][..SEEDS.min(home.len())];
        for seed in &mut *seeds {
            let nearest = order.reduce_min();
            let taken = order.simd_eq(nearest);
            (order, distances) = (taken.select(none, order), taken.select(none, distances));
            *seed = home.children[nearest as usize % FAN];
        }
        for pair in seeds.chunks(2) {
            self.scan(pair);
        }
        self.list.add(simd, home, &distances.to_array(), self.best.worst().neighbour());
    }

    /// Opens branches, but for `home`, until none is left or the list is full.
    #[inline(always)]
    fn list_leaves(&mut self, stack: &mut Stack, home: u32) {
        let (simd, branches) = (self.simd, &self.tree.branches);
        let worst = self.best.worst().neighbour();
        while stack.len > 0 && self.list.has_room() {
            stack.len -= 1;
            let (at, next) = (stack.branches[stack.len], stack.branches[stack.len.saturating_sub(1)]);
            if at == home {
                continue;
            }
            let branch = &branches[at];
            let distances = self.query.measure_boxes(simd, branch, &branches[next]).to_array();
            if branch.height == 1 {
                self.list.add(simd, branch, &distances, worst);
                continue;
            }
            let first = stack.len;
            for start in (0..FAN).step_by(STEP) {
                let keep = could_beat(load(simd, &distances, start), load(simd, &branch.least_ids, start), worst);
                stack.len += append(&mut stack.branches[stack.len..], load(simd, &branch.children, start), keep);
            }
            // Many equal keys would fill the list again and again, unless the lowest ids came first.
            if self.best.ends_in_tie() {
                order_children(&mut stack.branches[first..stack.len], distances, &branch.least_ids, &branch.children);
            }
        }
    }

    #[inline(always)]
    fn scan_list(&mut self) {
        let mut chosen = [0; shortlist::ROOM + STEP];
        for share in ROUNDS {
            let entries =
                self.list.within(self.simd, share * self.best.worst().neighbour().distance_squared, &mut chosen);
            // Among equal keys the rounds bring no order, and the lowest ids would rule out all the rest.
            if entries.len() > BATCH && self.best.ends_in_tie() {
                order_entries(entries, self.list);
            }
            for entries in entries.chunks(BATCH) {
                let (mut batch, mut count, worst) = ([0; BATCH], 0, self.best.worst());
                for &entry in entries {
                    let promising = self.list.rank(entry) < worst;
                    batch[count % BATCH] = self.list.take(entry);
                    count += usize::from(promising);
                }
                self.scan(&batch[..count]);
            }
        }
        self.list.clear();
    }

    /// Ranks the keys of at most [`BATCH`] leaves.
    #[inline(always)]
    fn scan(&mut self, batch: &[u32]) {
        let (bound, mut count) = (self.best.worst().neighbour().distance_squared, 0);
        for (place, &leaf) in batch.iter().enumerate() {
            let (leaves, next) = (&self.tree.leaves, batch[(place + 1).min(batch.len() - 1)]);
            let hits = &mut self.hits[count % BATCH];
            self.query.measure_keys(self.simd, &leaves[leaf], &leaves[next], bound, hits);
            count += usize::from(hits.lanes != 0);
        }
        if count > 0 {
            self.best.offer(self.simd, &self.hits[..count]);
        }
    }
}

/// Reorders `pushed`, which holds the best few of `children`, so that the very best is on top.
fn order_children(pushed: &mut [u32], distances: [u32; FAN], least_ids: &[u32; FAN], children: &[u32; FAN]) {
    let mut all: [_; FAN] = std::array::from_fn(|lane| (distances[lane], least_ids[lane], children[lane]));
    all.sort_unstable();
    pushed.iter_mut().rev().zip(all).for_each(|(slot, (_, _, child))| *slot = child);
}

fn order_entries(entries: &mut [u32], list: &Shortlist) {
    entries.sort_unstable_by_key(|&entry| list.rank(entry));
}
