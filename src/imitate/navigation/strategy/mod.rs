//! Where to go next, and why: the three strategies, as they are learned.
//!
//! Each is a table of learned numbers, whose columns the planner weights by what the agent carries.

mod bayes;
mod fields;
mod inventory;
mod paths;
mod table;
mod values;

use serde::{Deserialize, Serialize};

pub(crate) use inventory::Inventory;
pub(crate) use values::MIN_VALUE;

use self::inventory::Prototypes;
use self::table::PolicyTable;
use self::values::Objective;
use super::config::{NavigationConfig, Strategy};
use super::map::Map;
use super::motion_database::MotionDatabase;
use crate::imitate::{ImitateError, Recording};

/// One strategy, as learned from one player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub strategy: Strategy,
    pub prototypes: Prototypes,
    /// Empty but for [`Strategy::Values`].
    pub objectives: Vec<Objective>,
    pub table: PolicyTable,
}

impl Policy {
    /// Also labels each frame of `database` with its prototype.
    pub fn learn(
        recording: &Recording,
        map: &Map,
        database: &mut MotionDatabase,
        config: &NavigationConfig,
    ) -> Result<Self, ImitateError> {
        let (prototypes, paths) = paths::learn(recording, map, database, config.seed)?;
        let (objectives, table) = match config.strategy {
            Strategy::Values => values::learn(map, &paths),
            Strategy::Fields => (Vec::new(), fields::learn(map, &paths, prototypes.count())),
            Strategy::Bayes => (Vec::new(), bayes::learn(map, database, prototypes.count())),
        };
        Ok(Self { strategy: config.strategy, prototypes, objectives, table })
    }

    pub fn check(&self, map: &Map, database: &MotionDatabase) -> Result<(), &'static str> {
        let prototypes = self.prototypes.count();
        let is_known = |prototype: u8| usize::from(prototype) < prototypes;
        let is_objective = |it: &Objective| is_known(it.prototype) && usize::from(it.site) < map.sites.len();
        let (rows, columns) = match self.strategy {
            Strategy::Values => (map.nodes.len(), self.objectives.len()),
            Strategy::Fields => (map.nodes.len(), prototypes),
            Strategy::Bayes => (map.edges().len(), prototypes),
        };
        let fits = self.prototypes.is_valid()
            && self.objectives.len() <= values::MAX_OBJECTIVES
            && self.objectives.iter().all(is_objective)
            && self.table.fits(rows, columns)
            && database.frames.iter().all(|frame| is_known(frame.prototype));
        fits.then_some(()).ok_or("its strategy does not fit its map")
    }
}
