//! The learners, the fighting layers, the whole agent and the believability test.
#![cfg(feature = "imitate")]

#[cfg(feature = "eval")]
mod believe;
#[cfg(feature = "eval")]
mod clones;
mod combat;
#[cfg(feature = "cli")]
mod command;
mod learners;
mod movement;
#[cfg(feature = "eval")]
mod recorded;
mod saved;
mod scenes;
mod whole;
