//! Habits that a designer can read: what a player does, given the literals that hold.
//!
//! Start with [`Habits`]. `docs/habits.md` has the method and its measurements.

mod answer;
mod config;
mod features;
#[cfg(feature = "trace")]
mod feed;
mod habit;
mod learner;
mod names;
mod player;
mod runs;
mod saved;
mod search;
mod seeds;
mod tree;

pub use answer::Guess;
pub use config::HabitsConfig;
pub use habit::Habit;
pub use learner::Habits;
