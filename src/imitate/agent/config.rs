//! How the whole agent is learned.

use serde::{Deserialize, Serialize};

use crate::imitate::combat::CombatConfig;
use crate::imitate::navigation::NavigationConfig;
use crate::imitate::tactics::TacticsConfig;

/// How to learn an [`AgentModel`](super::AgentModel).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AgentConfig {
    /// Getting around.
    pub navigation: NavigationConfig,
    /// Weapon, aim and trigger.
    pub combat: CombatConfig,
    /// Movement in a fight.
    pub tactics: TacticsConfig,
    /// How tactics move the body. `None` is [`Footwork::Free`] if the player's height never changes, else `Recorded`.
    pub footwork: Option<Footwork>,
}

/// How the tactical layer moves the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footwork {
    /// At close range, it chooses among the player's recorded paths, which keeps to stairs and off ledges.
    Recorded,
    /// Throughout a fight, recorded manoeuvres drive the body relative to the rival. It needs level ground.
    Free,
}

/// How an [`Agent`](super::Agent) fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum CombatMethod {
    /// As the player did in the segment that is playing, turned on the present rival. The live shadow fights so too.
    #[default]
    Cases,
    /// By Gorman's weapon, aim and fire networks, with Thurau's tactics.
    Networks,
}
