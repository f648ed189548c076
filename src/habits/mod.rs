//! Habits that a designer can read: what a player does, given the literals that hold.
//!
//! Start with [`Habits`].
//!
//! A question may leave literals out. One that nine events in ten mention then means "whatever it is". A rarer one,
//! such as `hurt`, is taken not to hold. Of the seeds that apply, those with the most literals count, and they fade as
//! the player's own occasions outnumber their `total`.
//!
//! # Method
//!
//! Each event is a view and an action in the player's case library. A question fits a weighted context tree to them.
//!
//! 1. The events are split by each predicate in turn, and the best splits again, up to three deep. Bare names that
//!    never hold together count as one predicate.
//! 2. Each context predicts by its counts, smoothed towards its parent. Bayesian online change-point detection decides
//!    how far back the counts go.
//! 3. Splits are mixed by how well they would have predicted each event from those before. All the values of a
//!    predicate are judged together, so a habit for one attack lends weight to a habit for another.
//! 4. A habit is listed if the player does it clearly more than half the time, at least four times, and its split's
//!    Bayes factor is large for the number of splits tried. It is dropped if it fails outside the occasions of a better
//!    one, as a literal that merely goes with the cause does.
//!
//! # Limits
//!
//! | Limit | Beyond it |
//! | --- | --- |
//! | 4,096 literals, words in literals, or actions | The least used go, down to 3,072. An event goes with its action |
//! | 23 predicates, and 64 bare names, for a player | The rarest predicates and the longest unseen names are ignored |
//! | 1,024 literals over all seeds | `seed` gives an error |
//! | 16 KB of literals in a list | `list` allocates |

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
