//! Plays recorded segments, and changes to another wherever one fits and leads somewhere better.
//!
//! A segment is played where it was recorded, or moved to the body and chosen by the situation in the body's own frame.
//! The live shadow and the agent that is learned from traces both move and fight by this.
//! Lengths in constants are in seconds of running, at the player's usual speed.

mod blend;
mod combat;
mod database;
mod frame;
mod ground;
mod keys;
mod pose;
mod profile;
mod proportions;
mod quantile;
mod search;
mod segment;
mod stitcher;
mod terrain;
mod weapons;

pub(crate) use combat::Collected;
pub(crate) use database::{Database, Tail};
pub(crate) use frame::{End, Frame, Sample};
pub(crate) use ground::{Ground, GroundPoint};
pub(crate) use pose::view_along;
#[cfg(feature = "imitate")]
pub(crate) use pose::{Pose, facing, turn};
pub(crate) use segment::Preview;
pub(crate) use stitcher::{Command, Senses, Step, Stitcher, Wishes};
pub(crate) use terrain::Mesh;
