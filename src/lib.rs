//! Learns, during a match, what a player will do next.
//!
//! Start with [`Tracker`]: give it a [`Sighting`] of each player on every frame, and ask its [`Forecast`] where they
//! will be and how to hit them. [`engine::Engine`] is the same idea for any domain, with your own state and actions.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | none | The tracker, the engine, behaviours, actions, habits, the shadow, navmeshes, the case library and its index |
//! | `save` | `model`: saving and loading |
//! | `toml` | Behaviours declared in TOML |
//! | `threads` | `background`: a tracker on its own thread; and batches on all cores |
//! | `trace` | `trace`: recorded play, as CSV or Quake 2 demos |
//! | `imitate` | `imitate`: agents that play like a recorded person |
//! | `arena`, `eval`, `report` | The 2D world, scoring and experiments, and HTML pages |
//! | `cli` (default) | All of those, and the `forecase` command |

pub mod actions;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "threads")]
pub mod background;
pub mod behaviour;
pub mod cases;
pub mod engine;
#[cfg(feature = "eval")]
pub mod eval;
pub mod habits;
#[cfg(feature = "imitate")]
pub mod imitate;
pub mod index;
pub mod learn;
#[cfg(feature = "save")]
pub mod model;
pub mod navmesh;
#[cfg(feature = "report")]
pub mod report;
pub mod shadow;
#[cfg(feature = "trace")]
pub mod trace;

mod angles;
mod labels;
mod memory;
mod scoped;
mod sections;
mod setting;
mod stitch;
mod tracker;
mod v2;

pub use glam::{DVec3, Vec3};
pub use labels::{Label, LabelError, Labels};
pub use memory::{MEMORY_LIMIT, TooLarge};
pub use setting::SettingError;
pub use tracker::{
    Forecast, NoShot, ObserveError, Observed, Place, Point, Precedent, Projectile, Route, Search, Shot, Sight,
    Sighting, Skill, Stats, Tracker, TrackerConfig, Up, Whereabouts,
};
