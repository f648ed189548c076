//! Lists the actions that memory suggests for a scene, with features that say how strongly.

pub mod candidates;
pub mod features;
pub mod neighbourhood;
pub mod shortlist;
pub mod similarity;
