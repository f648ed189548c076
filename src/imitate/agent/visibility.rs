//! Where one can see through, worked out from where the player fought.
//!
//! A trace has no walls. But lines between fighting players never cross one, so a cell that many lines
//! to the opponent cross, and none in a fight, is solid.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A cell's side in seconds of running, unless the level is too large for that.
const FINEST_CELL: f32 = 0.2;
const MAX_CELLS: f32 = 131_072.0;
/// The most cells looked at along one line.
const MAX_PROBES: usize = 24;
/// Each cell starts as if this many lines had crossed it, with the usual share of fights.
const PRIOR_LINES: f32 = 12.0;

/// A line from the player to the opponent, and whether they were fighting.
pub(super) type Sightline = (Vec3, Vec3, bool);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Visibility {
    corner: Vec3,
    cell: f32,
    /// Cells along each axis.
    size: Vec3,
    /// For each cell: the share of lines through it that were fights, out of 255.
    openness: Vec<u8>,
}

impl Visibility {
    pub fn learn(lines: impl Iterator<Item = Sightline> + Clone) -> Self {
        let ends = lines.clone().flat_map(|(from, to, _)| [from, to]);
        let corner = ends.clone().reduce(Vec3::min).unwrap_or_default();
        let extent = ends.reduce(Vec3::max).unwrap_or_default() - corner;
        let mut cell = FINEST_CELL;
        while (extent / cell + 1.0).element_product() > MAX_CELLS {
            cell *= 1.25;
        }
        let size = (extent / cell + 1.0).floor();
        let mut visibility = Self { corner, cell, size, openness: Vec::new() };
        let mut counts = vec![(0.0f32, 0.0f32); size.element_product() as usize];
        let (mut fights, mut all) = (0.0f32, 0.0f32);
        for (from, to, is_fight) in lines {
            (fights, all) = (fights + f32::from(is_fight), all + 1.0);
            for cell in visibility.cells(from, to) {
                counts[cell] = (counts[cell].0 + f32::from(is_fight), counts[cell].1 + 1.0);
            }
        }
        let prior = PRIOR_LINES * fights / all.max(1.0);
        visibility.openness =
            counts.iter().map(|(fights, all)| (255.0 * (fights + prior) / (all + PRIOR_LINES)) as u8).collect();
        visibility
    }

    /// The least, the mean and the geometric mean of the openness along a line, each from 0 to 1.
    pub fn along(&self, from: Vec3, to: Vec3) -> [f32; 3] {
        let (mut least, mut sum, mut product, mut count) = (1.0f32, 0.0, 1.0f64, 0.0);
        for cell in self.cells(from, to) {
            let openness = (f32::from(self.openness.get(cell).copied().unwrap_or(0)) + 1.0) / 256.0;
            (least, sum, count) = (least.min(openness), sum + openness, count + 1.0);
            product *= f64::from(openness);
        }
        [least, sum / count, libm::pow(product, f64::from(1.0 / count)) as f32]
    }

    /// Points beyond the level count as its edge.
    fn cells(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = usize> + use<> {
        let Self { corner, cell, size, .. } = *self;
        let probes = ((from.distance(to) / cell) as usize).clamp(1, MAX_PROBES);
        (0..probes).map(move |probe| {
            let point = from.lerp(to, (probe as f32 + 0.5) / probes as f32);
            let at = ((point - corner) / cell).floor().min(size - 1.0).max(Vec3::ZERO);
            // Exact, since single precision counts far beyond `MAX_CELLS`.
            ((at.z * size.y + at.y) * size.x + at.x) as usize
        })
    }
}
