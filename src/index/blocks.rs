//! Leaves and branches, stored axis by axis so that one SIMD operation serves many entries.

use std::array::from_fn;

/// The lanes of a leaf, which is cut in two when they are all in use.
pub(super) const LEAF: usize = 32;
/// The lanes of a branch, likewise.
pub(super) const FAN: usize = 16;
/// No block.
pub(super) const NONE: u32 = u32::MAX;

/// A box around some keys, and a floor under their ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds<const D: usize> {
    pub low: [f32; D],
    pub high: [f32; D],
    /// Lets a search skip keys that could only tie, of which an idle player makes thousands.
    pub least_id: u32,
}

impl<const D: usize> Bounds<D> {
    pub fn centre(&self) -> [f32; D] {
        from_fn(|axis| 0.5 * self.low[axis] + 0.5 * self.high[axis])
    }
}

/// Keys and their ids. Unused lanes hold NaN, which no comparison selects.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Leaf<const D: usize> {
    pub keys: [[f32; LEAF]; D],
    pub ids: [u32; LEAF],
    /// A bit for each lane in use.
    pub used: u32,
    pub parent: u32,
    /// The leaf's place among the planes.
    pub cell: u32,
    /// Removals since the leaf's box was last tight.
    pub slack: u32,
}

impl<const D: usize> Leaf<D> {
    pub fn new(parent: u32) -> Self {
        Self { keys: [[f32::NAN; LEAF]; D], ids: [NONE; LEAF], used: 0, parent, cell: NONE, slack: 0 }
    }

    pub fn len(&self) -> usize {
        self.used.count_ones() as usize
    }

    pub fn key(&self, lane: usize) -> [f32; D] {
        from_fn(|axis| self.keys[axis][lane])
    }

    /// Stores a key in a free lane, and returns the lane.
    pub fn put(&mut self, id: u32, key: &[f32; D]) -> usize {
        let lane = self.used.trailing_ones() as usize;
        self.keys.iter_mut().zip(key).for_each(|(row, &value)| row[lane] = value);
        self.ids[lane] = id;
        self.used |= 1 << lane;
        lane
    }

    pub fn clear(&mut self, lane: usize) {
        self.keys.iter_mut().for_each(|row| row[lane] = f32::NAN);
        self.ids[lane] = NONE;
        self.used &= !(1 << lane);
    }

    pub fn bounds(&self) -> Bounds<D> {
        Bounds {
            low: from_fn(|axis| least(&self.keys[axis])),
            high: from_fn(|axis| greatest(&self.keys[axis])),
            least_id: self.ids.into_iter().fold(NONE, u32::min),
        }
    }
}

/// The bounds of up to [`FAN`] children, which are all leaves or all branches. Unused lanes hold NaN.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Branch<const D: usize> {
    pub low: [[f32; FAN]; D],
    pub high: [[f32; FAN]; D],
    pub least_ids: [u32; FAN],
    pub children: [u32; FAN],
    /// A bit for each lane in use.
    pub used: u32,
    pub parent: u32,
    /// 1 if the children are leaves, and one more at each level above.
    pub height: u32,
    /// Times that a child has shrunk since the branch's box was last tight.
    pub slack: u32,
}

impl<const D: usize> Branch<D> {
    pub fn new(parent: u32, height: u32) -> Self {
        let unused = [[f32::NAN; FAN]; D];
        Self {
            low: unused,
            high: unused,
            least_ids: [NONE; FAN],
            children: [NONE; FAN],
            used: 0,
            parent,
            height,
            slack: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.used.count_ones() as usize
    }

    pub fn lane_of(&self, child: u32) -> usize {
        (0..FAN).fold(0u32, |found, lane| found | u32::from(self.children[lane] == child) << lane).trailing_zeros()
            as usize
    }

    pub fn get(&self, lane: usize) -> Bounds<D> {
        Bounds {
            low: from_fn(|axis| self.low[axis][lane]),
            high: from_fn(|axis| self.high[axis][lane]),
            least_id: self.least_ids[lane],
        }
    }

    pub fn set(&mut self, lane: usize, bounds: &Bounds<D>) {
        for axis in 0..D {
            self.low[axis][lane] = bounds.low[axis];
            self.high[axis][lane] = bounds.high[axis];
        }
        self.least_ids[lane] = bounds.least_id;
    }

    /// Grows a child's bounds to hold one more key, and says whether they had to.
    #[inline(always)]
    pub fn widen(&mut self, lane: usize, id: u32, key: &[f32; D]) -> bool {
        let mut grew = id < self.least_ids[lane];
        for (axis, &value) in key.iter().enumerate() {
            grew |= (value < self.low[axis][lane]) | (value > self.high[axis][lane]);
            self.low[axis][lane] = lesser(self.low[axis][lane], value);
            self.high[axis][lane] = greater(self.high[axis][lane], value);
        }
        self.least_ids[lane] = self.least_ids[lane].min(id);
        grew
    }

    pub fn put(&mut self, child: u32, bounds: &Bounds<D>) {
        let lane = self.used.trailing_ones() as usize;
        self.set(lane, bounds);
        self.children[lane] = child;
        self.used |= 1 << lane;
    }

    pub fn clear(&mut self, lane: usize) {
        self.set(lane, &Bounds { low: [f32::NAN; D], high: [f32::NAN; D], least_id: NONE });
        self.children[lane] = NONE;
        self.used &= !(1 << lane);
    }

    pub fn bounds(&self) -> Bounds<D> {
        Bounds {
            low: from_fn(|axis| least(&self.low[axis])),
            high: from_fn(|axis| greatest(&self.high[axis])),
            least_id: self.least_ids.into_iter().fold(NONE, u32::min),
        }
    }
}

/// The set bits of `mask`, lowest first.
#[inline(always)]
pub(super) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Ignores a NaN `value`, in one instruction where `f32::min` takes three.
#[inline(always)]
fn lesser(kept: f32, value: f32) -> f32 {
    if value < kept { value } else { kept }
}

#[inline(always)]
fn greater(kept: f32, value: f32) -> f32 {
    if value > kept { value } else { kept }
}

fn least(row: &[f32]) -> f32 {
    reduce(row, f32::INFINITY, lesser)
}

fn greatest(row: &[f32]) -> f32 {
    reduce(row, f32::NEG_INFINITY, greater)
}

/// Folds four lanes abreast, which every target can vectorise.
#[inline(always)]
fn reduce(row: &[f32], start: f32, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let fold = |kept: [f32; 4], chunk: &[f32; 4]| from_fn(|lane| pick(kept[lane], chunk[lane]));
    let [a, b, c, d] = row.as_chunks().0.iter().fold([start; 4], fold);
    pick(pick(a, c), pick(b, d))
}
