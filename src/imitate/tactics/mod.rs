//! Tactical movement: footwork relative to an opponent, wherever on the level the two may be.

mod frame;
mod manoeuvres;
mod model;
mod tactician;

pub use frame::CanonicalFrame;
pub use model::{Tactics, TacticsConfig};
pub use tactician::Tactician;
