//! Lists the actions that memory suggests for a scene, with features that say how strongly.

pub mod candidates;
pub mod extractor;
pub mod features;
pub mod fitted;
mod named;
pub mod neighbourhood;
pub mod query;
pub mod shortlist;
pub mod similarity;
