//! What the goal predictor knows of one player at their latest sighting.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::recent::Recent;

/// Players fetch other things in the first seconds of a life.
const EARLY_LIFE: f64 = 8.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PlayerState {
    pub player: u64,
    pub time: f64,
    pub is_placed: bool,
    pub facing: Vec3,
    /// Trails behind `facing`.
    pub faced: Option<Vec3>,
    pub health: Option<f32>,
    pub best_health: f32,
    pub usual_health: Option<f32>,
    pub weapon: u16,
    pub spawned: Option<f64>,
    /// Health and weapon at the sighting before.
    pub before: (Option<f32>, u16),
    /// The goals of this life, and the site of the latest.
    pub reached: Recent<u16, 8>,
    pub last_site: Option<u8>,
}

impl PlayerState {
    /// How far health is below the player's usual, from −1 to 1; 0 if that is not known.
    pub fn hurt(&self) -> f32 {
        let known = self.health.zip(self.usual_health).filter(|&(_, usual)| usual > 0.0);
        known.map_or(0.0, |(health, usual)| (1.0 - health / usual).clamp(-1.0, 1.0))
    }

    pub fn has_just_spawned(&self) -> bool {
        self.spawned.is_some_and(|time| self.time - time < EARLY_LIFE)
    }
}
