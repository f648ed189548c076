//! Behaviours: what a player is trying to do, recognised from the views that led to the same goal before.

mod conditional_logit;
mod config;
mod declare;
mod entry;
mod intent;
mod library;
mod literal_index;
mod pending_guesses;
mod pool;
mod ranking;
mod recogniser;
mod recognition;

pub(crate) use conditional_logit::{ConditionalLogit, HIGHEST_SCORE};
pub use config::BehaviourConfig;
pub use declare::{Behaviour, BehaviourError};
pub(crate) use library::LoadedCase;
pub use library::{BehaviourCase, BehaviourLibrary};
pub use pool::{Evidence, Match, Pool};
pub(crate) use ranking::Ranking;
pub use recogniser::Recogniser;
pub use recognition::{Guess, Recognition};
