//! The libraries of place and motion cases, and finding what they suggest.

pub(super) mod appraisal;
pub(super) mod ground;
pub(super) mod habits;
pub(super) mod keys;
pub(super) mod levels;
pub(super) mod library;
pub(super) mod nearest;
pub(super) mod onward;
pub(super) mod places;
