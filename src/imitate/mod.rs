//! Agents learned from traces.

pub mod agent;
pub mod combat;
pub mod reactive;
pub mod tactics;

mod error;
mod recording;
mod state;

pub use error::ImitateError;
pub use recording::{Recording, Run, RunEnd};
pub use state::{Controller, Controls, Pickups, Rival, State, wrap_degrees};
