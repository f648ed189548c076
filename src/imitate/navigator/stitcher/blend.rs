//! Brings the body onto a recorded segment without showing it.
//!
//! A person runs dead straight, falls at exactly one rate, and often holds the mouse still. So each
//! correction changes only while the recorded motion itself is changing, and by a share of that.

use glam::{Vec2, Vec3};

use crate::imitate::navigation::{LEVEL, Pose, Resolution, snap, turn};
use crate::imitate::navigator::body::{Body, Command};

/// The share of a transition's difference in speed that is carried over it; the difference in course is carried whole.
const CARRIED_SPEED: f32 = 0.7;
/// The most that a transition carries over: as a share of the level velocity, and as a vertical speed.
const MAX_BEND: f32 = 0.5;
const MAX_LIFT: f32 = 0.15;

/// An offset this small is left alone.
const CLOSE_ENOUGH: f32 = 0.02;
/// The distance over which an offset fades by a factor of e, and the most bend that is used for it.
const FADE: f32 = 0.6;
const STEEPEST: f32 = 0.4;
/// Being ahead or behind fades more slowly than being to one side, since it changes the speed.
const ALONG: f32 = 0.3;
/// The share of a recorded change of velocity that can hide a change of bend, and the seconds that smooth it.
const HIDDEN: f32 = 0.4;
const SMOOTHING: f32 = 0.12;
/// An offset that will be this large in this many seconds is corrected even if that shows; fully, this much further out.
const LARGE_OFFSET: f32 = 0.07;
const LOOK_AHEAD: f32 = 0.2;
const URGENCY_RANGE: f32 = 0.05;
/// Then a bend that is this far from right is corrected in one short swerve, at this much a second.
const WRONG_BEND: f32 = 0.13;
const SWERVE_RATE: f32 = 1.5;
/// A recorded change of velocity smaller than this share is the recording's noise, and hides nothing.
const NOISE: f32 = 0.007;

/// An offset in height fades over this many seconds, by at most this share of the recorded vertical speed.
const CLIMB_SECONDS: f32 = 0.7;
const CLIMB_SHARE: f32 = 0.2;
/// A gain of this much vertical speed is a jump, a stair or a landing.
const JUMP_GAIN: f32 = 0.05;

/// The shares of each recorded turn and tilt that may go to correcting the view.
const YAW_SHARE: f32 = 0.4;
const PITCH_SHARE: f32 = 0.4;
/// After a collision, the body heads for the recorded path so as to be on it in this many seconds.
const RETURN_SECONDS: f32 = 0.1;

/// What the recording does over the coming frame.
pub(super) struct RecordedMove {
    pub from: Pose,
    pub to: Pose,
    pub resolution: Resolution,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blend {
    /// The recorded velocity over the last frame.
    recorded: Vec3,
    /// What is added to the recorded level velocity, as shares of it: along it, and to its left.
    bend: Vec2,
    is_swerving: bool,
    /// What is added to the recorded vertical speed.
    lift: f32,
    /// Degrees of correction that turning allowed, but that came to less than the resolution.
    yaw_allowance: f32,
    pitch_allowance: f32,
}

impl Blend {
    /// Starts on a segment that arrives with the `recorded` velocity, and keeps the body's own for now.
    pub fn new(body: &Body, recorded: Vec3) -> Self {
        let mismatch = if body.jumped || body.collision.is_some() { Vec3::ZERO } else { body.velocity - recorded };
        let bend = shares(mismatch.truncate(), recorded.truncate()) * Vec2::new(CARRIED_SPEED, 1.0);
        let lift = mismatch.z.clamp(-MAX_LIFT, MAX_LIFT);
        Self { recorded, bend: bend.clamp_length_max(MAX_BEND), lift, ..Self::default() }
    }

