//! The libraries of place and motion cases, and what their nearest cases suggest.

mod case;
mod ground;
mod level;
mod levels;
mod library;
mod neighbours;
mod packed;
pub(crate) mod reranker;
mod summary;
mod votes;

pub(crate) use case::{ACTION_AGE, Identity, Key, Kind, Outcome, State};
pub(crate) use ground::Ground;
pub(crate) use level::Level;
pub(crate) use levels::{Levels, Recognised, Search};
pub(crate) use library::{Cases, Draft, empty};
pub(crate) use neighbours::{Neighbours, Query};
pub(crate) use packed::Case;
pub(crate) use summary::NeighbourSummary;
pub(crate) use votes::Votes;
