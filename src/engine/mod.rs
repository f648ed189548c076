//! The paper's predictor, for any domain.

mod action;
mod actuators;

pub use action::Action;
pub use actuators::Actuators;
