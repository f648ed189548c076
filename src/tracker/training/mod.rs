//! Learns from each forecast once its outcome is known, and files its case.

mod pending;
mod reversed;
mod sample;

pub(super) use pending::Pending;
pub(super) use reversed::learn_reversed;
pub(super) use sample::PendingSample;
