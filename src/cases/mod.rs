//! The case library: a primary state links to views, and each view to an action.

mod admission;
mod config;
mod library;
mod maintain;
mod merge;
mod policy;
mod saved;
mod slots;

pub use admission::{Admission, Counts, Verdict};
pub use config::LibraryConfig;
pub use library::Library;
pub(crate) use library::{check_state, check_time};
pub use policy::{Candidate, Eviction, Maintenance, Policy, Usefulness};
pub use slots::CaseId;
