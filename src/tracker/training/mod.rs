//! Learns from each forecast once its outcome is known.

mod learn;
pub(crate) mod pending;
mod reverse;
