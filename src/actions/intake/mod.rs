//! Turns a player's moments into a scene: what is known of them at one instant.

pub mod body;
pub mod clock;
pub mod history;
pub mod measures;
pub mod scene;
pub mod terrain;
