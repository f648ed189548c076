//! Agents learned from traces, with no map geometry.
//!
//! A [`Recording`] is one player's play. Each layer is learned from it once, and then played by any number of
//! [`Controller`]s: a [`State`] in and [`Controls`] out, on each frame. They can play in your game, or in a [`World`]
//! learned from the same traces.
//!
//! | Learned | Played by | Layer |
//! | --- | --- | --- |
//! | [`agent::AgentModel`] | [`agent::Agent`] | The next three together |
//! | [`Navigation`] | [`Navigator`], [`Playback`] | Getting around, and getting unstuck |
//! | [`combat::Combat`] | [`combat::Fighter`] | Weapon, aim and trigger |
//! | [`tactics::Tactics`] | [`tactics::Tactician`] | Footwork in a fight |
//! | [`reactive::Reflexes`] | [`reactive::Reactive`] | Drilled moves |

// Each group uses only those above it.
mod error;
mod lookup;
mod state;

mod recording;

mod scale;

mod likeness;
mod sensing;

pub mod combat;
mod navigation;
pub mod reactive;
pub mod tactics;

mod navigator;
mod world;

pub mod agent;
mod live;

pub use error::ImitateError;
pub use likeness::{Likeness, Tolerances};
pub use live::LiveAgent;
pub use navigation::{Edge, EdgeKind, Item, Map, Navigation, NavigationConfig, Placement, Strategy};
pub use navigator::{Guide, Motion, Navigator, Playback, Retrieval, Stuck, Unstuck};
pub use recording::{Recording, Run, RunEnd};
pub use state::{Controller, Controls, Pickups, Rival, State};
pub use world::{Play, World};
