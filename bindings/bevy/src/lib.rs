//! A Bevy plugin that learns what players will do next. Mark an entity [`Observed`], and read its [`Forecast`].
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_forecase::{ForecasePlugin, Forecast, Observed, Projectile};
//!
//! fn aim(player: Single<&Forecast>) {
//!     if let Ok(shot) = player.intercept(Vec3::X * 9.0, Projectile::new(20.0).hit_radius(1.0)) {
//!         info!("fire along {:?}", shot.direction);
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TransformPlugin, ForecasePlugin::default())).add_systems(Update, aim);
//! let player = app.world_mut().spawn(Observed::default()).id();
//! app.update();
//! assert!(app.world().entity(player).contains::<Forecast>());
//! ```

mod forecast;
mod forecaster;
#[cfg(feature = "gizmos")]
mod gizmos;
mod habits;
mod observed;
mod plugin;
mod search;
mod shadow;

pub use forecase;
pub use forecase::behaviour::Behaviour;
pub use forecase::navmesh::{Navmesh, NavmeshData};
pub use forecase::{NoShot, Projectile, Sight, Skill, TrackerConfig, Up};
pub use forecast::{Forecast, Shot};
pub use forecaster::Forecaster;
#[cfg(feature = "gizmos")]
pub use gizmos::{ForecastGizmoPlugin, ForecastGizmos};
pub use habits::Habits;
pub use observed::Observed;
pub use plugin::{ForecasePlugin, ForecaseSystems, Refused};
pub use search::Search;
pub use shadow::{Controls, Played, Shadow, Watched};

#[cfg(all(doctest, feature = "gizmos"))]
#[doc = include_str!("../../../docs/integration/bevy.md")]
struct Guide;
