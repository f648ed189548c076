//! The tracker, through its public API.

mod bad_input;
mod budget;
mod determinism;
mod forecasts;
mod memory;
mod players;
#[cfg(feature = "eval")]
mod recorded;
mod scenario;
mod shots;
