//! The libraries of place and motion cases, and finding what they suggest.

pub(crate) mod ground;
pub(crate) mod keys;
pub(crate) mod level;
pub(crate) mod levels;
pub(crate) mod library;
pub(crate) mod motion_case;
pub(crate) mod nearest;
pub(crate) mod place_case;
pub(crate) mod reranker;
pub(crate) mod summary;
