//! Which move comes next: in a fighting game, frame by frame, or in turn-based play with no positions at all.
//!
//! [`ActionPredictor`] stands alone. A [`Tracker`](crate::Tracker) holds one, and feeds it from its sightings.

// A moment passes through `intake`, `experts`, `mixture` and `forecast`, in that order. Once its outcome is known,
// `training` adds it to `memory`, which the experts read, and teaches the mixture.
// Time is in beats: a twentieth of a second in real-time play, and one turn in turn-based play.

mod config;
mod experts;
mod forecast;
mod intake;
mod knowledge;
mod memory;
mod mixture;
mod moment;
mod order;
mod pads;
mod predictor;
mod saved;
mod track;
mod training;

pub use config::ActionConfig;
pub use forecast::ActionForecast;
pub use forecast::distribution::{Distribution, Likely};
pub use forecast::steps::ActionSteps;
pub use moment::{ActionError, Moment, Situation};
pub(crate) use order::in_order_of_player;
pub use pads::forecast::PadForecast;
pub use pads::pad::Pad;
pub use pads::predictor::PadPredictor;
pub use predictor::ActionPredictor;
pub(crate) use saved::records;
