//! The whole agent: strategy, tactics, combat and getting unstuck, behind one `step`.

mod arbiter;
mod config;
mod engagement;
mod model;
mod play;
mod sight;

pub use arbiter::Layer;
pub use config::{AgentConfig, Footwork};
pub use model::AgentModel;
pub use play::Agent;
