//! Where anyone has been: a coarse grid that wraps round, so that its size is fixed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::futures::{Future, MOST_FUTURES};
use super::path::{HORIZON, KNOTS, Path};
use crate::learn::lanes::{low_bits, wide};

const SIDE: usize = 128;
const LAYERS: usize = 16;
const CELLS: usize = SIDE * SIDE * LAYERS;
/// A cell's width and height, in seconds of travel at the pace.
const CELL_WIDTH: f32 = 0.14;
const CELL_HEIGHT: f32 = 0.3;
/// A future keeps this share of its weight for a knot in a cell with no visit, one, or two.
const UNTRODDEN: [f32; 3] = [0.45, 0.8, 0.9];
/// The grid is laid out afresh when the pace has changed by this factor.
const PACE_TOLERANCE: f32 = 1.5;
/// Once this many cells are marked, too many places share a cell, and the grid is laid out afresh.
const CROWDED: u32 = (CELLS / 3) as u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ground {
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

    /// Trusts each future less where it leaves the ground that players have covered: half way, and at the horizon.
    pub fn weigh(&self, futures: &mut [Future], position: Vec3, pace: f32) {
        let shares = [UNTRODDEN[0], UNTRODDEN[1], UNTRODDEN[2], 1.0];
        let (start, scale) = (Path::splat(position * self.cells_per_unit), Path::splat(self.cells_per_unit * pace));
        wide(
            #[inline(always)]
            || {
                // Each pass is short, so that many reads of the grid are under way at once.
                let mut cells = [[0; KNOTS]; MOST_FUTURES];
                for (cells, future) in cells.iter_mut().zip(&*futures) {
                    let Path([x, y, z]) = start + future.path.times(&scale);
                    for (knot, cell) in cells.iter_mut().enumerate() {
                        *cell = Self::wrap(x.0[knot], y.0[knot], z.0[knot]);
                    }
                }
                let mut visits = [[0; 2]; MOST_FUTURES];
                for (visits, cells) in visits.iter_mut().zip(&cells) {
                    let read = |knot: usize| self.visits.get(cells[knot] as usize).copied().unwrap_or(0);
                    *visits = [read(HORIZON / 2), read(HORIZON)];
                }
                for (future, [half_way, end]) in futures.iter_mut().zip(visits) {
                    future.weight =
                        future.weight * (shares[usize::from(half_way.min(3))] * shares[usize::from(end.min(3))]);
                }
            },
        );
    }

    pub fn visit(&mut self, position: Vec3) {
        let cell = self.cell(position);
        if let Some(visits) = self.visits.get_mut(cell) {
            self.visited = self.visited.saturating_add(u32::from(*visits == 0));
            *visits = visits.saturating_add(1);
        }
    }
}
