//! Habits: what is guessed, what is listed, and what is kept.

mod accuracy;
#[cfg(feature = "cli")]
mod command;
mod limits;
mod literals;
mod players;
#[cfg(feature = "save")]
mod saving;
#[cfg(feature = "trace")]
mod traces;
