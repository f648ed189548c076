//! Leaves under a balanced tree of boxes, and how it stays in shape as keys come and go.
//!
//! The planes choose a key's leaf. The boxes say where keys really are: each holds every box and key below it.

use super::blocks::{Bounds, Branch, FAN, LEAF, Leaf, NONE, lanes};
use super::partition::{LEAST_PART, cut_branch, cut_leaf, nearest_child};
use super::planes::Planes;
use super::pool::Pool;

/// A leaf with fewer keys is dissolved. This bounds the memory, and heals the partition where play has moved on.
const LEAST_KEYS: usize = 12;
/// Likewise for a branch.
const LEAST_CHILDREN: usize = LEAST_PART - 1;
/// A box is tightened once it has had this many chances to shrink.
const MOST_SLACK: u32 = 4;
/// No tree of the largest capacity is this tall.
pub(super) const MAX_HEIGHT: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Tree<const D: usize> {
    pub leaves: Pool<Leaf<D>>,
    pub branches: Pool<Branch<D>>,
    pub root: u32,
    pub planes: Planes,
    /// For each id, its leaf times [`LEAF`] plus its lane.
    homes: Vec<u32>,
    pub metric: [f32; D],
}

impl<const D: usize> Tree<D> {
    pub fn new(capacity: usize) -> Self {
        let most_leaves = capacity / LEAST_KEYS + 1;
        let mut leaves = Pool::new(most_leaves);
        let mut branches = Pool::new(most_leaves / (LEAST_CHILDREN - 1) + 2);
        let root = branches.add(Branch::new(NONE, 1));
        let leaf = leaves.add(Leaf::new(root));
        branches[root].put(leaf, &leaves[leaf].bounds());
        let planes = Planes::new(most_leaves, leaf);
        leaves[leaf].cell = planes.root();
        Self { leaves, branches, root, planes, homes: vec![NONE; capacity], metric: [1.0; D] }
    }

    /// Allocates only if `source` has the larger capacity.
    pub fn copy_from(&mut self, source: &Self) {
        self.leaves.clone_from(&source.leaves);
        self.branches.clone_from(&source.branches);
        self.planes.copy_from(&source.planes);
        self.homes.clone_from(&source.homes);
        (self.root, self.metric) = (source.root, source.metric);
    }

    pub fn capacity(&self) -> usize {
        self.homes.len()
    }

    /// The leaf and lane that hold `id`.
    pub fn home(&self, id: u32) -> Option<(u32, usize)> {
        self.homes
            .get(id as usize)
            .filter(|&&home| home != NONE)
            .map(|&home| (home / LEAF as u32, home as usize % LEAF))
    }

    pub fn insert(&mut self, id: u32, key: &[f32; D]) {
        let leaf = self.planes.leaf_at(key);
        let (mut child, mut parent) = (leaf, self.leaves[leaf].parent);
        while parent != NONE {
            let branch = &mut self.branches[parent];
            if !branch.widen(branch.lane_of(child), id, key) {
                break;
            }
            (child, parent) = (parent, branch.parent);
        }
        self.put_key(leaf, id, key);
        if self.leaves[leaf].len() == LEAF {
            self.split_leaf(leaf);
        }
    }

    fn put_key(&mut self, leaf: u32, id: u32, key: &[f32; D]) {
        self.homes[id as usize] = leaf * LEAF as u32 + self.leaves[leaf].put(id, key) as u32;
    }

    fn put_child(&mut self, parent: u32, child: u32, bounds: &Bounds<D>) {
        self.branches[parent].put(child, bounds);
        if self.branches[parent].height == 1 {
            self.leaves[child].parent = parent
        } else {
            self.branches[child].parent = parent
        }
    }

    fn split_leaf(&mut self, leaf: u32) {
        let full = &self.leaves[leaf];
        let (parent, (plane, upper)) = (full.parent, cut_leaf(full, &self.metric));
        let twin = self.leaves.add(Leaf::new(parent));
        self.leaves[twin].cell = self.planes.split(self.leaves[leaf].cell, plane, twin);
        for lane in lanes(upper) {
            let (id, key) = (self.leaves[leaf].ids[lane], self.leaves[leaf].key(lane));
            self.leaves[leaf].clear(lane);
            self.put_key(twin, id, &key);
        }
        self.set_bounds(parent, leaf, &self.leaves[leaf].bounds());
        self.adopt(parent, twin, &self.leaves[twin].bounds());
    }

