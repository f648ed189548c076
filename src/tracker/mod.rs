//! The front door for things that move: positions in, forecasts and shots out.

mod config;
mod experts;
mod forecast;
mod frame;
mod goals;
mod intake;
mod knowledge;
mod memory;
mod mixture;
mod moves;
mod names;
mod observe;
mod path;
mod point;
mod roster;
mod saved;
mod search;
mod sighting;
mod track;
mod training;

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use config::TrackerConfig;
pub use forecast::Forecast;
pub use forecast::routes::{Precedent, Route, Whereabouts};
pub use forecast::shots::intercept::{NoShot, Shot};
pub use forecast::shots::projectile::{Projectile, Skill};
use knowledge::Knowledge;
pub use memory::Stats;
#[cfg(feature = "trace")]
pub(crate) use names::hash as name_hash;
pub use point::{Point, Up};
use roster::Roster;
pub use sighting::{ObserveError, Observed, Sighting};

use crate::SettingError;
use crate::actions::{ActionConfig, ActionPredictor};
use crate::behaviour::Recognition;

/// Watches any number of players, and learns during the match where each will go.
///
/// ```
/// use forecase::{Projectile, Sighting, Tracker};
///
/// let mut tracker = Tracker::default();
/// let (player, muzzle) = (1, [0.0, 0.0, 0.0]);
/// for frame in 0..600 {
///     let now = f64::from(frame) / 60.0;
///     let strafe = 200.0 * (now % 2.0 - 1.0).abs();
///     tracker.observe(Sighting::new(now, player, [500.0, strafe, 0.0]))?;
/// }
/// let forecast = tracker.forecast(player).unwrap();
/// let shot = forecast.intercept(muzzle, Projectile::new(900.0).hit_radius(40.0))?;
/// assert!(shot.chance > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tracker {
    #[serde(deserialize_with = "saved::checked_knowledge")]
    knowledge: Knowledge,
    actions: ActionPredictor,
    #[serde(deserialize_with = "saved::checked_roster")]
    roster: Roster,
    names: BTreeMap<u64, String>,
    /// The latest time of any sighting in this match.
    now: Option<f64>,
    is_frozen: bool,
    checksum: u64,
}

impl Tracker {
    /// A tracker that has seen nothing, with the memory for its cases reserved.
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        let knowledge = Knowledge::new(config)?;
        let TrackerConfig { horizon, action_steps: steps, .. } = knowledge.config;
        let actions = ActionPredictor::new(ActionConfig { horizon, steps, ..ActionConfig::default() })?;
        Ok(Self {
            knowledge,
            actions,
            roster: Roster::default(),
            names: BTreeMap::new(),
            now: None,
            is_frozen: false,
            checksum: 0,
        })
    }

    /// The settings.
    pub fn config(&self) -> &TrackerConfig {
        &self.knowledge.config
    }

    /// The player's forecast as of their latest sighting, if they have been seen with a position.
    pub fn forecast(&self, player: u64) -> Option<&Forecast> {
        let (index, _, track) = self.roster.tracks.get_full(&player)?;
        self.roster.presences[index].is_some().then_some(&track.forecast)
    }

    /// The players being tracked.
    pub fn players(&self) -> impl ExactSizeIterator<Item = u64> {
        self.roster.tracks.keys().copied()
    }

    /// The latest time of any sighting in this match.
    pub fn time(&self) -> Option<f64> {
        self.now
    }

    /// The goals that the player is likeliest to reach next: any event tag but `spawn`, `death` and `teleport`.
    pub fn behaviour(&self, player: u64) -> Option<Recognition<'_>> {
        let track = self.roster.tracks.get(&player)?;
        Some(track.intent.recognition(&self.knowledge.goals, &track.forecast))
    }

    /// Where the likeliest next goal has been reached before, and the chance that the player is heading there.
    pub fn destination(&self, player: u64) -> Option<(DVec3, f64)> {
        let track = self.roster.tracks.get(&player)?;
        let (site, chance) = track.intent.likeliest_site(&self.knowledge.goals, &track.forecast)?;
        Some((self.config().up.to_game(site), f64::from(chance)))
    }

    /// A running hash of every sighting and its forecast, for noticing when two copies have diverged.
    pub fn checksum(&self) -> u64 {
        let waiting = self.roster.waiting.iter().filter_map(|player| self.roster.tracks.get(player));
        waiting.fold(self.checksum, |sum, track| sum.wrapping_add(track.checksum()))
    }
}

impl Default for Tracker {
    fn default() -> Self {
        Self::new(TrackerConfig::default()).expect("the default settings are valid")
    }
}
