//! Leaves under a balanced tree of boxes, and how it stays in shape as keys come and go.
//!
//! The planes choose a key's leaf. The boxes say where keys really are: each holds every box and key below it.

use super::bounds::{Bounds, NONE};
use super::branch::{Branch, FAN_OUT};
use super::leaves::{LEAF, Leaves, Location};
use super::partition::{MIN_BRANCH_PART, MIN_LEAF_PART, branch_split, leaf_split, nearest_child};
use super::planes::Planes;
use super::pool::Pool;

/// A leaf with fewer keys is removed, and its keys inserted again. This bounds the memory, and drops stale planes.
pub(super) const MIN_KEYS: usize = MIN_LEAF_PART - 2;
/// Likewise for a branch.
const MIN_CHILDREN: usize = MIN_BRANCH_PART - 1;
/// A box is tightened once it has had this many chances to shrink.
const TIGHTEN_EVERY: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Tree<const D: usize> {
    pub leaves: Leaves<D>,
    pub branches: Pool<Branch<D>>,
    pub root: u32,
    pub planes: Planes,
    pub metric: [f32; D],
}

impl<const D: usize> Tree<D> {
    pub fn new(capacity: usize) -> Self {
        let max_leaves = capacity / MIN_KEYS + 1;
        let mut leaves = Leaves::new(max_leaves, capacity);
        let mut branches = Pool::new(max_leaves / (MIN_CHILDREN - 1) + 2);
        let root = branches.add(Branch::new(NONE, 1));
        let leaf = leaves.add(root);
        branches[root].push(leaf, &leaves.bounds(leaf));
        let planes = Planes::new(max_leaves, leaf);
        leaves[leaf].cell = planes.root();
        Self { leaves, branches, root, planes, metric: [1.0; D] }
    }

    /// Allocates only if `source` has the larger capacity.
    pub fn copy_from(&mut self, source: &Self) {
        self.leaves.copy_from(&source.leaves);
        self.branches.clone_from(&source.branches);
        self.planes.copy_from(&source.planes);
        (self.root, self.metric) = (source.root, source.metric);
    }

    pub fn insert(&mut self, id: u32, key: &[f32; D]) {
        let leaf = self.planes.leaf_at(key);
        self.leaves.push(leaf, id, key);
        let (mut child, mut parent) = (leaf, self.leaves[leaf].parent);
        while parent != NONE {
            let branch = &mut self.branches[parent];
            if !branch.widen(branch.lane_of(child), id, key) {
                break;
            }
            (child, parent) = (parent, branch.parent);
        }
        if self.leaves[leaf].len == LEAF {
            self.split_leaf(leaf);
        }
    }

    fn put_child(&mut self, parent: u32, child: u32, bounds: &Bounds<D>) {
        self.branches[parent].push(child, bounds);
        if self.branches[parent].height == 1 {
            self.leaves[child].parent = parent
        } else {
            self.branches[child].parent = parent
        }
    }

    #[cold]
    fn split_leaf(&mut self, leaf: u32) {
        let (block, (plane, upper)) = (self.leaves[leaf], leaf_split(&self.leaves.groups(leaf), &self.metric));
        let sibling = self.leaves.add(block.parent);
        self.leaves[sibling].cell = self.planes.split(block.cell, plane, sibling);
        for (at, (id, key)) in self.leaves.drain(leaf).enumerate() {
            self.leaves.push([leaf, sibling][(upper >> at & 1) as usize], id, &key);
        }
        self.set_bounds(block.parent, leaf, &self.leaves.bounds(leaf));
        self.add_child(block.parent, sibling, &self.leaves.bounds(sibling));
    }

    fn set_bounds(&mut self, parent: u32, child: u32, bounds: &Bounds<D>) {
        let parent = &mut self.branches[parent];
        parent.set(parent.lane_of(child), child, bounds);
    }

