//! One instant of a body: what was observed, and what follows from the instants before it.

use std::ops::Deref;

use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::pose::{facing, rotate, turn, view_along};
use crate::Label;

/// Slower than this, up or down, is level.
pub(super) const LEVEL: f32 = 0.01;
/// Seconds. Anything longer ago counts as this long ago.
const LONG_AGO: f32 = 8.0;
/// A target that moves this many times as fast as the player has been replaced by another, or has spawned.
const FASTEST_TARGET: f32 = 6.0;
/// Added to a range before its logarithm is taken, so that touching is not infinitely near.
const TOUCHING: f32 = 0.15;
/// A view further than this many degrees from the target is not aimed at it.
pub(super) const AIMED: f32 = 30.0;

/// What was observed, with z up. Part of the saved format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    /// Since the sample before.
    pub seconds: f32,
    pub level: u16,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// The rival or the ball.
    pub target: Option<Vec3>,
    /// A shot left on the way here.
    pub fire: bool,
    pub weapon: Option<Label>,
    /// The weapon was picked up in this life.
    pub is_collected: bool,
    pub action: Option<Label>,
    /// The action that began, or the input that was pressed, on the way here.
    pub choice: Option<Label>,
}

impl Sample {
    /// Whether a loaded sample is one that could have been observed, with labels below `names`.
    pub fn is_valid(&self, names: usize) -> bool {
        (0.0..=100.0).contains(&self.seconds)
            && self.target.into_iter().chain([self.position]).all(|point| point.abs().cmple(Vec3::splat(1e16)).all())
            && [self.yaw, self.pitch].iter().all(|angle| angle.abs() <= 360.0)
            && [self.weapon, self.action, self.choice].iter().flatten().all(|label| label.index() < names)
    }
}

/// What ended a run of frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum End {
    #[default]
    Lost,
    Death,
    Teleport,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub sample: Sample,
    pub velocity: Vec3,
    /// Degrees of yaw and of pitch a second.
    pub turn_rate: Vec2,
    /// How much the last step changed the [`rates`](Self::rates), in each second.
    pub change: [f32; 5],
    pub target_velocity: Vec3,
    /// The unit vector of the yaw.
    pub facing: Vec2,
    /// Degrees of yaw and pitch from the target to the view.
    pub miss: Vec2,
    /// The logarithm of the range to the target, in seconds of running.
    pub log_range: f32,
    /// Nothing seems to stand between the body and its target.
    pub has_sight: bool,
    /// The last step was level; and so was the one before, which the top of a jump is not.
    pub is_level: bool,
    pub is_standing: bool,
    /// The height at which the body last stood.
    pub floor: f32,
    pub since_shot: f32,
    pub since_switch: f32,
    pub action_age: f32,
    /// The player is taking aim, shooting at the target, or waiting to shoot again.
    pub is_engaged: bool,
    /// How the player had been playing: see [`Profile::style`](super::profile::Profile::style).
    pub style: Vec3,
    /// Counts the runs of a database, and the seconds within one.
    pub run: u32,
    pub time: f32,
    pub next: Option<u32>,
    pub previous: Option<u32>,
    /// Meaningful where there is no next frame.
    pub end: End,
}

impl Deref for Frame {
    type Target = Sample;

    fn deref(&self) -> &Sample {
        &self.sample
    }
}

impl Frame {
    /// The frame of `sample`. Its `velocity` is measured unless it is given. `speed` is the player's usual one.
    pub fn new(sample: Sample, before: Option<&Self>, velocity: Option<Vec3>, speed: f32) -> Self {
        let before = before.filter(|_| sample.seconds > 0.0);
        let rate = |from: Vec3, to: Vec3| (to - from) / sample.seconds;
        let velocity = velocity.or(before.map(|before| rate(before.position, sample.position))).unwrap_or_default();
        let target_velocity = before.and_then(|before| Some(rate(before.target?, sample.target?)));
        let is_level = velocity.z.abs() < LEVEL * speed;
        let is_standing = is_level && before.is_none_or(|before| before.is_level);
        let timer = |since: Option<f32>| since.map_or(LONG_AGO, |since| (since + sample.seconds).min(LONG_AGO));
        let line = sample.target.map(|target| target - sample.position);
        let miss = line.map(view_along).map(|view| Vec2::new(turn(view.x, sample.yaw), sample.pitch - view.y));
        let is_new_weapon = before.is_some_and(|before| before.weapon != sample.weapon);
        let is_new_action = before.is_some_and(|before| before.action != sample.action);
        let turned = before.map(|before| Vec2::new(turn(before.yaw, sample.yaw), sample.pitch - before.pitch));
        let mut frame = Self {
            sample,
            velocity,
            turn_rate: turned.map_or(Vec2::ZERO, |it| it / sample.seconds),
            target_velocity: target_velocity.filter(|it| it.length() < FASTEST_TARGET * speed).unwrap_or_default(),
            facing: facing(sample.yaw),
            miss: miss.unwrap_or(Vec2::new(180.0, 0.0)),
            log_range: line.map_or(0.0, |line| log_range(line.length() / speed)),
            is_level,
            is_standing,
            floor: before.filter(|_| !is_standing).map_or(sample.position.z, |before| before.floor),
            since_shot: if sample.fire { 0.0 } else { timer(before.map(|before| before.since_shot)) },
            since_switch: if is_new_weapon { 0.0 } else { timer(before.map(|before| before.since_switch)) },
            action_age: if is_new_action { 0.0 } else { timer(before.map(|before| before.action_age)) },
            time: before.map_or(0.0, |before| before.time + sample.seconds),
            ..Self::default()
        };
        if let Some(before) = before.filter(|before| before.time > 0.0) {
            let [now, then] = [&frame, &Self { facing: frame.facing, ..*before }].map(Self::rates);
            frame.change = std::array::from_fn(|at| (now[at] - then[at]) / sample.seconds);
        }
        frame
    }

    /// The speeds forward, left and up, and the rates of yaw and pitch.
    pub fn rates(&self) -> [f32; 5] {
        let Vec3 { x, y, z } = self.in_own_frame(self.velocity);
        [x, y, z, self.turn_rate.x, self.turn_rate.y]
    }

    /// `vector` as forward, left and up.
    pub fn in_own_frame(&self, vector: Vec3) -> Vec3 {
        rotate(Vec2::new(self.facing.x, -self.facing.y), vector)
    }

    pub fn is_aimed(&self) -> bool {
        self.miss.length_squared() < AIMED * AIMED
    }

    /// Whether both frames are of one pass, at most `seconds` apart.
    pub fn is_within(&self, other: &Self, seconds: f32) -> bool {
        self.run == other.run && (self.time - other.time).abs() <= seconds
    }

    /// What makes a player aim off: the target's sideways speed, and how fast that and their own each change the bearing.
    pub fn lead_causes(&self, speed: f32) -> DVec3 {
        let (line, range) = self.target.map_or(Vec2::ZERO, |it| (it - self.position).truncate()).normalize_and_length();
        let [theirs, own] = [self.target_velocity, self.velocity].map(|it| line.perp_dot(it.truncate()) / speed);
        (Vec2::new(theirs, own) / (TOUCHING + range / speed)).extend(theirs).as_dvec3()
    }
}

/// `range` is in seconds of running.
pub(super) fn log_range(range: f32) -> f32 {
    libm::logf(TOUCHING + range.min(1e6))
}
