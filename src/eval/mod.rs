//! Scoring and experiments.

#[cfg(feature = "imitate")]
mod believe;
mod estimate;
mod experiment;
mod matches;
mod sweep;
mod table;

#[cfg(feature = "imitate")]
pub use believe::*;
pub use estimate::Estimate;
pub use experiment::{Experiment, ExperimentError, TracePlan};
pub use matches::*;
pub use sweep::Sweep;
pub use table::{Cell, Table};
