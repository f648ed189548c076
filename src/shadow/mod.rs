//! A shadow: an NPC that learns to play like a person, while they play.
//!
//! Give a [`Shadow`] the sightings that a tracker gets, tell it whom to watch, and ask it for the [`Controls`] of a body.

mod body;
mod config;
mod controls;
mod cues;
mod learner;
mod memory;
mod roster;
mod route;
mod saved;
mod speeds;

pub use config::ShadowConfig;
pub use controls::{Controls, MAX_INPUTS, Order, Source};
pub use learner::Shadow;
