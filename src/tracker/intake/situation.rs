//! What a player is doing right now, in terms that suit any game.

use glam::{Vec2, Vec3};

use super::history::STEPS_BACK;
use super::surroundings::Surroundings;
use super::timeline::Timeline;
use crate::tracker::frame::Frame;
use crate::tracker::path::FASTEST;

pub(crate) const INPUTS: usize = 40;
pub(crate) type Inputs = [f32; INPUTS];
/// Where the forward velocity, and its change, are among the inputs.
pub(crate) const FORWARD_INPUTS: [usize; 2] = [0, 3];

/// A turn of this many radians in a step counts as about half the sharpest.
const BRISK_TURN: f32 = 0.25;
/// A change of velocity, in paces, that is hardly one; and one that starts a new course.
const SLIGHT_CHANGE: f32 = 0.02;
const SWERVE: f32 = 0.2;
/// A step is straight if its change of velocity is less than this share of the one before.
const STRAIGHT: f32 = 0.1;
/// How much a change of velocity counts, beside velocity, in which way the player is tending.
const TENDENCY: f32 = 4.0;

/// Velocities are in paces, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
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
    /// A hash of the action's name, or 0; and the seconds since it, and the present course, began.
    pub action: u16,
    pub action_age: f32,
    pub course_age: f32,
    pub company: Surroundings,
    pub pace: f32,
}

impl Situation {
    /// The situation of a player with no action, on a course of no known age.
    pub fn new(timeline: &Timeline, company: Surroundings, pace: f32) -> Self {
        let now = timeline.ago(0.0);
        let in_paces = |velocity: Vec3| (velocity / pace).clamp_length_max(FASTEST);
        let [one, two, four, ten, twenty] = [1.0, 2.0, 4.0, 10.0, STEPS_BACK].map(|steps| timeline.mean_over(steps));
        let [newest, before, earlier] = [0.0, 1.0, 2.0].map(|steps| in_paces(timeline.velocity(steps)));
        let mut change = [(newest - before) * 0.5, (before - earlier) * 0.5];
        // Drawn in straight lines between slower updates, a player shows no change on most steps, so the last one stands.
        if timeline.is_finer_than_steps() && change[0].length() < STRAIGHT * change[1].length() {
            change[0] = change[1];
        }
        let squash = |turn: f32| turn / (turn.abs() + BRISK_TURN);
        let (sin, cos) = libm::sincos(now.yaw);
        Self {
            newest,
            velocity: [one.0, four.0, ten.0, twenty.0].map(in_paces),
            change,
            forward: Vec2::new(cos as f32, sin as f32),
            turn: [one.1, 2.0 * two.1 - one.1, four.1].map(squash),
            pitch: now.pitch,
            action: 0,
            action_age: 0.0,
            course_age: 1.0,
            company,
            pace,
        }
    }

    /// The mover's frame. One that turns is mirrored, so that the player is tending to the left.
    pub fn frame(&self, is_from_side: bool) -> Frame {
        if is_from_side {
            return Frame::side_view(self.forward);
        }
        let tendency = self.newest + self.change[0] * TENDENCY;
        let leftwards = self.forward.perp_dot(tendency.truncate()) + self.turn[0];
        Frame::turning(self.forward, if leftwards < 0.0 { -1.0 } else { 1.0 })
    }

    /// The direction of the latest change of velocity, shorter if the change is slight.
    pub fn push(&self) -> Vec3 {
        self.change[0] / (self.change[0].length() + SLIGHT_CHANGE)
    }

    /// How much faster the player went over the last few steps than now.
    #[inline(always)]
    pub fn lately(&self) -> Vec3 {
        self.velocity[1] - self.newest
    }

    pub fn is_swerving(&self) -> bool {
        self.change[0].truncate().length() > SWERVE
    }

    /// Whether the player has not moved for as long as the history goes back.
    pub fn is_still(&self) -> bool {
        self.newest == Vec3::ZERO && self.velocity[3] == Vec3::ZERO
    }

    /// The linear prior's inputs. Differences stand in for velocities that would be nearly equal, and the
    /// smallest are scaled up to about the size of the rest.
    pub fn inputs(&self, frame: &Frame) -> Inputs {
        let (v, [one, four, ten, twenty]) = (frame.own(self.newest), self.velocity.map(|velocity| frame.own(velocity)));
        let [a, earlier] = self.change.map(|change| frame.own(change) * 3.0);
        let [turn, earlier_turn, slow_turn] = self.turn.map(|turn| turn * frame.handedness());
        let push = frame.own(self.push());
        let heading = v / (v.length() + 0.1);
        let airborne = v.z.abs() / (v.z.abs() + 0.02);
        let (focus, companions) =
            (frame.own(self.company.focus.offset.normalize_or_zero()), frame.own(self.company.companions) * 4.0);
        let (one, four, ten, twenty) = (one - v, four - v, ten - four, twenty - ten);
        #[rustfmt::skip]
        let inputs = [
            v.x, v.y, v.z, a.x, a.y, a.z, earlier.x, earlier.y,
            four.x, four.y, four.z, ten.x, ten.y, ten.z, twenty.x, twenty.y,
            one.x, one.y, one.z, push.x, push.y, push.z, heading.x, heading.y,
            turn, earlier_turn, slow_turn, turn * v.x, turn * v.y, slow_turn * v.x, slow_turn * v.y, airborne,
            self.pitch, focus.x, focus.y, focus.z, companions.x, companions.y, earlier.z, 0.5,
        ];
        inputs
    }
}
