//! Thurau's goal-directed strategy: a graph of states, each a waypoint with an inventory prototype.

use super::table::PolicyTable;
use crate::imitate::navigation::map::Map;
use crate::imitate::navigation::motion_database::MotionDatabase;

/// What an edge counts for under a prototype that never took it, so that no state is a dead end.
const UNSEEN: f32 = 0.002;

/// How often each edge was taken under each prototype.
pub(super) fn learn(map: &Map, database: &MotionDatabase, prototypes: usize) -> PolicyTable {
    let mut table = PolicyTable::zeros(map.edges().len(), prototypes);
    (0..map.edges().len()).for_each(|edge| (0..prototypes).for_each(|column| *table.at(edge, column) = UNSEEN));
    for pair in database.frames.windows(2).filter(|pair| pair[0].node != pair[1].node) {
        if let Some(edge) = pair[0].edge {
            *table.at(edge as usize, pair[0].prototype.into()) += 1.0;
        }
    }
    table
}
