//! A node in the tree of boxes.

use std::array::from_fn;

use super::bounds::{Bounds, LANES, NONE, Row, greater, greatest, least, lesser};

/// The lanes of a branch, which is cut in two when they are all in use.
pub(super) const FAN_OUT: usize = 32;

/// The boxes of [`LANES`] children: the low and the high side on each axis.
pub(super) type Boxes<const D: usize> = [[Row; 2]; D];

/// The bounds of up to [`FAN_OUT`] children, which are all leaves or all branches.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Branch<const D: usize> {
    pub children: [u32; FAN_OUT],
    pub least_ids: [u32; FAN_OUT],
    boxes: [Boxes<D>; FAN_OUT / LANES],
    /// The children fill this many lanes from the first.
    pub len: usize,
    pub parent: u32,
    /// 1 if the children are leaves, and one more at each level above.
    pub height: u32,
    /// Times that a child has shrunk since the branch's box was last tight.
    pub shrinks: u32,
}

impl<const D: usize> Branch<D> {
    pub fn new(parent: u32, height: u32) -> Self {
        let boxes = [[[[f32::NAN; LANES]; 2]; D]; _];
        Self { children: [NONE; FAN_OUT], least_ids: [NONE; FAN_OUT], boxes, len: 0, parent, height, shrinks: 0 }
    }

    /// The boxes that have a lane in use.
    #[inline(always)]
    pub fn boxes(&self) -> &[Boxes<D>] {
        &self.boxes[..self.len.div_ceil(LANES)]
    }

    pub fn lane_of(&self, child: u32) -> usize {
        // No early exit, so that the loop is vectorised.
        (0..).zip(self.children).map(|(lane, known)| if known == child { lane } else { 0 }).sum::<u32>() as usize
    }

    pub fn get(&self, lane: usize) -> Bounds<D> {
        let [low, high] = [0, 1].map(|side| from_fn(|axis| self.boxes[lane / LANES][axis][side][lane % LANES]));
        Bounds { low, high, least_id: self.least_ids[lane] }
    }

    pub fn set(&mut self, lane: usize, child: u32, bounds: &Bounds<D>) {
        for (axis, [low, high]) in self.boxes[lane / LANES].iter_mut().enumerate() {
            (low[lane % LANES], high[lane % LANES]) = (bounds.low[axis], bounds.high[axis]);
        }
        (self.children[lane], self.least_ids[lane]) = (child, bounds.least_id);
    }

    /// Grows a child's bounds to hold one more key, and says whether they had to.
    #[inline(always)]
    pub fn widen(&mut self, lane: usize, id: u32, key: &[f32; D]) -> bool {
        let mut grew = id < self.least_ids[lane];
        self.least_ids[lane] = self.least_ids[lane].min(id);
        for ([low, high], &value) in self.boxes[lane / LANES].iter_mut().zip(key) {
            let (low, high) = (&mut low[lane % LANES], &mut high[lane % LANES]);
            grew |= (value < *low) | (value > *high);
            (*low, *high) = (lesser(*low, value), greater(*high, value));
        }
        grew
    }

    pub fn push(&mut self, child: u32, bounds: &Bounds<D>) {
        self.set(self.len, child, bounds);
        self.len += 1;
    }

    /// Removes the child in a lane, and fills the gap with the last.
    pub fn swap_remove(&mut self, lane: usize) {
        self.len -= 1;
        self.set(lane, self.children[self.len], &self.get(self.len));
        self.set(self.len, NONE, &Bounds { low: [f32::NAN; D], high: [f32::NAN; D], least_id: NONE });
    }

    pub fn bounds(&self) -> Bounds<D> {
        Bounds {
            low: from_fn(|axis| least(self.boxes().iter().map(|boxes| boxes[axis][0]))),
            high: from_fn(|axis| greatest(self.boxes().iter().map(|boxes| boxes[axis][1]))),
            least_id: self.least_ids.into_iter().fold(NONE, u32::min),
        }
    }
}
