//! Thurau's goal-directed strategy: a graph of states, each a waypoint with an inventory prototype.

use super::table::Table;
use crate::imitate::navigation::footage::Footage;
use crate::imitate::navigation::map::Map;

/// What an edge counts for under a prototype that never took it, so that no state is a dead end.
const UNSEEN: f32 = 0.002;

/// How often each edge was taken under each prototype.
pub(super) fn learn(map: &Map, footage: &Footage, prototypes: usize) -> Table {
    let mut table = Table::zeros(map.edges().len(), prototypes);
    (0..map.edges().len()).for_each(|edge| (0..prototypes).for_each(|column| *table.at(edge, column) = UNSEEN));
    for pair in footage.frames.windows(2).filter(|pair| pair[0].node != pair[1].node) {
        if let Some(edge) = pair[0].edge {
            *table.at(edge as usize, pair[0].prototype.into()) += 1.0;
        }
    }
    table
}
