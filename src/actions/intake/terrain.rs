//! What is known of the level: its middle, and the platforms that players have walked on.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::actions::Situation;

/// The most platforms known. A new one replaces the one that has gone unused longest.
const PLATFORMS: usize = 16;
/// Lengths are in beats of travel. Heights closer than this are the same.
const SAME_HEIGHT: f32 = 0.01;
/// A platform is taken to go on this far past where anyone has stood, and grows to take in a step this far past.
const MARGIN: f32 = 1.0;
const GROWTH: f32 = 4.0;

/// A level surface, as a box around the places where players have walked on it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Platform {
    height: f32,
    low: Vec2,
    high: Vec2,
}

impl Platform {
    fn spans(&self, spot: Vec2, margin: f32) -> bool {
        spot.cmpge(self.low - margin).all() & spot.cmple(self.high + margin).all()
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Terrain {
    middle: Vec2,
    sightings: u16,
    has_depth: bool,
    /// The latest to be walked on comes first.
    platforms: [Option<Platform>; PLATFORMS],
}

impl Terrain {
    pub fn note(&mut self, situation: &Situation) {
        self.sightings = self.sightings.saturating_add(1);
        self.middle = self.middle.lerp(situation.position.truncate(), 1.0 / f32::from(self.sightings));
        // Until now the game was taken to be seen from the side.
        if !self.has_depth && situation.velocity.z != 0.0 {
            (self.has_depth, self.platforms) = (true, Default::default());
        }
    }

    pub fn up(&self, vector: Vec3) -> f32 {
        if self.has_depth { vector.z } else { vector.y }
    }

    pub fn off_centre(&self, position: Vec3) -> Vec3 {
        position - self.middle.extend(position.z)
    }

    /// What is left of `vector` without its height.
    pub fn across(&self, vector: Vec3) -> Vec2 {
        Vec2::new(vector.x, if self.has_depth { vector.y } else { 0.0 })
    }

    /// Notes that someone walked at `position`. `unit` is a beat of travel.
    pub fn note_step(&mut self, position: Vec3, unit: f32) {
        let (height, spot) = (self.up(position), self.across(position));
        let place = self.platform_at(position, GROWTH, unit);
        self.platforms[..=place.unwrap_or(PLATFORMS - 1)].rotate_right(1);
        let (low, high) = place.and(self.platforms[0]).map_or((spot, spot), |platform| (platform.low, platform.high));
        self.platforms[0] = Some(Platform { height, low: low.min(spot), high: high.max(spot) });
    }

    /// Whether `position` is on a known platform.
    pub fn supports(&self, position: Vec3, unit: f32) -> bool {
        self.platform_at(position, 2.0 * MARGIN, unit).is_some()
    }

    fn platform_at(&self, position: Vec3, margin: f32, unit: f32) -> Option<usize> {
        let (height, spot) = (self.up(position), self.across(position));
        self.platforms().position(|platform| {
            (platform.height - height).abs() <= SAME_HEIGHT * unit && platform.spans(spot, margin * unit)
        })
    }

    /// The height of the highest platform below `position`.
    pub fn floor(&self, position: Vec3, unit: f32) -> Option<f32> {
        let (height, spot) = (self.up(position), self.across(position));
        let below =
            self.platforms().filter(|platform| platform.height <= height && platform.spans(spot, MARGIN * unit));
        below.map(|platform| platform.height).reduce(f32::max)
    }

    /// Beats until a flight comes down on a platform. `step` is its velocity and `gravity` its fall, per beat.
    pub fn landing(&self, position: Vec3, step: Vec3, gravity: f32, unit: f32) -> Option<f32> {
        let arrival = |platform: &Platform| {
            let (drop, climb) = (self.up(position) - platform.height, self.up(step));
            // NaN for a platform that the flight never reaches.
            let beats = (climb + (climb * climb + 2.0 * gravity * drop).sqrt()) / gravity;
            (beats >= 0.0 && platform.spans(self.across(position + step * beats), MARGIN * unit)).then_some(beats)
        };
        self.platforms().filter_map(arrival).reduce(f32::min)
    }

    fn platforms(&self) -> impl Iterator<Item = &Platform> {
        self.platforms.iter().map_while(Option::as_ref)
    }
}
