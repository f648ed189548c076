//! A seeded 2D combat world, in which scripted players meet agents that predict them.
//!
//! A [`World`] on a [`Map`] is played by [`Player`]s: a [`Scripted`] one of some [`Style`], a [`TrackingAgent`] driven
//! by a [`Predictor`], or your own. A [`Recorder`] writes the match down as a trace.

#[cfg(feature = "imitate")]
mod clones;
#[cfg(feature = "imitate")]
mod driver;
mod gear;
mod map;
mod predictor;
mod record;
mod scripted;
mod stealth;
mod tracking;
mod view;
mod world;

#[cfg(feature = "imitate")]
pub use clones::Clones;
#[cfg(feature = "imitate")]
pub use driver::Driver;
pub use gear::{Ballistics, Item, ItemKind, Missile, Weapon};
pub use glam::DVec2;
pub use map::{Map, MapError, Tile};
pub use predictor::{Contender, Guess, LibraryCount, Method, NGram, Predictor, Settings};
pub use record::Recorder;
pub use scripted::{Scripted, Style, Temperament};
pub use stealth::{Hider, Hunter, Stealth};
pub use tracking::{Role, TrackingAgent};
pub use view::{Literals, paper_behaviours};
pub use world::{Controls, Entrant, Events, Fighter, Player, Senses, Tally, World};
