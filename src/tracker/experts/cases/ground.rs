//! Where anyone has been: coarse grids that wrap round in one table, so that its size is fixed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::lanes::{LANES, Lanes, low_bits};
use crate::tracker::path::Path;

const SIDE: usize = 128;
/// The table has this many cells for each case, in a power of two from the fewest layers to the most.
const CELLS_PER_CASE: usize = 32;
const LAYERS: [usize; 2] = [2, 16];
/// A cell's width and height, in seconds of travel.
const CELL: Vec3 = Vec3::new(0.14, 0.14, 0.3);
/// The visits that make a cell half trodden.
const HALF_TRODDEN: f32 = 1.5;

/// There is a grid for each pace that is a power of two, so a player's pace can drift, and need not be anyone else's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "SavedGround", into = "SavedGround")]
pub(crate) struct Ground {
    visits: Vec<u8>,
    visited: u32,
}

/// Cells in a unit of length, and where the grid starts in the table.
#[derive(Clone, Copy)]
struct Grid(Vec3, Vec3);

impl Grid {
    /// The grid for the highest power of two that is not above `pace`.
    #[inline(always)]
    fn under(pace: f32) -> Self {
        let exponent = pace.to_bits() >> 23;
        let start = Vec3::new(47.0, 83.0, 7.0) * exponent as f32;
        Self((CELL * f32::from_bits(exponent << 23)).recip(), start)
    }

    #[inline(always)]
    fn nearest(pace: f32) -> Self {
        Self::under(pace * std::f32::consts::SQRT_2)
    }

    fn cell(self, position: Vec3) -> usize {
        let cells = position * self.0 + self.1;
        wrap(cells.x, cells.y, cells.z) as usize
    }
}

/// The cell at a position that is measured in cells, before the layers wrap round.
#[inline(always)]
fn wrap(x: f32, y: f32, z: f32) -> u32 {
    let (side, layers) = (SIDE as u32, LAYERS[1] as u32);
    ((low_bits(z) % layers) * side + low_bits(y) % side) * side + low_bits(x) % side
}

impl Ground {
    /// Ground for a level that keeps so many `cases`.
    pub fn new(cases: usize) -> Self {
        Self { visits: vec![0; Self::bytes(cases)], visited: 0 }
    }

    pub fn bytes(cases: usize) -> usize {
        let [fewest, most] = LAYERS.map(|layers| layers * SIDE * SIDE);
        cases.saturating_mul(CELLS_PER_CASE).clamp(fewest, most).next_power_of_two()
    }

    #[inline(always)]
    fn slot(&self, cell: usize) -> usize {
        cell & (self.visits.len() - 1)
    }

    /// Whether too many places share a cell.
    pub fn is_crowded(&self) -> bool {
        self.visited as usize >= self.visits.len() / 3
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.visited) > 0 {
            self.visits.fill(0);
        }
    }

    pub fn visits(&self, position: Vec3, pace: f32) -> u8 {
        self.visits[self.slot(Grid::nearest(pace).cell(position))]
    }

    /// How well trodden the ground is, from −1 to 1, at each lane's offset from `position`.
    #[inline(always)]
    pub fn trodden<const N: usize>(&self, offsets: [&Path; N], position: Vec3, pace: f32) -> [Lanes; N] {
        let grid = Grid::nearest(pace);
        let (start, scale) = (Path::splat(position * grid.0 + grid.1), Path::splat(grid.0 * pace));
        let mut trodden = [Lanes::ZERO; N];
        for (trodden, offsets) in trodden.iter_mut().zip(offsets) {
            let Path([x, y, z]) = start + offsets.times(&scale);
            let mut cells = [0; LANES];
            for (lane, cell) in cells.iter_mut().enumerate() {
                *cell = wrap(x.0[lane], y.0[lane], z.0[lane]);
            }
            // Without the barrier, the compiler works out each cell alone.
            for (visits, &cell) in trodden.0.iter_mut().zip(std::hint::black_box(&cells)) {
                *visits = f32::from(self.visits.get(self.slot(cell as usize)).copied().unwrap_or(0));
            }
            *trodden = (*trodden - HALF_TRODDEN) / (*trodden + HALF_TRODDEN);
        }
        trodden
    }

    /// Marks the grids on both sides of `pace`.
    pub fn visit(&mut self, position: Vec3, pace: f32) {
        for grid in [Grid::under(pace), Grid::under(2.0 * pace)] {
            let slot = self.slot(grid.cell(position));
            let visits = &mut self.visits[slot];
            self.visited += u32::from(*visits == 0);
            *visits = visits.saturating_add(1);
        }
    }
}

/// The table's size. Then each marked cell, as its distance from the one before, and its visits.
type SavedGround = (usize, Vec<(u32, u8)>);

impl From<Ground> for SavedGround {
    fn from(ground: Ground) -> Self {
        let marked = (0..).zip(&ground.visits).filter(|&(_, &visits)| visits > 0);
        let gaps = marked.scan(0, |last, (cell, &visits)| Some((cell - std::mem::replace(last, cell), visits)));
        (ground.visits.len(), gaps.collect())
    }
}

impl From<SavedGround> for Ground {
    fn from((cells, marked): SavedGround) -> Self {
        let (mut ground, mut cell) = (Self::new(cells / CELLS_PER_CASE), 0_usize);
        for (gap, visits) in marked {
            cell = ground.slot(cell.wrapping_add(gap as usize));
            ground.visits[cell] = visits;
        }
        ground.visited = ground.visits.iter().filter(|&&visits| visits > 0).count() as u32;
        ground
    }
}
