//! The predictor of discrete actions, through its public interface.

#[cfg(feature = "eval")]
mod against_ngrams;
#[cfg(feature = "trace")]
mod against_repeating;
mod memory;
mod pads;
mod real_time;
mod refusals;
mod rollback;
mod scripts;
mod turns;
#[cfg(feature = "save")]
mod version_2;
