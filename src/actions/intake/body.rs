//! A player's situation as numbers that mean the same at any scale, whichever way they face.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::clock::BEAT;
use super::measures::Measure::*;
use super::measures::Measures;
use super::terrain::Terrain;
use crate::actions::Situation;

/// Beats beyond which it does not matter when something happens.
const FAR: f32 = 10.0;
/// Gravity is taken to be this, in paces per beat, until a fall shows it; and at most half as much again.
const GRAVITY: f32 = 0.25;
/// A speed below this share of the pace is none.
const STILL: f32 = 0.01;
/// Games freeze a player who is hit, even in the air, so for this many beats stillness does not show ground.
const STUN: f32 = 5.0;

/// The latest situation, and the little of its past that matters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    position: Vec3,
    velocity: Vec3,
    /// Change in velocity per beat.
    push: Vec3,
    facing: Vec2,
    rival_offset: Vec3,
    pace: f32,
    health: f32,
    /// The height of the last ground.
    ground: f32,
    /// Beats since they left the ground, were hurt, and landed.
    aloft: f32,
    unhurt: f32,
    settled: f32,
}

impl Body {
    /// A body with no past.
    pub fn new(now: &Situation, terrain: &Terrain) -> Self {
        let Situation { position, velocity, rival_offset, pace, health, .. } = *now;
        let (facing, ground) = (heading(now).unwrap_or(Vec2::X), terrain.up(position));
        let (push, aloft, unhurt, settled) = (Vec3::ZERO, 0.0, 2.0 * FAR, 2.0 * FAR);
        Self { position, velocity, push, facing, rival_offset, pace, health, ground, aloft, unhurt, settled }
    }

    /// This body so many `beats` later. The terrain learns where it walked.
    pub fn advance(&self, now: &Situation, beats: f32, terrain: &mut Terrain) -> Self {
        let mut next = Self::new(now, terrain);
        next.facing = heading(now).unwrap_or(self.facing);
        next.push = self.push.lerp((now.velocity - self.velocity) / beats, beats.min(1.0));
        next.unhurt = if now.health < self.health { 0.0 } else { next.unhurt.min(self.unhurt + beats) };

        let (still, unit) = (STILL * now.pace, now.pace * BEAT);
        let [was_level, is_level] = [self.velocity, now.velocity].map(|velocity| terrain.up(velocity).abs() <= still);
        if was_level && is_level && terrain.across(now.velocity).length() > 2.0 * still {
            terrain.note_step(now.position, unit);
        }
        // The step that lands is not yet level, so only a known platform shows a landing at once.
        let rests = is_level && (self.aloft == 0.0 || (was_level && next.unhurt > STUN));
        if rests || terrain.supports(now.position, unit) {
            next.settled = if self.aloft > 0.0 { 0.0 } else { self.settled + beats };
        } else {
            (next.ground, next.aloft) = (self.ground, self.aloft + beats);
        }
        next
    }

    pub fn measures(&self, rival: Option<&Self>, terrain: &Terrain) -> Measures {
        if self.pace <= 0.0 {
            return Measures::default();
        }
        let ahead = |vector: Vec3| vector.truncate().dot(self.facing);
        // Near differences matter more than far ones.
        let squash = |length: f32| 2.0 * ((1.0 + length.abs()).sqrt() - 1.0).copysign(length);
        let unit = self.pace * BEAT;
        let (velocity, offset) = (self.velocity / self.pace, self.rival_offset / unit);
        let rival_velocity = rival.map_or(Vec3::ZERO, |rival| rival.velocity / self.pace);
        let (height, climb) = (terrain.up(self.position) / unit, terrain.up(velocity));
        let forward = ahead(terrain.off_centre(self.position)) / unit;
        let is_aloft = self.aloft > 0.0;
        let (landing, drop) = if is_aloft { self.flight(terrain, unit) } else { (0.0, 0.0) };
        Measures::new([
            (Height, 0.6 * height),
            (Forward, forward / 6.0),
            (Advance, 2.0 * ahead(velocity)),
            (Climb, 2.0 * climb),
            (RivalAhead, squash(ahead(offset))),
            (RivalAbove, squash(terrain.up(offset))),
            (Landing, landing),
            (Airborne, f32::from(is_aloft)),
            (Speed, velocity.length()),
            (Unhurt, self.unhurt),
            (RivalDistance, squash(offset.length())),
            (Aloft, (1.0 + self.aloft).sqrt()),
            (RivalAdvance, ahead(rival_velocity)),
            (RivalClimb, terrain.up(rival_velocity)),
            (HeightSoon, 0.4 * (height + 5.0 * climb)),
            (OffCentre, forward.abs() / 4.0),
            (Drop, squash(drop)),
            (Closing, 4.0 / (1.0 + (offset + 3.0 * (rival_velocity - velocity)).length_squared() / 25.0)),
            (RivalHurt, rival.map_or(0.0, |rival| 24.0 / (6.0 + rival.unhurt))),
            (JustLanded, if is_aloft { 0.0 } else { 9.0 / (3.0 + self.settled) }),
        ])
    }

    /// The beats until they land, and their height above the floor.
    fn flight(&self, terrain: &Terrain, unit: f32) -> (f32, f32) {
        let seen = -terrain.up(self.push) / self.pace;
        let gravity = if self.aloft < 1.5 || seen < 0.0 { GRAVITY } else { seen.clamp(1e-3, 1.5 * GRAVITY) };
        let landing = terrain.landing(self.position, self.velocity * BEAT, gravity * unit, unit);
        let floor = terrain.floor(self.position, unit).unwrap_or(self.ground);
        (landing.map_or(FAR, |beats| beats.min(FAR)), (terrain.up(self.position) - floor) / unit)
    }
}

/// Where they look, or else where they go.
fn heading(now: &Situation) -> Option<Vec2> {
    now.facing.truncate().try_normalize().or_else(|| now.velocity.truncate().try_normalize())
}
