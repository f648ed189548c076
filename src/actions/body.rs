//! A player's situation as numbers that mean the same at any scale, whichever way they face.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Situation;
use super::clock::BEAT;

/// How many numbers describe a body.
pub(super) const MEASURES: usize = 16;

/// Where each number is. Lengths are in beats of travel at the pace.
pub(super) mod measure {
    pub const HEIGHT: usize = 0;
    /// How far from the middle of play, along the facing.
    pub const FORWARD: usize = 1;
    pub const ADVANCE: usize = 2;
    pub const CLIMB: usize = 3;
    pub const RIVAL_AHEAD: usize = 4;
    pub const RIVAL_ABOVE: usize = 5;
    /// Beats until they are back on the ground that they left, at most [`super::FAR`]; 0 on the ground.
    pub const LANDING: usize = 6;
    pub const AIRBORNE: usize = 7;
    /// Beats since they were hurt, at most twice [`super::FAR`].
    pub const UNHURT: usize = 9;
    pub const RIVAL_DISTANCE: usize = 10;
    /// The height five beats on, at the present climb.
    pub const HEIGHT_SOON: usize = 14;
    pub const OFF_CENTRE: usize = 15;
}

/// Beats beyond which it does not matter when something happens.
const FAR: f32 = 10.0;
/// Gravity is taken to be this, in paces per beat, until a fall shows it; and at most half as much again.
const GRAVITY: f32 = 0.25;
/// A climb slower than this share of the pace is level.
const LEVEL: f32 = 0.01;

/// The middle of where play has been.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stage {
    middle: Vec2,
    sightings: u16,
    has_depth: bool,
}

impl Stage {
    pub fn note(&mut self, situation: &Situation) {
        self.sightings = self.sightings.saturating_add(1);
        self.middle = self.middle.lerp(situation.position.truncate(), 1.0 / f32::from(self.sightings));
        self.has_depth |= situation.velocity.z != 0.0;
    }

    fn up(&self, vector: Vec3) -> f32 {
        if self.has_depth { vector.z } else { vector.y }
    }
}

/// The latest situation, and the little of its past that matters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Body {
    position: Vec3,
    velocity: Vec3,
    /// Change in velocity per beat.
    push: Vec3,
    facing: Vec2,
    rival_offset: Vec3,
    pace: f32,
    health: f32,
    /// The height of the last ground, and the beats since they left it.
    ground: f32,
    aloft: f32,
    unhurt: f32,
}

impl Body {
    /// `before` is the body so many beats earlier.
    pub fn new(now: &Situation, before: Option<(Self, f32)>, stage: &Stage) -> Self {
        let Situation { position, velocity, rival_offset, pace, health, .. } = *now;
        let heading = now.facing.truncate().try_normalize().or_else(|| velocity.truncate().try_normalize());
        let facing = heading.or(before.map(|(before, _)| before.facing)).unwrap_or(Vec2::X);
        let (push, ground, aloft, unhurt) = (Vec3::ZERO, stage.up(position), 0.0, 2.0 * FAR);
        let mut body = Self { position, velocity, push, facing, rival_offset, pace, health, ground, aloft, unhurt };
        if let Some((before, beats)) = before {
            body.push = before.push.lerp((velocity - before.velocity) / beats, beats.min(1.0));
            body.unhurt = if health < before.health { 0.0 } else { unhurt.min(before.unhurt + beats) };
            if stage.up(velocity).abs() > LEVEL * pace {
                (body.ground, body.aloft) = (before.ground, before.aloft + beats);
            }
        }
        body
    }

    /// The numbers that [`measure`] names, and a few more that only serve to compare one body with another.
    pub fn measures(&self, rival: Option<&Self>, stage: &Stage) -> [f32; MEASURES] {
        if self.pace <= 0.0 {
            return [0.0; MEASURES];
        }
        let ahead = |vector: Vec3| vector.truncate().dot(self.facing);
        // Near differences matter more than far ones.
        let squash = |length: f32| 2.0 * ((1.0 + length.abs()).sqrt() - 1.0).copysign(length);
        let unit = self.pace * BEAT;
        let (velocity, offset) = (self.velocity / self.pace, self.rival_offset / unit);
        let rival_velocity = rival.map_or(Vec3::ZERO, |rival| rival.velocity / self.pace);
        let (height, climb) = (stage.up(self.position) / unit, stage.up(velocity));
        let off_centre = (self.position - stage.middle.extend(self.position.z)) / unit;
        let is_aloft = self.aloft > 0.0;
        [
            0.6 * height,
            ahead(off_centre) / 6.0,
            2.0 * ahead(velocity),
            2.0 * climb,
            squash(ahead(offset)),
            squash(stage.up(offset)),
            if is_aloft { self.landing(height - self.ground / unit, climb, stage) } else { 0.0 },
            f32::from(is_aloft),
            velocity.length(),
            self.unhurt,
            squash(offset.length()),
            (1.0 + self.aloft).sqrt(),
            ahead(rival_velocity),
            stage.up(rival_velocity),
            0.4 * (height + 5.0 * climb),
            ahead(off_centre).abs() / 4.0,
        ]
    }

    /// Beats until a fall from `drop` above the last ground ends; [`FAR`] from below it.
    fn landing(&self, drop: f32, climb: f32, stage: &Stage) -> f32 {
        let seen = -stage.up(self.push) / self.pace;
        let gravity = if self.aloft < 1.5 || seen < 0.0 { GRAVITY } else { seen.clamp(1e-3, 1.5 * GRAVITY) };
        let beats = (climb + (climb * climb + 2.0 * gravity * drop).sqrt()) / gravity;
        if beats >= 0.0 { beats.min(FAR) } else { FAR }
    }
}
