//! The predictor of discrete actions, through its public interface.

#[cfg(feature = "eval")]
mod against_ngrams;
mod memory;
mod real_time;
mod refusals;
mod scripts;
mod turns;
#[cfg(feature = "save")]
mod version_2;
