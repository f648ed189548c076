//! A case: what a player was doing, and what followed. Both are in physical terms, and keys are derived from them.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::learn::lanes::length;
use crate::tracker::frame::{Camera, Frame};
use crate::tracker::intake::Situation;
use crate::tracker::path::{HORIZON, KNOTS, Knots, NEAR, Path};

pub(crate) const KEY: usize = 16;
pub(crate) type Key = [f32; KEY];

/// The weights of the axes of the keys of place from above, of place from the side, and of motion.
const WEIGHTS: [Key; 3] = include!("key_weights.in");
/// Routes converge, so a place is keyed by where the player is expected after this share of the horizon.
const LOOK_AHEAD: f32 = 0.35;
/// Keeps motion cases seen from above apart from those seen from the side.
const OTHER_CAMERA: f32 = 4.0;
/// The focus counts most at about the root of this distance, in seconds of travel.
const NEARNESS: f32 = 0.25;
/// How far apart different actions lie, in the place and the motion key.
const ACTION_SPREAD: [f32; 2] = [1.5, 1.0];
/// The age of an action, a course and a pause, each as a weight and the seconds after which it has halved.
pub(crate) const ACTION_AGE: [f32; 2] = [2.5, 0.2];
const COURSE_AGE: [f32; 2] = [1.5, 1.0];
const PAUSE_AGE: [f32; 2] = [4.0, 1.0];
/// Below this many paces a player stands, and only the age of the pause tells one moment from the next.
const STANDING: f32 = 0.02;

/// Place cases are found in the level's frame and unit. Motion cases are found in the mover's, so they carry over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Place,
    Motion,
}

impl Kind {
    pub const MOTION_METRIC: Key = WEIGHTS[2];

    /// The weight of each axis of a key, for a player of this `pace`.
    pub fn metric(self, knots: &Knots, pace: f32, camera: Camera) -> Key {
        if self == Self::Motion {
            return Self::MOTION_METRIC;
        }
        let mut weights = WEIGHTS[usize::from(camera != Camera::Above)];
        weights[..3].iter_mut().for_each(|weight| *weight /= knots.effective_horizon());
        weights[..11].iter_mut().for_each(|weight| *weight /= pace);
        weights
    }
}

/// Part of the saved format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub player: u64,
    /// Hashes of names, which mean the same in every model; 0 for none.
    pub action: u16,
    pub weapon: u16,
    /// Whether the path was played backwards.
    pub is_reversed: bool,
}

/// In the game's unit, with z up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub who: Identity,
    /// From the level's origin.
    pub position: Vec3,
    pub velocity: Vec3,
    /// Half its change over the last step.
    pub change: Vec3,
    /// The mean velocity from three to eight steps before, and from eight to twenty.
    pub past: [Vec3; 2],
    /// The mean velocity out to the horizon that was expected without cases.
    pub expected: Vec3,
    pub forward: Vec2,
    pub pitch: f32,
    /// Leftwards, over the last step and the last four; each within ±1.
    pub turn: [f32; 2],
    /// Seconds since the action began, or the course if there is no action.
    pub age: f32,
    /// To the ball or rival, in seconds of travel.
    pub focus: Vec3,
    pub pace: f32,
    pub agility: f32,
    pub camera: Camera,
    pub is_mirrored: bool,
}

impl State {
    /// `expected` is in paces.
    pub fn new(situation: &Situation, who: Identity, position: Vec3, expected: Vec3) -> Self {
        let pace = situation.scale.pace;
        Self {
            who,
            position,
            velocity: situation.velocity * pace,
            change: situation.change[0] * pace,
            past: [3, 6].map(|first| situation.past[first..first + 3].iter().sum::<Vec3>() * (pace / 3.0)),
            expected: expected * pace,
            forward: situation.forward,
            pitch: situation.pitch[0],
            turn: [situation.turns[0], situation.turns[..4].iter().sum::<f32>() * 0.25],
            age: situation.action_age.unwrap_or(situation.course_age),
            focus: situation.surroundings.focus().offset,
            pace,
            agility: situation.scale.agility,
            camera: situation.camera,
            is_mirrored: situation.is_mirrored,
        }
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame::new(self.camera, self.forward, self.is_mirrored)
    }

