//! The live shadow.

mod controls;
#[cfg(all(feature = "arena", feature = "imitate"))]
mod duels;
mod learning;
mod places;
#[cfg(all(feature = "eval", feature = "imitate"))]
mod recorded;
mod refusals;
#[cfg(feature = "save")]
mod saving;
mod scenes;
