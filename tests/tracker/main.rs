//! The tracker, through its public API.

mod bad_input;
mod budget;
mod determinism;
mod distribution;
mod feeds;
mod forecasts;
#[cfg(feature = "save")]
mod limits;
mod memory;
mod players;
#[cfg(feature = "eval")]
mod recorded;
mod scenario;
mod shots;
mod size;
mod textbook;
