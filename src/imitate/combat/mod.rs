//! Combat: Gorman's linked networks for the weapon, the aim and the trigger.
//!
//! The weapon network's choice goes to the aim and fire networks, and the aim's result to the fire network.

mod aim_network;
mod aim_point;
mod config;
mod features;
mod fighter;
mod fire_network;
mod model;
mod place_cases;
mod replay;
mod score;
mod turn_sampler;
mod weapon_network;
mod weapons;

pub use config::CombatConfig;
pub use fighter::Fighter;
pub use model::Combat;
pub use score::{CombatScore, WeaponScore};
