//! The whole agent: strategy, tactics, combat and getting unstuck, behind one `step`.

mod arbiter;
mod config;
mod controller;
mod engagement;
mod model;
mod visibility;

pub use arbiter::Layer;
pub use config::{AgentConfig, CombatMethod, Footwork};
pub use controller::Agent;
pub use model::AgentModel;
