//! The examples that `fit/` fits the search's network to.

use glam::DVec3;

use super::Search;
use super::mesh_ground::MeshGround;
use super::network::{CellFeatures, QueryFeatures, TIMES};
use crate::tracker::Tracker;

/// The cells drawn to stand for all, in the sum that normalises the chances.
const DRAWN: usize = 80;

#[doc(hidden)]
impl Tracker {
    /// The names of the features of the query, and of a cell.
    pub const SEARCH_FEATURE_NAMES: [&str; 2] = [QueryFeatures::NAMES, CellFeatures::NAMES];

    /// The query's features; then the cell that the player was in at each time, and the drawn ones. A cell is its
    /// features, and its area over how often it is expected among those drawn, or 0 if it is not known.
    ///
    /// `truth` gives where the player was after so many seconds, with z up. `phase` is random, from 0 to 1.
    pub fn search_example(
        &self,
        search: &mut Search,
        player: u64,
        truth: &dyn Fn(f64) -> Option<DVec3>,
        phase: f32,
    ) -> Option<Vec<f32>> {
        let query = self.survey(search, player).ok()?;
        let (cells, traffic) = (&search.cells.all, &search.traffic);
        let mesh = MeshGround::new(&self.shared, &search.origin).filter(|_| search.cells.is_on_mesh());
        let reached = TIMES.map(|seconds| {
            let offset = search.origin.offset_of(truth(seconds.into())?);
            match &mesh {
                _ if offset.length() < 1.5 * cells[0].radius => Some(0),
                Some(mesh) => search.cells.of_node(mesh.node_at(offset)?),
                None => search.cells.of_node(search.open_ground.over(traffic).node_at(offset)),
            }
        });
        reached[3]?;

        // Near and well trodden cells hold most of the chance, so they are drawn most.
        let weight = |(index, cell): (usize, &super::cells::Cell)| {
            let (counts, distance) = (traffic.near(cell.position), cell.position.length().max(0.5 * cell.seconds));
            let used = 1.0 + (4.0 * counts.cases.0[0]).min(3.0) + (50.0 * counts.walkers.sum()).min(3.0);
            let area = if index == 0 { 0.2 } else { cell.area * if cell.is_guessed { 0.3 } else { 1.0 } };
            area * used / (distance * distance + 0.3) / (1.0 + 0.1 * distance)
        };
        let weights: Vec<f32> = cells.iter().enumerate().map(weight).collect();
        let spacing = weights.iter().sum::<f32>() / DRAWN as f32;
        let (mut drawn, mut passed) = (Vec::new(), phase);
        for (index, weight) in weights.iter().enumerate() {
            passed += weight / spacing;
            drawn.resize((passed as usize).min(DRAWN), Some(index));
        }
        drawn.resize(DRAWN, None);

        let mut example = query.features.to_vec();
        for cell in reached.into_iter().chain(drawn) {
            example.extend(search.network.features(&query, cells, traffic, cell.unwrap_or(0)));
            example.push(cell.map_or(0.0, |cell| cells[cell].area * spacing / weights[cell]));
        }
        Some(example)
    }
}
