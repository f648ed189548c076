//! What a player is doing right now, as keys for the libraries and inputs for the learners.

use glam::{Vec2, Vec3};

use super::company::Company;
use super::frame::Frame;
use super::history::{History, STEPS_BACK};

pub(super) const KEY: usize = 16;
pub(super) const INPUTS: usize = 40;
pub(super) type Key = [f32; KEY];
pub(super) type Inputs = [f32; INPUTS];

/// No velocity counts as more than this many paces, so that one glitch cannot swamp a learner.
const FASTEST: f32 = 12.0;
/// A turn of this many radians in a step counts as about half the sharpest.
const BRISK_TURN: f32 = 0.25;
const MIRROR: [f32; 3] = [1.0, 1.0, 1.0];

/// Velocities are in paces, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    /// Between the newest sightings.
    pub newest: Vec3,
    /// Over the last 1, 4, 10 and 20 steps.
    pub velocity: [Vec3; 4],
    /// Half the change of velocity over the last step, and over the step before.
    pub change: [Vec3; 2],
    pub forward: Vec2,
    /// Over the last step, the one before, and the last four; each within ±1.
    pub turn: [f32; 3],
    pub pitch: f32,
    pub company: Company,
}

impl Situation {
    pub fn new(history: &History, company: Company, pace: f32) -> Self {
        let (now, step, duration) = (history.at(f64::MAX), history.step(), history.duration());
        let limit = |velocity: Vec3| velocity.clamp_length_max(FASTEST);
        // A short history is read as if the player had been moving the same way before it.
        let [one, two, three, four, ten, twenty] = [1.0, 2.0, 3.0, 4.0, 10.0, STEPS_BACK].map(|steps| {
            let seconds = (steps * step).min(duration).max(1e-6);
            let then = history.at(now.time - seconds);
            let velocity = (now.position - then.position) / (seconds * f64::from(pace));
            (limit(velocity.as_vec3()), ((now.yaw - then.yaw) * step / seconds) as f32)
        });
        let squash = |turn: f32| turn / (turn.abs() + BRISK_TURN);
        let (sin, cos) = libm::sincos(now.yaw);
        Self {
            newest: limit(history.velocity() / pace),
            velocity: [one.0, four.0, ten.0, twenty.0],
            change: [one.0 - two.0, (two.0 * 4.0 - one.0 - three.0 * 3.0) * 0.5],
            forward: Vec2::new(cos as f32, sin as f32),
            turn: [one.1, 2.0 * two.1 - one.1, four.1].map(squash),
            pitch: now.pitch,
            company,
        }
    }

    /// The mover's frame. One that turns is mirrored, so that the player is tending to the left.
    pub fn frame(&self, is_side_view: bool) -> Frame {
        if is_side_view {
            return Frame::side_view(self.forward);
        }
        let tendency = self.velocity[0] * MIRROR[0] + self.change[0] * MIRROR[1];
        let leftwards = self.forward.perp_dot(tendency.truncate()) + self.turn[0] * MIRROR[2];
        Frame::turning(self.forward, if leftwards < 0.0 { -1.0 } else { 1.0 })
    }

    fn focus_direction(&self) -> Vec3 {
        self.company.focus.offset.normalize_or_zero()
    }

    /// The key in the world's frame. Lengths are in the game's unit, so that stored keys outlast a change of pace.
    pub fn place_key(&self, position: Vec3, pace: f32) -> Key {
        let [v, a, slow] = [self.velocity[0], self.change[0], self.velocity[2]].map(|velocity| velocity * pace);
        let (p, facing, focus) = (position, self.forward, self.focus_direction());
        [
            p.x,
            p.y,
            p.z,
            v.x,
            v.y,
            v.z,
            a.x,
            a.y,
            a.z,
            slow.x,
            slow.y,
            facing.x,
            facing.y,
            focus.x,
            focus.y,
            self.turn[0],
        ]
    }

    /// The key in the mover's frame.
    pub fn motion_key(&self, frame: &Frame, pace: f32) -> Key {
        let [v, a, slow] = [self.velocity[0], self.change[0], self.velocity[2]].map(|world| frame.own(world) * pace);
        let push = frame.own(self.change[0]);
        let push = push / (push.length() + PUSH_SOFT);
        let (focus, hand) = (frame.own(self.focus_direction()), frame.handedness());
        let (turn, slow_turn) = (self.turn[0] * hand, self.turn[2] * hand);
        [
            v.x,
            v.y,
            v.z,
            a.x,
            a.y,
            a.z,
            slow.x,
            slow.y,
            push.x,
            push.y,
            push.z,
            turn,
            slow_turn,
            focus.x,
            focus.y,
            hand.abs(),
        ]
    }

    /// The linear prior's inputs. Differences stand in for velocities that would be nearly equal.
    pub fn inputs(&self, frame: &Frame) -> Inputs {
        let [v, four, ten, twenty] = self.velocity.map(|velocity| frame.own(velocity));
        let [a, earlier] = self.change.map(|change| frame.own(change) * 3.0);
        let [turn, earlier_turn, slow_turn] = self.turn.map(|turn| turn * frame.handedness());
        let fresh = frame.own(self.newest) - v;
        let push = a / (a.length() + 3.0 * PUSH_SOFT);
        let heading = v / (v.length() + 0.1);
        let airborne = v.z.abs() / (v.z.abs() + 0.02);
        let (focus, companions) = (frame.own(self.focus_direction()), frame.own(self.company.companions));
        let (four, ten, twenty) = (four - v, ten - four, twenty - ten);
        #[rustfmt::skip]
        let inputs = [
            v.x, v.y, v.z, a.x, a.y, a.z, earlier.x, earlier.y,
            four.x, four.y, four.z, ten.x, ten.y, ten.z, twenty.x, twenty.y,
            fresh.x, fresh.y, fresh.z, push.x, push.y, push.z, heading.x, heading.y,
            turn, earlier_turn, slow_turn, turn * v.x, turn * v.y, slow_turn * v.x, slow_turn * v.y, airborne,
            self.pitch, focus.x, focus.y, focus.z, companions.x, companions.y, earlier.z, 0.5,
        ];
        inputs
    }
}

const PUSH_SOFT: f32 = 0.02;
