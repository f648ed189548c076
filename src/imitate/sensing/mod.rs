//! What the fighting and reactive layers make of a state: the opponent as seen, the recent past, and the beat.

mod fights;
mod input;
mod metronome;
mod perception;
mod senses;
mod view;

pub(super) use fights::fighting;
pub(super) use input::{Input, compress};
pub(super) use metronome::Metronome;
pub use perception::Perception;
pub(super) use senses::Senses;
pub(super) use view::{View, ViewAngles, in_own_frame, mirrored};
