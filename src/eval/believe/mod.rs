//! The believability test: can a classifier tell two-second clips of an agent from the player's?

mod clip;
mod features;
mod judge;
mod study;
mod trees;

pub use clip::{CLIP_SECONDS, Clip};
pub use judge::{BelieveError, Giveaway, Verdict, judge_clips};
pub use study::{Believability, BelieveConfig, Suspect};
