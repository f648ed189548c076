//! Combat: Gorman's linked networks for the weapon, the aim and the trigger.
//!
//! The weapon network's choice goes to the aim and fire networks, and the aim's result to the fire network.

mod aim;
mod arsenal;
mod config;
mod context;
mod fighter;
mod habits;
mod hand;
mod lesson;
mod mark;
mod model;
mod score;
mod trigger;
mod weapon;

pub use config::CombatConfig;
pub use fighter::Fighter;
pub use model::Combat;
pub use score::{CombatScore, WeaponScore};
