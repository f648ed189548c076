//! Behaviours: what a player is trying to do, recognised from the views that led to the same goal before.
//!
//! Start with [`Recogniser`], and tell it to `leave` when a player dies. No two behaviours may have the same goal. A
//! probability is the chance that the behaviour is the next to be completed, within `steps × interval`.
//!
//! # Method
//!
//! 1. Every `interval`, the view and action become a *step*. When a goal is met, the last `steps` since the previous
//!    goal become a case, unless they would fill less than a quarter of one.
//! 2. A case stays in the [`Pool`] if the new step matches its present step or one of the next two, by at least
//!    `least_similarity`. Otherwise it enters afresh at its best matching step, or drops out.
//! 3. Every view is also compared with the *early* steps, which had a quarter to a half of `steps` still to come. They
//!    vote by similarity, and give a naive Bayes score, which finds the literals that matter.
//! 4. Those two, and each behaviour's longest run, number of matches and closeness, feed a softmax. It learns from how
//!    each guess turned out, which calibrates the probabilities.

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
