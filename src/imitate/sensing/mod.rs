//! What the fighting and reactive layers make of a state: the opponent as seen, the recent past, and the tick.

mod fights;
mod history;
mod input;
mod perception;
mod tick_clock;
mod view;

pub(super) use fights::fighting;
pub(super) use history::History;
pub(super) use input::{Input, compress};
pub use perception::Perception;
pub(super) use tick_clock::TickClock;
pub(super) use view::{ViewAngles, ViewAnglesExt, in_own_frame, mirrored};