    pub fn follow(&mut self, body: &Body, RecordedMove { from, to, resolution }: &RecordedMove) -> Command {
        let recorded = (to.position - from.position) / body.frame;
        let change = recorded - std::mem::replace(&mut self.recorded, recorded);
        let offset = body.position - from.position;
        let correction = if body.collision.is_some() {
            (self.bend, self.lift) = (Vec2::ZERO, 0.0);
            (-offset / body.frame.max(RETURN_SECONDS)).clamp_length_max(1.0)
        } else {
            let level = self.steer(recorded.truncate(), change.truncate(), offset.truncate(), body.frame);
            level.extend(self.climb(recorded.z, change.z, offset.z))
        };
        let (turned, tilted) = (turn(from.yaw, to.yaw), to.pitch - from.pitch);
        // The view turns with the bend, so that the body does not seem to slide.
        let facing = from.yaw + self.bend.y.to_degrees();
        let yaw = fade(turn(facing, body.yaw), YAW_SHARE * turned.abs(), resolution.yaw, &mut self.yaw_allowance);
        let pitch =
            fade(body.pitch - from.pitch, PITCH_SHARE * tilted.abs(), resolution.pitch, &mut self.pitch_allowance);
        Command {
            velocity: recorded + correction.map(|axis| snap(axis, resolution.speed)),
            yaw: body.yaw + (turned - yaw),
            pitch: (body.pitch + (tilted - pitch)).clamp(-90.0, 90.0),
            ..Command::default()
        }
    }

    fn steer(&mut self, recorded: Vec2, change: Vec2, offset: Vec2, frame: f32) -> Vec2 {
        let predicted = offset + self.bend.rotate(recorded) * LOOK_AHEAD;
        let urgency = ((predicted.length() - LARGE_OFFSET) / URGENCY_RANGE).clamp(0.0, 1.0);
        let back = offset.clamp_length_max(CLOSE_ENOUGH) - offset;
        let wanted =
            shares(back, recorded) * recorded.length() / FADE * Vec2::new(ALONG + (1.0 - ALONG) * urgency, 1.0);
        let gap = wanted.clamp_length_max(STEEPEST) - self.bend;
        self.is_swerving |= urgency * gap.length() > WRONG_BEND;
        self.bend += if self.is_swerving {
            self.is_swerving = gap.length() > SWERVE_RATE * frame;
            gap.clamp_length_max(SWERVE_RATE * frame)
        } else {
            let most = HIDDEN * (shares(change, recorded).abs() - NOISE).max(Vec2::ZERO);
            (gap * (frame / SMOOTHING).min(1.0)).clamp(-most, most)
        };
        // Turning alone must not add speed.
        let bent = (Vec2::X + self.bend).normalize_or_zero() * (1.0 + self.bend.x);
        (bent - Vec2::X).rotate(recorded)
    }

    fn climb(&mut self, recorded: f32, change: f32, offset: f32) -> f32 {
        if recorded.abs() < LEVEL {
            // A flight also passes through level, at the top of its arc, and must keep its lift there.
            if change > -LEVEL {
                self.lift = 0.0;
            }
        } else if change > JUMP_GAIN || (offset + self.lift * LOOK_AHEAD).abs() > LARGE_OFFSET {
            let most = CLIMB_SHARE * recorded.abs();
            self.lift = (-offset / CLIMB_SECONDS).clamp(-most, most);
        }
        self.lift
    }
}

/// `vector` as multiples of `velocity` and of its left-hand normal.
fn shares(vector: Vec2, velocity: Vec2) -> Vec2 {
    // Below a tenth of running speed, the shares shrink rather than blow up.
    const MIN_SPEED_SQUARED: f32 = 0.01;
    Vec2::new(vector.dot(velocity), velocity.perp_dot(vector)) / velocity.length_squared().max(MIN_SPEED_SQUARED)
}

/// The part of an angle's `offset` to take out now, in multiples of `resolution`.
fn fade(offset: f32, allowed: f32, resolution: f32, allowance: &mut f32) -> f32 {
    if allowed == 0.0 {
        return 0.0;
    }
    let most = (*allowance + allowed).clamp(0.0, offset.abs());
    let taken = snap(most, resolution);
    *allowance = most - taken;
    taken.copysign(offset)
}
