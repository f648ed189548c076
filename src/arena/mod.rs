//! A seeded 2D combat world, in which scripted players meet agents that predict them.
//!
//! A [`World`] on a [`Map`] is played by [`Player`]s: a [`Scripted`] one of some [`Style`], a [`TrackingAgent`] driven
//! by a [`Predictor`], or your own. A [`Recorder`] writes the match down as a trace.
//!
//! # Rules
//!
//! The world advances 20 times a second. A square is 64 units, a body has a radius of 16, and full speed is 320 units a
//! second. A fighter has 100 health, and respawns a second after dying.
//!
//! | Weapon | Speed | Hit radius | Damage | Reload |
//! | --- | --- | --- | --- | --- |
//! | `blaster` | 900 | 22 | 8 | 0.5 s |
//! | `rocket` | 650 | 32 | 20 | 0.8 s |
//! | `railgun` | hitscan | 18 | 30 | 1.5 s |
//!
//! By default a scripted player notices the rival 0.2 s late. Its course wanders by 6°, its aim by 3° and its timings
//! by 15%.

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
