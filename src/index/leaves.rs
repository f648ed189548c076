//! Where the keys are kept.

use std::array::from_fn;
use std::ops::{Index, IndexMut};

use super::bounds::{Bounds, LANES, NONE, Row, greatest, least};
use super::pool::Pool;

/// The positions in a leaf, which is cut in two when they are all in use.
pub(super) const LEAF: usize = 64;
pub(super) const GROUPS: usize = LEAF / LANES;

/// Keys and their ids, side by side.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Group<const D: usize> {
    pub keys: [Row; D],
    pub ids: [u32; LANES],
}

impl<const D: usize> Group<D> {
    pub const EMPTY: Self = Self { keys: [[f32::NAN; LANES]; D], ids: [NONE; LANES] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (u32, [f32; D]) {
        (self.ids[lane], from_fn(|axis| self.keys[axis][lane]))
    }

    #[inline]
    fn set(&mut self, lane: usize, id: u32, key: &[f32; D]) {
        self.keys.iter_mut().zip(key).for_each(|(row, &value)| row[lane] = value);
        self.ids[lane] = id;
    }
}

/// A few dozen keys that lie near one another.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    /// The keys fill these from the first, so that a search reads few empty lanes. The rest are [`NONE`].
    pub groups: [u32; GROUPS],
    pub len: usize,
    pub parent: u32,
    /// The leaf's place among the planes.
    pub cell: u32,
    /// Removals since the leaf's box was last tight.
    pub shrinks: u32,
}

/// Where a key is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    pub leaf: u32,
    position: usize,
}

/// Every leaf, and the keys in them.
#[derive(Clone, Debug)]
pub(super) struct Leaves<const D: usize> {
    leaves: Pool<Leaf>,
    groups: Pool<Group<D>>,
    /// For each id, its leaf times [`LEAF`] plus its position.
    locations: Vec<u32>,
}

impl<const D: usize> Leaves<D> {
    pub fn new(max_leaves: usize, capacity: usize) -> Self {
        let groups = Pool::new(capacity / LANES + max_leaves);
        Self { leaves: Pool::new(max_leaves), groups, locations: vec![NONE; capacity] }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.leaves.clone_from(&source.leaves);
        self.groups.clone_from(&source.groups);
        self.locations.clone_from(&source.locations);
    }

    /// Ids must be below this.
    pub fn capacity(&self) -> usize {
        self.locations.len()
    }

    /// Makes an empty leaf.
    pub fn add(&mut self, parent: u32) -> u32 {
        self.leaves.add(Leaf { groups: [NONE; GROUPS], len: 0, parent, cell: NONE, shrinks: 0 })
    }

    /// Gives up a leaf that is empty.
    pub fn release(&mut self, leaf: u32) {
        self.leaves.release(leaf);
    }

    /// A group by its number. [`NONE`] is an empty one.
    #[inline(always)]
    pub fn group(&self, group: u32) -> &Group<D> {
        self.groups.get(group).unwrap_or(&Group::EMPTY)
    }

    /// A leaf's groups, and then empty ones.
    pub fn groups(&self, leaf: u32) -> [&Group<D>; GROUPS] {
        self[leaf].groups.map(|group| self.group(group))
    }

    pub fn location_of(&self, id: u32) -> Option<Location> {
        let location = *self.locations.get(id as usize).filter(|&&location| location != NONE)?;
        Some(Location { leaf: location / LEAF as u32, position: location as usize % LEAF })
    }

    /// The id and the key at a location.
    #[inline(always)]
    pub fn get(&self, Location { leaf, position }: Location) -> (u32, [f32; D]) {
        self.groups[self[leaf].groups[position / LANES]].get(position % LANES)
    }

    #[inline]
    fn set(&mut self, Location { leaf, position }: Location, id: u32, key: &[f32; D]) {
        self.groups[self.leaves[leaf].groups[position / LANES]].set(position % LANES, id, key);
        self.locations[id as usize] = leaf * LEAF as u32 + position as u32;
    }

    /// Adds a key to a leaf that has room.
    #[inline]
    pub fn push(&mut self, leaf: u32, id: u32, key: &[f32; D]) {
        let position = self[leaf].len;
        if position.is_multiple_of(LANES) {
            self.leaves[leaf].groups[position / LANES] = self.groups.add(Group::EMPTY);
        }
        self[leaf].len += 1;
        self.set(Location { leaf, position }, id, key);
    }

    /// Removes the key under `id` from its `location`, and fills the gap with the last of that leaf.
    pub fn swap_remove(&mut self, id: u32, location: Location) {
        let leaf = &mut self.leaves[location.leaf];
        leaf.len -= 1;
        let (last, lane) = (leaf.len / LANES, leaf.len % LANES);
        let group = leaf.groups[last];
        let (moved, key) = self.groups[group].get(lane);
        self.set(location, moved, &key);
        self.locations[id as usize] = NONE;
        self.groups[group].set(lane, NONE, &[f32::NAN; D]);
        if lane == 0 {
            self[location.leaf].groups[last] = NONE;
            self.groups.release(group);
        }
    }

    /// Empties a leaf, and returns its ids and keys in order of position. They must all be pushed again.
    pub fn drain(&mut self, leaf: u32) -> impl Iterator<Item = (u32, [f32; D])> + use<D> {
        let (copies, len) = (self.groups(leaf).map(|group| *group), std::mem::take(&mut self[leaf].len));
        for group in &mut self.leaves[leaf].groups[..len.div_ceil(LANES)] {
            self.groups.release(std::mem::replace(group, NONE));
        }
        (0..len).map(move |position| copies[position / LANES].get(position % LANES))
    }

    pub fn bounds(&self, leaf: u32) -> Bounds<D> {
        let groups = &self.groups(leaf)[..self[leaf].len.div_ceil(LANES)];
        let rows = |axis: usize| groups.iter().map(move |group| group.keys[axis]);
        Bounds {
            low: from_fn(|axis| least(rows(axis))),
            high: from_fn(|axis| greatest(rows(axis))),
            least_id: groups.iter().flat_map(|group| group.ids).fold(NONE, u32::min),
        }
    }
}

impl<const D: usize> Index<u32> for Leaves<D> {
    type Output = Leaf;

    #[inline(always)]
    fn index(&self, leaf: u32) -> &Leaf {
        &self.leaves[leaf]
    }
}

impl<const D: usize> IndexMut<u32> for Leaves<D> {
    #[inline(always)]
    fn index_mut(&mut self, leaf: u32) -> &mut Leaf {
        &mut self.leaves[leaf]
    }
}
