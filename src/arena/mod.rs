//! The 2D world.

#[cfg(feature = "imitate")]
mod clone;
#[cfg(feature = "imitate")]
mod learned;
mod map;
mod predictor;
mod world;

#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use clone::*;
#[cfg(feature = "imitate")]
#[allow(unused_imports)]
pub use learned::*;
#[allow(unused_imports)]
pub use predictor::*;
pub use glam::DVec2;
pub use map::{Map, MapError, Navigator, Tile};
pub use world::{Ballistics, Controls, Entrant, Events, Fighter, Item, ItemKind, Missile, Player, Senses, Tally, Weapon, World};
