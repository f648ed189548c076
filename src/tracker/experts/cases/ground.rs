//! Where anyone has been: a coarse grid that wraps round, so that its size is fixed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::learn::lanes::{LANES, Lanes, low_bits};
use crate::tracker::path::Path;

const SIDE: usize = 128;
const LAYERS: usize = 16;
const CELLS: usize = SIDE * SIDE * LAYERS;
/// A cell's width and height, in seconds of travel at the pace.
const CELL_WIDTH: f32 = 0.14;
const CELL_HEIGHT: f32 = 0.3;
/// The visits that make a cell half trodden.
const HALF_TRODDEN: f32 = 1.5;
/// The grid is laid out afresh when the pace has changed by this factor.
const PACE_TOLERANCE: f32 = 1.5;
/// Once this many cells are marked, too many places share a cell, and the grid is laid out afresh.
const CROWDED: u32 = (CELLS / 3) as u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ground {
    visits: Vec<u8>,
    visited: u32,
    /// The pace that the cells were sized for.
    pace: f32,
    cells_per_unit: Vec3,
}

impl Ground {
    pub fn new() -> Self {
        Self { visits: vec![0; CELLS], visited: 0, pace: 0.0, cells_per_unit: Vec3::ZERO }
    }

    /// Empties the grid if it no longer suits `pace`, and says whether it did.
    pub fn reset_unless_fit_for(&mut self, pace: f32) -> bool {
        let fits = pace < self.pace * PACE_TOLERANCE && self.pace < pace * PACE_TOLERANCE && self.visited < CROWDED;
        if !fits {
            self.clear();
            self.pace = pace;
            self.cells_per_unit = (Vec3::new(CELL_WIDTH, CELL_WIDTH, CELL_HEIGHT) * pace).recip();
        }
        !fits
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.visited) > 0 {
            self.visits.fill(0);
        }
    }

    /// The cell at a position that is measured in cells.
    #[inline(always)]
    fn wrap(x: f32, y: f32, z: f32) -> u32 {
        let (side, layers) = (SIDE as u32, LAYERS as u32);
        ((low_bits(z) % layers) * side + low_bits(y) % side) * side + low_bits(x) % side
    }

    fn cell(&self, position: Vec3) -> usize {
        let cells = position * self.cells_per_unit;
        Self::wrap(cells.x, cells.y, cells.z) as usize
    }

    pub fn visits(&self, position: Vec3) -> u8 {
        self.visits.get(self.cell(position)).copied().unwrap_or(0)
    }

    /// How well trodden the ground is, from −1 to 1, at each lane's offset from `position`.
    #[inline(always)]
    pub fn trodden<const N: usize>(&self, offsets: [&Path; N], position: Vec3, pace: f32) -> [Lanes; N] {
        let (start, scale) = (Path::splat(position * self.cells_per_unit), Path::splat(self.cells_per_unit * pace));
        let mut trodden = [Lanes::ZERO; N];
        for (trodden, offsets) in trodden.iter_mut().zip(offsets) {
            let Path([x, y, z]) = start + offsets.times(&scale);
            let mut cells = [0; LANES];
            for (lane, cell) in cells.iter_mut().enumerate() {
                *cell = Self::wrap(x.0[lane], y.0[lane], z.0[lane]);
            }
            // Without the barrier, the compiler works out each cell alone.
            for (visits, &cell) in trodden.0.iter_mut().zip(std::hint::black_box(&cells)) {
                *visits = f32::from(self.visits.get(cell as usize).copied().unwrap_or(0));
            }
            *trodden = (*trodden - HALF_TRODDEN) / (*trodden + HALF_TRODDEN);
        }
        trodden
    }

    pub fn visit(&mut self, position: Vec3) {
        let cell = self.cell(position);
        if let Some(visits) = self.visits.get_mut(cell) {
            self.visited = self.visited.saturating_add(u32::from(*visits == 0));
            *visits = visits.saturating_add(1);
        }
    }
}
