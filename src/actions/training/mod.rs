//! Learns from each scene and forecast once its outcome is known.

pub mod pending_samples;
pub mod trainer;
