//! The kd partition: cutting planes that send each point to a leaf.
//!
//! Searches rely on boxes alone, so a key may lie on the wrong side of a plane. That allows what a plain kd-tree
//! cannot do: bounding the depth by rotations, which move no key.

use super::bounds::NONE;
use super::pool::Pool;

/// How much taller than its sibling a subtree may be, which keeps the depth within about 6 log₂ of the number of leaves.
/// Rotations blur the partition, so they are a last resort.
const MAX_IMBALANCE: u8 = 16;

/// Divides space in two: side 0 is below `value` on `axis`, and side 1 is the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    pub axis: u8,
    pub value: f32,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    plane: Plane,
    /// Two cells; or, at height 0, the leaf twice.
    sides: [u32; 2],
    parent: u32,
    height: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Planes {
    cells: Pool<Cell>,
    root: u32,
}

impl Planes {
    /// One cell, which holds `leaf`.
    pub fn new(max_leaves: usize, leaf: u32) -> Self {
        let mut planes = Self { cells: Pool::new(2 * max_leaves), root: NONE };
        planes.root = planes.add(leaf);
        planes
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.root = source.root;
    }

    pub fn root(&self) -> u32 {
        self.root
    }

    /// The most planes between the root and a leaf.
    #[cfg(test)]
    pub fn depth(&self) -> usize {
        usize::from(self.cells[self.root].height)
    }

    fn add(&mut self, leaf: u32) -> u32 {
        self.cells.add(Cell { plane: Plane::default(), sides: [leaf; 2], parent: NONE, height: 0 })
    }

    /// The leaf whose cell holds `point`.
    #[inline(always)]
    pub fn leaf_at<const D: usize>(&self, point: &[f32; D]) -> u32 {
        let mut cell = &self.cells[self.root];
        while cell.height > 0 {
            // Successive keys take much the same way down, so a predicted branch beats waiting for each comparison.
            // The hint is there only to keep it a branch.
            cell = if point[usize::from(cell.plane.axis)] >= cell.plane.value {
                &self.cells[cell.sides[1]]
            } else {
                std::hint::black_box(());
                &self.cells[cell.sides[0]]
            };
        }
        cell.sides[0]
    }

    /// The sides taken on the way to `point`, first in the highest bit. Points that part later share more bits.
    pub fn path_to<const D: usize>(&self, point: &[f32; D]) -> u64 {
        let (mut cell, mut path, mut bit) = (&self.cells[self.root], 0, 1 << 63);
        while cell.height > 0 {
            let side = usize::from(point[usize::from(cell.plane.axis)] >= cell.plane.value);
            (cell, path, bit) = (&self.cells[cell.sides[side]], path | (side as u64 * bit), bit >> 1);
        }
        path
    }

    /// Gives the part of a leaf's `cell` that is above `plane` to the leaf `upper`, and returns that leaf's cell.
    pub fn split(&mut self, cell: u32, plane: Plane, upper: u32) -> u32 {
        let upper = self.add(upper);
        let node = self.cells.add(Cell { plane, sides: [cell, upper], parent: NONE, height: 1 });
        self.replace(cell, node);
        self.link(node, 0, cell);
        self.link(node, 1, upper);
        self.balance_above(node);
        upper
    }

    /// Gives a leaf's `cell`, which is not the only one, to its neighbours.
    pub fn remove(&mut self, cell: u32) {
        let node = self.cells[cell].parent;
        let sides = self.cells[node].sides;
        let sibling = sides[usize::from(sides[0] == cell)];
        self.replace(node, sibling);
        self.cells.release(cell);
        self.cells.release(node);
        self.balance_above(sibling);
    }

    fn link(&mut self, node: u32, side: usize, cell: u32) {
        self.cells[node].sides[side] = cell;
        self.cells[cell].parent = node;
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: u32, new: u32) {
        match self.cells[old].parent {
            NONE => (self.root, self.cells[new].parent) = (new, NONE),
            node => self.link(node, usize::from(self.cells[node].sides[1] == old), new),
        }
    }

    fn heights(&self, node: u32) -> [u8; 2] {
        self.cells[node].sides.map(|side| self.cells[side].height)
    }

    fn update_height(&mut self, node: u32) {
        let [below, above] = self.heights(node);
        self.cells[node].height = below.max(above) + 1;
    }

    /// Restores the heights and the limit on imbalance, as an AVL tree does.
    fn balance_above(&mut self, mut cell: u32) {
        while cell != self.root {
            cell = self.cells[cell].parent;
            self.update_height(cell);
            let [below, above] = self.heights(cell);
            if below.abs_diff(above) > MAX_IMBALANCE {
                let tall = usize::from(above > below);
                let child = self.cells[cell].sides[tall];
                let heights = self.heights(child);
                if heights[1 - tall] > heights[tall] {
                    self.rotate(child, 1 - tall);
                }
                cell = self.rotate(cell, tall);
            }
        }
    }

    /// Rotates the cell on one `side` of `node` into its place, and returns that cell.
    fn rotate(&mut self, node: u32, side: usize) -> u32 {
        let child = self.cells[node].sides[side];
        self.replace(node, child);
        self.link(node, side, self.cells[child].sides[1 - side]);
        self.link(child, 1 - side, node);
        self.update_height(node);
        self.update_height(child);
        child
    }
}
