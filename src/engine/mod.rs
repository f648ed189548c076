//! The paper's predictor, for any domain.

mod actuators;
mod config;
mod learner;
mod minimax;
mod predict;
mod retrieve;
mod saved;

pub use actuators::Actuators;
pub use config::EngineConfig;
pub use learner::Engine;
pub use predict::Step;

pub use crate::cases::Action;
