//! The reactive layer: from what the agent senses now, straight to a view change and a velocity.
//!
//! The senses here also feed the combat networks.

mod layer;
mod metronome;
mod perception;
mod senses;

pub use layer::{Reactive, ReactiveConfig, ReactiveScore, Reflexes};
pub(crate) use metronome::{Metronome, valid_scale};
pub use perception::Perception;
pub(crate) use perception::{View, ViewAngles, compress, mirrored};
pub(crate) use senses::{Input, Senses};