    fn set_bounds(&mut self, parent: u32, child: u32, bounds: &Bounds<D>) {
        let parent = &mut self.branches[parent];
        parent.set(parent.lane_of(child), bounds);
    }

    /// Adds a child that the boxes above `branch` already hold.
    fn adopt(&mut self, branch: u32, child: u32, bounds: &Bounds<D>) {
        self.put_child(branch, child, bounds);
        if self.branches[branch].len() == FAN {
            self.split_branch(branch);
        }
    }

    fn split_branch(&mut self, branch: u32) {
        let height = self.branches[branch].height;
        if branch == self.root {
            self.root = self.branches.add(Branch::new(NONE, height + 1));
            self.put_child(self.root, branch, &self.branches[branch].bounds());
        }
        let full = &self.branches[branch];
        let (parent, upper) = (full.parent, cut_branch(full, &self.planes));
        let twin = self.branches.add(Branch::new(parent, height));
        for lane in lanes(upper) {
            let (child, bounds) = self.take_child(branch, lane);
            self.put_child(twin, child, &bounds);
        }
        self.set_bounds(parent, branch, &self.branches[branch].bounds());
        self.adopt(parent, twin, &self.branches[twin].bounds());
    }

    fn take_child(&mut self, branch: u32, lane: usize) -> (u32, Bounds<D>) {
        let branch = &mut self.branches[branch];
        let taken = (branch.children[lane], branch.get(lane));
        branch.clear(lane);
        taken
    }

    pub fn remove(&mut self, leaf: u32, lane: usize) {
        let block = &mut self.leaves[leaf];
        self.homes[block.ids[lane] as usize] = NONE;
        block.clear(lane);
        block.slack += 1;
        let parent = block.parent;
        if block.len() < LEAST_KEYS && self.branches[parent].len() > 1 {
            let orphans = block.clone();
            self.planes.remove(orphans.cell);
            self.leaves.release(leaf);
            self.drop_child(parent, leaf);
            for lane in lanes(orphans.used) {
                self.insert(orphans.ids[lane], &orphans.key(lane));
            }
        } else if block.slack >= MOST_SLACK {
            block.slack = 0;
            let bounds = block.bounds();
            self.set_bounds(parent, leaf, &bounds);
            self.tighten(parent);
        }
    }

    /// Notes that a child of `branch` has shrunk or gone.
    fn tighten(&mut self, mut branch: u32) {
        while branch != self.root {
            let block = &mut self.branches[branch];
            block.slack = (block.slack + 1) % MOST_SLACK;
            if block.slack > 0 {
                return;
            }
            let (parent, bounds) = (block.parent, block.bounds());
            self.set_bounds(parent, branch, &bounds);
            branch = parent;
        }
    }

    fn drop_child(&mut self, branch: u32, child: u32) {
        let block = &mut self.branches[branch];
        block.clear(block.lane_of(child));
        if branch == self.root {
            if block.len() == 1 && block.height > 1 {
                self.root = block.children[block.used.trailing_zeros() as usize];
                self.branches[self.root].parent = NONE;
                self.branches.release(branch);
            }
        } else if block.len() < LEAST_CHILDREN {
            let orphans = block.clone();
            self.branches.release(branch);
            self.drop_child(orphans.parent, branch);
            for lane in lanes(orphans.used) {
                self.graft(orphans.height, orphans.children[lane], &orphans.get(lane));
            }
        } else {
            self.tighten(branch);
        }
    }

    /// Hangs `child` from the nearest branch of this `height`.
    fn graft(&mut self, height: u32, child: u32, bounds: &Bounds<D>) {
        let mut at = self.root;
        while self.branches[at].height > height {
            let branch = &mut self.branches[at];
            let lane = nearest_child(branch, bounds, &self.metric);
            branch.widen(lane, bounds.least_id, &bounds.low);
            branch.widen(lane, bounds.least_id, &bounds.high);
            at = branch.children[lane];
        }
        self.adopt(at, child, bounds);
    }
}
