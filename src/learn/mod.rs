//! Small learners that know nothing of games.

#[cfg(feature = "imitate")]
pub mod cluster;
#[cfg(feature = "imitate")]
pub mod nets;
#[cfg(feature = "trace")]
pub(crate) mod stats;
#[cfg(feature = "imitate")]
pub(crate) mod vectors;

pub(crate) mod dense;
pub(crate) mod lanes;
pub(crate) mod matrix;
pub(crate) mod online;
pub(crate) mod ridge;
pub(crate) mod ring;
