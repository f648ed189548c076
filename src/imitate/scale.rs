//! The unit in which everything is learned: one second of the player's running.
//!
//! With lengths in that unit, one set of constants suits every game.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Recording;
use super::recording::{SPEEDS, TICKS};

/// The furthest from the origin that anything is learned, in seconds of running.
const FURTHEST: f32 = 2e6;
/// More seconds than this between two frames, and more than two ticks, are a gap.
const LONGEST_FRAME: f64 = 0.5;

/// Converts between the game's coordinates and the learned ones.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub(crate) struct Scale {
    origin: DVec3,
    /// The player's usual speed, in the game's units a second.
    pub speed: f64,
    /// Seconds between recorded frames.
    pub tick: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    origin: DVec3,
    speed: f64,
    tick: f64,
}

impl TryFrom<Unchecked> for Scale {
    type Error = &'static str;

    fn try_from(Unchecked { origin, speed, tick }: Unchecked) -> Result<Self, Self::Error> {
        let is_valid = origin.is_finite() && SPEEDS.contains(&speed) && TICKS.contains(&tick);
        is_valid.then_some(Self { origin, speed, tick }).ok_or("the tick or the speed is out of range")
    }
}

impl Scale {
    /// `recording` has at least one run.
    pub fn of(recording: &Recording) -> Self {
        Self { origin: recording.runs()[0].states[0].position, speed: recording.speed(), tick: recording.tick() }
    }

    pub fn point(&self, position: DVec3) -> Vec3 {
        self.vector(position - self.origin)
    }

    pub fn vector(&self, vector: DVec3) -> Vec3 {
        (vector / self.speed).as_vec3().clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST))
    }

    pub fn game_point(&self, point: Vec3) -> DVec3 {
        self.origin + self.game_vector(point)
    }

    pub fn game_vector(&self, vector: Vec3) -> DVec3 {
        vector.as_dvec3() * self.speed
    }

    /// The seconds from one frame to the next; `None` across a gap, or if the clock went back.
    pub fn elapsed(&self, from: f64, to: f64) -> Option<f64> {
        Some(to - from).filter(|elapsed| (0.0..=LONGEST_FRAME.max(2.0 * self.tick)).contains(elapsed))
    }

    /// The whole number of ticks nearest to `seconds`; at least one.
    pub fn ticks(&self, seconds: f32) -> usize {
        ((f64::from(seconds) / self.tick).round() as usize).max(1)
    }
}

/// Whether a loaded point is one that learning could have produced.
pub(crate) fn is_within_bounds(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FURTHEST)).all()
}

/// The cube of side `size` that holds `point`.
pub(crate) fn cell(point: Vec3, size: f32) -> [i32; 3] {
    (point / size).floor().to_array().map(|axis| axis as i32)
}
