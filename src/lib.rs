//! Learns, during a match, what a player will do next.

pub mod actions;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "threads")]
pub mod background;
pub mod behaviour;
pub mod cases;
pub mod engine;
#[cfg(feature = "eval")]
pub mod eval;
#[cfg(feature = "imitate")]
pub mod imitate;
pub mod index;
pub mod learn;
#[cfg(feature = "save")]
pub mod model;
#[cfg(feature = "report")]
pub mod report;
#[cfg(feature = "trace")]
pub mod trace;

mod labels;
mod setting;
mod tracker;

pub use glam::{DVec3, Vec3};
pub use labels::{Label, LabelError, Labels};
pub use setting::SettingError;
pub use tracker::*;
