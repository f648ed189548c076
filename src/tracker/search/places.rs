//! The few places that cover most of a belief.

use glam::{DVec3, Vec3};
use smallvec::SmallVec;

use super::belief::Belief;
use super::cells::Cell;
use super::{Origin, Search};
use crate::learn::lanes::{LANES, Lanes, wide};
use crate::tracker::path::Path;

/// Each place is the best of about this many cells, drawn evenly from what the earlier ones leave.
const CANDIDATES: f32 = 64.0;
/// A cell with less chance than this is left out.
const LEAST_CHANCE: f32 = 2e-6;

/// Somewhere that a player who is out of sight may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The middle of the place.
    pub position: DVec3,
    /// The chance that the player is there.
    pub chance: f64,
    /// How far round the middle the place reaches.
    pub radius: f64,
}

/// A cell in each lane.
#[derive(Clone, Copy, Debug, Default)]
struct Batch {
    positions: Path,
    chances: Lanes,
    /// A place covers `most` of the cell up to some distance, and then less by `slope`, down to none at `reach`.
    most: Lanes,
    reach: Lanes,
    slope: Lanes,
}

impl Batch {
    #[inline(always)]
    fn covered(&self, point: Vec3) -> Lanes {
        let distances = (self.positions - Path::splat(point)).length_squared().sqrt();
        ((self.reach - distances) * self.slope).max(Lanes::ZERO).min(self.most) * self.chances
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    batches: Vec<Batch>,
    chosen: SmallVec<[Place; Search::MOST_PLACES]>,
}

impl Places {
    pub fn reserve(&mut self, cells: usize) {
        self.batches.resize(cells.div_ceil(LANES), Batch::default());
    }

    /// Chooses greedily, each place covering what the earlier ones leave.
    pub fn choose(&mut self, cells: &[Cell], belief: &Belief, origin: &Origin, count: usize, radius: f64) -> &[Place] {
        let (near, mut kept) = ((radius / f64::from(origin.pace)).clamp(1e-6, 1e6) as f32, 0);
        self.batches.fill(Batch::default());
        for (cell, chance) in cells.iter().zip(belief.chances()).filter(|&(_, chance)| chance > LEAST_CHANCE) {
            let (batch, lane) = (&mut self.batches[kept / LANES], kept % LANES);
            // About the share of a normal spread of heights that a sphere holds, on average over its width.
            let level = near / (near * near + 3.0 * cell.height_error * cell.height_error).sqrt();
            let most = level * (near * near / (cell.radius * cell.radius)).min(1.0);
            // The slope is placed so that, over even ground, a place covers just its own area.
            let (small, large) = (near.min(cell.radius), near.max(cell.radius));
            let reach = (large * large - small * small / 3.0).sqrt() + small;
            batch.positions.set(lane, cell.position);
            (batch.chances.0[lane], batch.most.0[lane]) = (chance, most);
            (batch.reach.0[lane], batch.slope.0[lane]) = (reach, 0.5 * most / small);
            kept += 1;
        }
        let batches = &mut self.batches[..kept.div_ceil(LANES)];
        self.chosen.clear();
        while self.chosen.len() < count
            && let Some((point, chance)) = best(batches)
        {
            self.chosen.push(origin.place(point, chance, radius));
            batches.iter_mut().for_each(|batch| batch.chances = batch.chances - batch.covered(point));
        }
        // A later draw of candidates may find a slightly better place than an earlier one did.
        self.chosen.sort_unstable_by(|a, b| b.chance.total_cmp(&a.chance));
        &self.chosen
    }
}

fn best(batches: &[Batch]) -> Option<(Vec3, f32)> {
    wide(
        #[inline(always)]
        || {
            let spacing = batches.iter().fold(Lanes::ZERO, |sum, batch| sum + batch.chances).sum() / CANDIDATES;
            let (mut best, mut most, mut passed) = (None, LEAST_CHANCE, spacing);
            for (batch, lane) in batches.iter().flat_map(|batch| (0..LANES).map(move |lane| (batch, lane))) {
                passed += batch.chances.0[lane];
                if passed >= spacing && batch.chances.0[lane] > 0.0 {
                    let (point, mut sum) = (batch.positions.at(lane), Lanes::ZERO);
                    for batch in batches {
                        sum += batch.covered(point);
                    }
                    if sum.sum() > most {
                        (best, most) = (Some(point), sum.sum());
                    }
                    passed = 0.0;
                }
            }
            best.map(|point| (point, most))
        },
    )
}
