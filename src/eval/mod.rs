//! Scoring and experiments.

#[cfg(feature = "imitate")]
mod believe;
mod matches;

#[cfg(feature = "imitate")]
pub use believe::*;
pub use matches::*;
