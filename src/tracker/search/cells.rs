//! The ground within a player's reach, as a tree of the quickest ways from where they were last seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::traffic::WIDTH;
use crate::learn::lanes::LANES;
use crate::tracker::path::Path;

const MOST_CELLS: usize = 4096;
/// The area of the first cell, which holds a player who has stayed put.
pub(super) const STAYING_AREA: f32 = 0.01;
const UNREACHED: u16 = u16::MAX;

/// Ground that a search can spread over.
pub(super) trait Ground {
    fn node_count(&self) -> usize;

    /// The node as a cell that is not yet in the tree.
    fn cell(&self, node: u32) -> Cell;

    /// Gives `visit` each node that `node` leads to, the seconds that it takes, and whether the way is a leap.
    fn edges(&self, node: u32, visit: impl FnMut(u32, f32, bool));
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub position: Vec3,
    pub area: f32,
    pub radius: f32,
    /// The standard deviation of the ground's height, where that is a guess.
    pub height_error: f32,
    pub polygon: Option<u32>,
    /// Whether it only stands in for ground that nobody has been seen on.
    pub is_guessed: bool,
    /// The cell before it on the quickest way, which is earlier in the list; and that way's seconds.
    pub parent: u16,
    pub seconds: f32,
    /// Whether the way from the parent is a link, or over unknown ground.
    pub is_leap: bool,
}

impl Cell {
    pub fn new(position: Vec3, area: f32, polygon: Option<u32>, is_guessed: bool) -> Self {
        let area = area.clamp(1e-6, 1e6);
        let radius = (area / std::f32::consts::PI).sqrt();
        Self { position, area, radius, height_error: 0.0, polygon, is_guessed, parent: 0, seconds: 0.0, is_leap: false }
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    seconds: f32,
    parent: u16,
    is_leap: bool,
    cell: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    /// The nearest first.
    pub all: Vec<Cell>,
    /// Their positions again, a cell to a lane.
    pub positions: Vec<Path>,
    /// Cells that lie side by side, and the seconds between them.
    pub pairs: Vec<([u16; 2], f32)>,
    visits: Vec<Visit>,
    frontier: BinaryHeap<Reverse<u64>>,
}

impl Cells {
    /// Dijkstra's algorithm.
    pub fn spread(&mut self, ground: &impl Ground, start: u32) {
        let Self { all, positions, pairs, visits, frontier } = self;
        all.clear();
        pairs.clear();
        frontier.clear();
        visits.clear();
        visits.resize(ground.node_count(), Visit { seconds: f32::MAX, parent: 0, is_leap: false, cell: UNREACHED });
        all.push(Cell::new(Vec3::ZERO, STAYING_AREA, None, false));
        pairs.push(([0, 1], WIDTH));
        visits[start as usize].seconds = 0.0;
        frontier.push(Reverse(start.into()));
        while let Some(Reverse(entry)) = frontier.pop().filter(|_| all.len() < MOST_CELLS) {
            let (node, index) = (entry as u32, all.len() as u16);
            let Visit { seconds, parent, is_leap, cell: UNREACHED } = visits[node as usize] else { continue };
            visits[node as usize].cell = index;
            all.push(Cell { parent, seconds, is_leap, ..ground.cell(node) });
            ground.edges(node, |next, cost, is_leap| {
                let visit = &mut visits[next as usize];
                if visit.cell != UNREACHED {
                    // A link may be one-way.
                    let is_link = is_leap && all[usize::from(index)].polygon.is_some();
                    pairs.extend((!is_link).then_some(([visit.cell, index], cost)));
                } else if seconds + cost < visit.seconds {
                    *visit = Visit { seconds: seconds + cost, parent: index, is_leap, cell: UNREACHED };
                    frontier.push(Reverse(u64::from(visit.seconds.to_bits()) << 32 | u64::from(next)));
                }
            });
        }
        positions.clear();
        positions.resize(all.len().div_ceil(LANES), Path::splat(Vec3::INFINITY));
        all.iter().enumerate().for_each(|(index, cell)| positions[index / LANES].set(index % LANES, cell.position));
    }

    pub fn is_on_mesh(&self) -> bool {
        self.all.last().is_some_and(|cell| cell.polygon.is_some())
    }

    #[cfg(feature = "fit")]
    pub fn of_node(&self, node: u32) -> Option<usize> {
        Some(self.visits[node as usize].cell).filter(|&cell| cell != UNREACHED).map(usize::from)
    }
}
