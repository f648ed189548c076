//! Learning on other threads: the game hands over what it sees without waiting, and any thread reads the answers.
//!
//! The queue is bounded. When it is full, the oldest sighting in it makes way, so that answers stay fresh, and is
//! counted in [`Counts::dropped`]. While nothing is dropped, the results are those of the same calls made directly.

mod board;
mod config;
mod counts;
mod engine;
mod guesses;
mod lane;
mod parcel;
mod texts;
mod tracker;
mod worker;

pub use config::{BackgroundConfig, BackgroundError};
pub use counts::Counts;
pub use engine::{BackgroundEngine, EngineReader};
pub use guesses::Guesses;
pub use lane::Receipt;
pub use tracker::{BackgroundTracker, TrackerReader};
