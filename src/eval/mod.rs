//! Scoring and experiments.

#[cfg(feature = "imitate")]
mod believe;
mod estimate;
mod experiment;
mod feed;
mod goals;
mod guesses;
mod matches;
mod outcomes;
mod questions;
mod score;
pub(crate) mod scorer;
mod study;
mod sweep;
mod table;

#[cfg(feature = "imitate")]
pub use believe::*;
pub use estimate::Estimate;
pub use experiment::{Experiment, ExperimentError, TracePlan};
pub use guesses::Guesses;
pub use matches::*;
pub use outcomes::{Outcome, Outcomes};
pub use score::{Movement, Score};
pub use scorer::{ScoreError, Scorer};
pub use study::{Progress, Study, StudyError};
pub use sweep::Sweep;
pub use table::{Cell, Table};