    /// Adds a child that the boxes above `branch` already hold.
    fn add_child(&mut self, branch: u32, child: u32, bounds: &Bounds<D>) {
        self.put_child(branch, child, bounds);
        if self.branches[branch].len == FAN_OUT {
            self.split_branch(branch);
        }
    }

    #[cold]
    fn split_branch(&mut self, branch: u32) {
        let height = self.branches[branch].height;
        if branch == self.root {
            self.root = self.branches.add(Branch::new(NONE, height + 1));
            self.put_child(self.root, branch, &self.branches[branch].bounds());
        }
        let full = &self.branches[branch];
        let (parent, upper) = (full.parent, branch_split(full, &self.planes));
        let sibling = self.branches.add(Branch::new(parent, height));
        for lane in (0..FAN_OUT).rev().filter(|lane| upper >> lane & 1 == 1) {
            self.put_child(sibling, self.branches[branch].children[lane], &self.branches[branch].get(lane));
            self.branches[branch].swap_remove(lane);
        }
        self.set_bounds(parent, branch, &self.branches[branch].bounds());
        self.add_child(parent, sibling, &self.branches[sibling].bounds());
    }

    /// Removes the key under `id` from its `location`.
    pub fn remove(&mut self, id: u32, location: Location) {
        self.leaves.swap_remove(id, location);
        let leaf = location.leaf;
        let block = &mut self.leaves[leaf];
        block.shrinks = (block.shrinks + 1) % TIGHTEN_EVERY;
        let parent = block.parent;
        if block.len < MIN_KEYS && self.branches[parent].len > 1 {
            self.reinsert_keys(leaf);
        } else if block.shrinks == 0 {
            self.set_bounds(parent, leaf, &self.leaves.bounds(leaf));
            self.tighten(parent);
        }
    }

    /// Gives the keys of a leaf, which is not the only one, to other leaves.
    #[cold]
    fn reinsert_keys(&mut self, leaf: u32) {
        let (block, orphans) = (self.leaves[leaf], self.leaves.drain(leaf));
        self.planes.remove(block.cell);
        self.leaves.release(leaf);
        self.drop_child(block.parent, leaf);
        orphans.for_each(|(id, key)| self.insert(id, &key));
    }

    /// Notes that a child of `branch` has shrunk or gone.
    fn tighten(&mut self, mut branch: u32) {
        while branch != self.root {
            let block = &mut self.branches[branch];
            block.shrinks = (block.shrinks + 1) % TIGHTEN_EVERY;
            if block.shrinks > 0 {
                return;
            }
            let (parent, bounds) = (block.parent, block.bounds());
            self.set_bounds(parent, branch, &bounds);
            branch = parent;
        }
    }

    fn drop_child(&mut self, branch: u32, child: u32) {
        let block = &mut self.branches[branch];
        block.swap_remove(block.lane_of(child));
        if branch == self.root {
            if block.len == 1 && block.height > 1 {
                self.root = block.children[0];
                self.branches[self.root].parent = NONE;
                self.branches.release(branch);
            }
        } else if block.len < MIN_CHILDREN {
            let orphans = block.clone();
            self.branches.release(branch);
            self.drop_child(orphans.parent, branch);
            for lane in 0..orphans.len {
                self.insert_subtree(orphans.height, orphans.children[lane], &orphans.get(lane));
            }
        } else {
            self.tighten(branch);
        }
    }

    /// Hangs `child` from the nearest branch of this `height`.
    fn insert_subtree(&mut self, height: u32, child: u32, bounds: &Bounds<D>) {
        let mut at = self.root;
        while self.branches[at].height > height {
            let branch = &mut self.branches[at];
            let lane = nearest_child(branch, bounds, &self.metric);
            branch.widen(lane, bounds.least_id, &bounds.low);
            branch.widen(lane, bounds.least_id, &bounds.high);
            at = branch.children[lane];
        }
        self.add_child(at, child, bounds);
    }
}
