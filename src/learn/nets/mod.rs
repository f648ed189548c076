//! Learners that map a vector of inputs to a vector of outputs, behind one interface.
//!
//! The perceptron, the time-delay network, place cells and the mixture of experts share one network
//! core; the case library stands beside them. Training is seeded and gives the same bits on every
//! platform. Prediction takes `&self` and does not allocate.

mod auc;
mod batch;
mod cases;
mod config;
mod delay;
mod examples;
mod experts;
mod learner;
mod linear;
mod loss;
mod network;
mod place_cells;
mod rows;
mod samples;
mod train;

pub use auc::auc;
pub use config::{LearnerConfig, LearnerKind};
pub(crate) use delay::DelayLine;
pub(crate) use examples::{Examples, MAX_EXAMPLES};
pub use learner::Learner;
pub use loss::Loss;
pub use samples::{Samples, Shape};
