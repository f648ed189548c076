//! Finds the quads near a point.

use glam::Vec2;

use super::quad::Quad;

const CELLS_PER_QUAD: f32 = 8.0;
/// Cells grow until quads lie in this many on average, which bounds the memory that long, thin ones take.
const MOST_ENTRIES_PER_QUAD: u64 = 32;

/// A column and a row.
pub(super) type Cell = [u32; 2];

/// Square cells, each listing the quads whose bounds touch it.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    low: Vec2,
    per_width: f32,
    last: Cell,
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Grid {
    pub fn new(quads: &[Quad]) -> Self {
        let low = quads.iter().fold(Vec2::MAX, |low, quad| low.min(quad.low.truncate()));
        let size = quads.iter().fold(Vec2::MIN, |high, quad| high.max(quad.high.truncate())) - low;
        let cells = CELLS_PER_QUAD * quads.len() as f32;
        let per_width = (cells / size.element_product()).sqrt().min(cells / size.max_element());
        let mut grid = Self { low, per_width, last: [u32::MAX; 2], starts: Vec::new(), entries: Vec::new() };
        let covered = |grid: &Self, quad: &Quad| {
            let (low, high) = (grid.cell(quad.low.truncate()), grid.cell(quad.high.truncate()));
            u64::from(high[0] - low[0] + 1) * u64::from(high[1] - low[1] + 1)
        };
        while quads.iter().map(|quad| covered(&grid, quad)).sum::<u64>() > MOST_ENTRIES_PER_QUAD * quads.len() as u64 {
            grid.per_width *= 0.7;
        }
        grid.last = grid.cell(low + size);
        let mut entries = Vec::new();
        for (index, quad) in (0u32..).zip(quads) {
            entries.extend(grid.cells(quad.low.truncate(), quad.high.truncate()).map(|cell| (grid.index(cell), index)));
        }
        entries.sort_unstable();
        let starts = (0..=grid.index(grid.last) + 1).map(|cell| entries.partition_point(|entry| entry.0 < cell) as u32);
        Self { starts: starts.collect(), entries: entries.iter().map(|entry| entry.1).collect(), ..grid }
    }

    pub fn width(&self) -> f32 {
        self.per_width.recip()
    }

    pub fn is_whole(&self, low: Cell, high: Cell) -> bool {
        low == [0; 2] && high == self.last
    }

    /// The cell nearest to `point`.
    #[inline(always)]
    pub fn cell(&self, point: Vec2) -> Cell {
        let at = (point - self.low) * self.per_width;
        [(at.x as u32).min(self.last[0]), (at.y as u32).min(self.last[1])]
    }

    /// The cells that cover a box.
    #[inline(always)]
    pub fn cells(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Cell> + use<> {
        let (low, high) = (self.cell(low), self.cell(high));
        (low[1]..high[1] + 1).flat_map(move |y| (low[0]..high[0] + 1).map(move |x| [x, y]))
    }

    #[inline(always)]
    pub fn quads(&self, cell: Cell) -> &[u32] {
        let index = self.index(cell);
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (cell[1] * (self.last[0] + 1) + cell[0]) as usize
    }
}
