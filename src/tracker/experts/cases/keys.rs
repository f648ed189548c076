//! The keys of the two libraries, and the weight of each axis.
//!
//! Lengths in a key are in the game's unit, and the weights divide by the pace, so stored keys outlast a change of pace.

use glam::Vec3;

use crate::learn::lanes::Lanes;
use crate::tracker::frame::Frame;
use crate::tracker::intake::situation::Situation;
use crate::tracker::path::{Knots, Path};

pub(crate) const KEY: usize = 16;
pub(crate) type Key = [f32; KEY];

/// Place weights: position (over the effective horizon), the prior's velocity, velocity and its change, each as x, y, z where
/// it has them; then facing, turn, posture and focus.
const PLACE: [f32; 16] = [1.4, 1.4, 2.2, 0.65, 0.65, 0.2, 0.2, 0.8, 2.2, 2.2, 0.67, 0.17, 0.17, 0.2, 0.3, 0.25];
/// The same, seen from the side: y is height, which matters much more than how far along the stage.
const PLACE_FROM_SIDE: [f32; 16] =
    [0.17, 2.4, 0.0, 0.7, 0.1, 0.33, 1.7, 0.0, 0.8, 0.67, 0.0, 0.22, 0.22, 0.3, 0.72, 0.3];
/// Motion weights: the prior's velocity, velocity and its change; then that change's direction, turns, focus and posture.
const MOTION: [f32; 16] = [0.7, 0.7, 1.3, 1.0, 1.0, 1.8, 5.8, 5.8, 1.0, 0.3, 0.3, 1.3, 0.7, 0.1, 0.1, 0.3];
/// Routes converge, so a place is keyed by where the prior puts the player after this share of the horizon.
const LOOK_AHEAD: f32 = 0.35;
/// Keeps motion cases of the turning frame apart from those seen from the side.
const OTHER_FRAME: f32 = 4.0;
/// The focus counts most at about the root of this distance, in seconds of travel.
const NEARNESS: f32 = 0.25;
/// How far apart different actions lie, in the place and the motion key.
const ACTION_SPREAD: [f32; 2] = [1.5, 1.0];
/// An action's age, and a course's, as a weight and the seconds after which it has halved.
const ACTION_AGE: [f32; 2] = [2.5, 0.2];
const COURSE_AGE: [f32; 2] = [0.3, 1.0];
/// Below this many paces a player stands, and only the age of the pause tells one moment from the next.
const STANDING: f32 = 0.02;
const PAUSE_AGE: [f32; 2] = [4.0, 1.0];

pub(crate) fn place_metric(knots: &Knots, pace: f32, is_side_view: bool) -> Key {
    let mut weights = if is_side_view { PLACE_FROM_SIDE } else { PLACE };
    weights[..3].iter_mut().for_each(|weight| *weight /= knots.effective_horizon());
    weights[..11].iter_mut().for_each(|weight| *weight /= pace);
    weights
}

pub(crate) fn motion_metric(pace: f32) -> Key {
    let mut weights = MOTION;
    weights[..9].iter_mut().for_each(|weight| *weight /= pace);
    weights
}

impl Situation {
    /// The key in the world's frame. `expected` is the prior's mean velocity out to the horizon, in paces.
    pub fn place_key(&self, position: Vec3, expected: Vec3, horizon: f32, frame: &Frame) -> Key {
        let [e, v, a] = [expected, self.newest, self.change[0]].map(|velocity| velocity * self.pace);
        let p = position + (e - frame.up() * e.dot(frame.up())) * (LOOK_AHEAD * horizon);
        let focus = self.nearby_focus().truncate().dot(self.forward);
        let [facing_x, facing_y, turn, focus] =
            self.offset_by_action([self.forward.x, self.forward.y, self.turn[0], focus], ACTION_SPREAD[0]);
        [p.x, p.y, p.z, e.x, e.y, v.x, v.y, v.z, a.x, a.y, a.z, facing_x, facing_y, turn, self.posture(), focus]
    }

    /// The key in the mover's frame.
    pub fn motion_key(&self, expected: Vec3, frame: &Frame) -> Key {
        let [e, v, a] = [expected, self.newest, self.change[0]].map(|world| frame.own(world) * self.pace);
        let (push, focus, hand) = (frame.own(self.push()), frame.own(self.nearby_focus()), frame.handedness());
        let [push_x, push_y, turn, focus_y] =
            self.offset_by_action([push.x, push.y, self.turn[0] * hand, focus.y], ACTION_SPREAD[1]);
        let slow_turn = if hand == 0.0 { OTHER_FRAME } else { self.turn[2] * hand };
        [e.x, e.y, e.z, v.x, v.y, v.z, a.x, a.y, a.z, push_x, push_y, turn, slow_turn, focus.x, focus_y, self.posture()]
    }

    fn nearby_focus(&self) -> Vec3 {
        let offset = self.company.focus.offset;
        offset / (offset.length_squared() + NEARNESS)
    }

    /// Pitch, and how long the player has kept to their action or else their course. One axis serves for all,
    /// because each more axis slows the search.
    fn posture(&self) -> f32 {
        let ([weight, half_life], age) = match self.action {
            0 if self.newest.length() < STANDING => (PAUSE_AGE, self.course_age),
            0 => (COURSE_AGE, self.course_age),
            _ => (ACTION_AGE, self.action_age),
        };
        self.pitch + weight * half_life / (half_life + age)
    }

    /// Moves each action to a corner of its own, so that cases of the same action are found first.
    fn offset_by_action(&self, mut axes: [f32; 4], spread: f32) -> [f32; 4] {
        for (axis, shift) in axes.iter_mut().zip([1, 5, 9, 12]) {
            *axis += f32::from(self.action >> shift & 15) / 8.0 * spread;
        }
        axes
    }
}

/// What the gaps between keys mean, whichever library they are from. Each lane is one case.
pub(crate) struct Differences {
    /// In paces, in the mover's frame.
    pub expected: Path,
    pub velocity: Path,
    pub change: Path,
    /// Squares. The heading is the facing for a place, and the direction of the change for a motion.
    pub heading: Lanes,
    pub turn: Lanes,
    pub posture: Lanes,
    pub focus: Lanes,
}

impl Differences {
    #[inline(always)]
    pub fn new(gaps: &[Lanes; KEY], is_place: bool, frame: &Frame, pace: f32) -> Self {
        let per_pace = pace.recip();
        if is_place {
            let [_, _, _, ex, ey, vx, vy, vz, ax, ay, az, facing_x, facing_y, turn, posture, focus] = *gaps;
            Self {
                expected: frame.own_path(&Path([ex, ey, Lanes::ZERO])) * per_pace,
                velocity: frame.own_path(&Path([vx, vy, vz])) * per_pace,
                change: frame.own_path(&Path([ax, ay, az])) * per_pace,
                heading: facing_x * facing_x + facing_y * facing_y,
                turn: turn * turn,
                posture: posture * posture,
                focus: focus * focus,
            }
        } else {
            let [ex, ey, ez, vx, vy, vz, ax, ay, az, push_x, push_y, turn, slow_turn, focus_x, focus_y, posture] =
                *gaps;
            Self {
                expected: Path([ex, ey, ez]) * per_pace,
                velocity: Path([vx, vy, vz]) * per_pace,
                change: Path([ax, ay, az]) * per_pace,
                heading: push_x * push_x + push_y * push_y,
                turn: turn * turn + slow_turn * slow_turn,
                posture: posture * posture,
                focus: focus_x * focus_x + focus_y * focus_y,
            }
        }
    }
}