    pub fn key(&self, kind: Kind, knots: &Knots) -> Key {
        let (frame, focus) = (self.frame(), self.nearby_focus());
        if kind == Kind::Place {
            let (e, v, a, forward) = (self.expected, self.velocity, self.change, self.forward);
            let p = self.position + e.reject_from_normalized(frame.up()) * (LOOK_AHEAD * knots.time(HORIZON));
            let axes = [forward.x, forward.y, self.turn[0], focus.truncate().dot(forward)];
            let [facing_x, facing_y, turn, focus] = self.offset_by_action(axes, ACTION_SPREAD[0]);
            return [
                p.x,
                p.y,
                p.z,
                e.x,
                e.y,
                v.x,
                v.y,
                v.z,
                a.x,
                a.y,
                a.z,
                facing_x,
                facing_y,
                turn,
                self.posture(),
                focus,
            ];
        }
        let [e, v, a] = [self.expected, self.velocity, self.change].map(|world| frame.own(world) / self.pace);
        let (push, focus, hand) = (a / (a.length() + 0.03 * self.agility), frame.own(focus), frame.handedness());
        // Where players are less agile, smaller differences tell them apart.
        let [e, a] = [e - v, a].map(|difference| difference / (self.agility + 0.3));
        let [push_x, push_y, turn, focus_y] =
            self.offset_by_action([push.x, push.y, self.turn[0] * hand, focus.y], ACTION_SPREAD[1]);
        let slow_turn = if hand == 0.0 { OTHER_CAMERA } else { self.turn[1] * hand };
        [e.x, e.y, e.z, v.x, v.y, v.z, a.x, a.y, a.z, push_x, push_y, turn, slow_turn, focus.x, focus_y, self.posture()]
    }

    #[inline(always)]
    pub fn nearby_focus(&self) -> Vec3 {
        self.focus / (self.focus.length_squared() + NEARNESS)
    }

    /// Pitch, and how long the player has kept to their action or else their course. One axis serves for all,
    /// because each more axis slows the search.
    #[inline(always)]
    pub fn posture(&self) -> f32 {
        let [weight, half_life] = match self.who.action {
            0 if length(self.velocity) < STANDING * self.pace => PAUSE_AGE,
            0 => COURSE_AGE,
            _ => ACTION_AGE,
        };
        self.pitch + weight * half_life / (half_life + self.age)
    }

    /// Moves each action to a corner of its own, so that cases of the same action are found first.
    fn offset_by_action(&self, mut axes: [f32; 4], spread: f32) -> [f32; 4] {
        for (axis, shift) in axes.iter_mut().zip([1, 5, 9, 12]) {
            *axis += f32::from(self.who.action >> shift & 15) / 8.0 * spread;
        }
        axes
    }
}

/// Where the player went from there, in the game's unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub path: Path,
    /// How many knots it reaches.
    pub knots: u8,
    /// The share of the horizon that was seen. The rest is as forecast, corrected by the part that was seen.
    pub seen: f32,
}

impl Outcome {
    pub fn new(path: &Path, seen: f32) -> Self {
        Self { path: *path, knots: NEAR as u8, seen }
    }

    /// Adds a knot beyond the horizon. Any before it that were out of sight go on the straight line to it.
    pub fn extend(&mut self, knots: &Knots, knot: usize, reached: Vec3) {
        let (path, last) = (&mut self.path, usize::from(self.knots).clamp(1, knot) - 1);
        let (start, seconds) = (path.at(last), knots.time(knot) - knots.time(last));
        for between in last + 1..=knot {
            path.set_from(between, start.lerp(reached, (knots.time(between) - knots.time(last)) / seconds));
        }
        self.knots = knot as u8 + 1;
    }

    /// The same outcome at other knots, for a player who set out at `velocity`. It goes straight on where it ends.
    pub fn resampled(&self, from: &Knots, to: &Knots, velocity: Vec3) -> Self {
        let (old, mut path) = (self.path, Path::default());
        let end = from.time(usize::from(self.knots).clamp(1, KNOTS) - 1);
        for (knot, time) in to.0.0.into_iter().enumerate() {
            path.set(
                knot,
                from.curve(&old, velocity, time.min(end)) + from.span(end).velocity(&old) * (time - end).max(0.0),
            );
        }
        let reached = to.0.0.iter().filter(|&&time| time <= end).count();
        let seen = if self.seen < 1.0 { self.seen * from.time(HORIZON) } else { end } / to.time(HORIZON);
        Self { knots: reached.max(NEAR) as u8, ..Self::new(&path, seen.min(1.0)) }
    }
}
