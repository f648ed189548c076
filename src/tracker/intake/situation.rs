//! What a player is doing right now, in terms that suit any game.

use glam::{DVec3, Vec2, Vec3};

use super::speeds::Scale;
use super::surroundings::Surroundings;
use super::timeline::Timeline;
use crate::tracker::frame::{Camera, Frame};
use crate::tracker::path::FASTEST;

/// The steps back at which each stretch of the past ends.
pub(crate) const LAGS: [f64; 10] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 11.0, 15.0, 20.0, 28.0];
/// A turn of this many radians in a step counts as about half the sharpest.
const BRISK_TURN: f32 = 0.25;
/// A change of velocity, as a share of the agility, that is hardly one; and one that starts a new course.
const SLIGHT_CHANGE: f32 = 0.03;
const SWERVE: f32 = 0.3;
/// A step is straight if its change of velocity is less than this share of the one before.
const STRAIGHT: f32 = 0.1;
/// How much a change of velocity counts, beside velocity, in which way the player is tending.
const TENDENCY: f32 = 4.0;
/// A player who has just done more than their usual is taken to be at least this share as agile as that.
const SUDDEN_AGILITY: f32 = 0.3;

/// Velocities are in paces, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub scale: Scale,
    pub camera: Camera,
    pub frame: Frame,
    pub is_mirrored: bool,
    pub velocity: Vec3,
    /// Over each stretch of the past. Before what is known, the player is taken to have moved as they first did.
    pub past: [Vec3; LAGS.len()],
    /// The turn in a step over each of those stretches, within ±1.
    pub turns: [f32; LAGS.len()],
    /// Half the change of velocity over the last step, and over the step before.
    pub change: [Vec3; 2],
    pub forward: Vec2,
    /// Now, and two steps ago.
    pub pitch: [f32; 2],
    /// How many steps of the past are known.
    pub known: f32,
    /// Seconds since the present action, the present course and the latest shot began.
    pub action_age: Option<f32>,
    pub course_age: f32,
    pub shot_age: f32,
    pub surroundings: Surroundings,
}

impl Situation {
    /// The situation of a player with no action, on a course of no known age. `velocity` is the game's, if it gave one.
    pub fn new(timeline: &Timeline, velocity: Option<DVec3>, mut scale: Scale, camera: Camera) -> Self {
        let (step, per_pace) = (timeline.track.step(), f64::from(scale.pace).recip());
        let in_paces = |velocity: DVec3| (velocity * per_pace).clamp_length_max(FASTEST.into()).as_vec3();
        let [newest, before, earlier] = [0.0, 1.0, 2.0].map(|steps| in_paces(timeline.velocity(steps * step)));
        let mut change = [(newest - before) * 0.5, (before - earlier) * 0.5];
        // Drawn in straight lines between slower updates, a player shows no change on most steps, so the last one stands.
        if timeline.track.window() < 0.5 * step && change[0].length() < STRAIGHT * change[1].length() {
            change[0] = change[1];
        }
        let velocity = velocity.map_or(newest, in_paces);

        let (mut past, mut turns) = ([velocity; LAGS.len()], [0.0; LAGS.len()]);
        let (mut later, mut since, mut pitch) = (timeline.now, 0.0, [timeline.now.pitch; 2]);
        for (index, lag) in LAGS.into_iter().enumerate() {
            let ago = (lag * step).min(timeline.known);
            if ago - since < 0.01 * step {
                let first = past[index.saturating_sub(1)];
                past[index..].fill(first);
                break;
            }
            let (sample, per_second) = (timeline.ago(ago), (ago - since).recip());
            let turn = ((later.yaw - sample.yaw) * step * per_second) as f32;
            past[index] = in_paces((later.position - sample.position) * per_second);
            turns[index] = turn / (turn.abs() + BRISK_TURN);
            pitch[1] = if index < 2 { sample.pitch } else { pitch[1] };
            (later, since) = (sample, ago);
        }
        scale.agility = scale.agility.max(SUDDEN_AGILITY * velocity.distance(past[3]).max(2.0 * change[0].length()));

        let (sin, cos) = libm::sincos(timeline.now.yaw);
        let forward = Vec2::new(cos as f32, sin as f32);
        // The frame is mirrored so that the player is tending to the left. Rounding must not decide that.
        let is_mirrored = forward.perp_dot((velocity + change[0] * TENDENCY).truncate()) + turns[0] < -1e-4;
        Self {
            scale,
            camera,
            frame: Frame::new(camera, forward, is_mirrored),
            is_mirrored,
            velocity,
            past,
            turns,
            change,
            forward,
            pitch,
            known: (timeline.known / step) as f32,
            action_age: None,
            course_age: 1.0,
            shot_age: f32::MAX,
            surroundings: Surroundings::default(),
        }
    }

    /// The direction of the latest change of velocity, shorter if the change is slight.
    pub fn push(&self) -> Vec3 {
        self.change[0] / (self.change[0].length() + SLIGHT_CHANGE * self.scale.agility)
    }

    /// How much faster the player went over the last four steps than now.
    pub fn lately(&self) -> Vec3 {
        self.past[..4].iter().sum::<Vec3>() * 0.25 - self.velocity
    }

    pub fn is_swerving(&self) -> bool {
        self.change[0].length() > SWERVE * self.scale.agility.max(0.1)
    }

    /// Whether the player has not moved for as long as the features go back.
    pub fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO && self.past.iter().all(|&past| past == Vec3::ZERO)
    }
}
