//! The case library: a primary state links to views, and each view to an action.

mod action;
mod admission;
mod checks;
mod config;
mod credit;
mod importance;
mod library;
mod maintain;
mod merge;
mod policy;
mod saved;
mod slots;
mod stored;
mod usage;
mod view;
mod vocabulary;

pub use action::Action;
pub(crate) use action::mean;
pub use admission::{Admission, Counts, Verdict};
pub(crate) use checks::{check_state, check_time};
pub use config::LibraryConfig;
pub use credit::leave_one_out;
pub(crate) use credit::{CaseVote, leave_one_out_of_choice};
pub use importance::Importance;
pub use library::Library;
pub use policy::{Candidate, Eviction, Maintenance, Policy, Usefulness};
pub use slots::CaseId;
pub(crate) use stored::{Stored, StoredCase};
pub(crate) use usage::Usage;
pub use view::{Literal, View};
pub use vocabulary::Vocabulary;
pub(crate) use vocabulary::split_literals;
