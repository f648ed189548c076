//! The 2D world.

#[cfg(feature = "imitate")]
mod clone;
#[cfg(feature = "imitate")]
mod learned;
mod map;
mod predictor;
mod record;
mod scripted;
mod tracking;
mod view;
mod world;

#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use clone::*;
pub use glam::DVec2;
#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use learned::*;
pub use map::{Map, MapError, Navigator, Tile};
#[allow(unused_imports)]
pub use predictor::*;
pub use record::Recorder;
pub use scripted::{Scripted, Style, Temperament};
pub use tracking::{Role, TrackingAgent};
pub use view::{Literals, paper_behaviours};
pub use world::{
    Ballistics, Controls, Entrant, Events, Fighter, Item, ItemKind, Missile, Player, Senses, Tally, Weapon, World,
};
