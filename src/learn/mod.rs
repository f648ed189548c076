//! Small learners that know nothing of games.

#[cfg(feature = "imitate")]
pub mod cluster;
#[cfg(feature = "imitate")]
pub mod nets;
