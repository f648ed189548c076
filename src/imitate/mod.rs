//! Agents learned from traces, with no map geometry.
//!
//! A [`Recording`] is one player's play. A [`Navigation`] is what is learned from it about getting
//! around, and a [`Navigator`] plays that: a [`State`] in and [`Controls`] out, on each frame. It
//! can play in your game, or in a [`World`] learned from the same traces.

pub mod agent;
pub mod combat;
pub mod reactive;
pub mod tactics;

mod body;
mod error;
mod example;
mod footage;
mod likeness;
mod map;
mod motion;
mod navigation;
mod navigator;
mod pace;
mod playback;
mod recording;
mod scale;
mod state;
mod strategy;
mod world;

pub use error::ImitateError;
pub use example::{doc_example, doc_trace};
pub use likeness::{Likeness, Tolerances};
pub use map::{Edge, EdgeKind, Item, Map, Placement};
pub use motion::{Guide, Motion};
pub use navigation::{Navigation, NavigationConfig};
pub use navigator::Navigator;
pub use playback::{Playback, Retrieval, Stuck, Unstuck};
pub use recording::{Recording, Run, RunEnd};
pub use state::{Controller, Controls, Pickups, Rival, State};
pub use strategy::{PickupTrials, Strategy};
pub use world::{Play, World};

use crate::index::Index;

/// An index of finite `keys`, each under its place among them.
fn index_of<const D: usize>(keys: impl ExactSizeIterator<Item = Option<[f32; D]>>, weights: &[f32; D]) -> Index<D> {
    let mut index = Index::new(keys.len());
    index.set_metric(weights);
    for (id, key) in (0..).zip(keys) {
        if let Some(key) = key {
            index.insert(id, &key).expect("keys are bounded, and ids are new and within the capacity");
        }
    }
    index
}
