//! Behaviours: what a player is trying to do, recognised from the views that led to the same goal before.

mod conditional_logit;
mod config;
mod declare;
mod entry;
mod library;
mod literal_index;
mod odds;
mod pool;
mod recogniser;
mod recognition;

pub(crate) use conditional_logit::ConditionalLogit;
pub use config::BehaviourConfig;
pub use declare::{Behaviour, BehaviourError};
pub use library::{BehaviourCase, BehaviourLibrary};
pub use pool::{Evidence, Match, Pool};
pub use recogniser::Recogniser;
pub(crate) use recognition::Ranking;
pub use recognition::{Guess, Recognition};
