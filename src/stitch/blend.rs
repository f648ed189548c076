//! Brings the body onto a recorded segment without showing it.
//!
//! A person runs dead straight, falls at exactly one rate, and often holds the mouse still. So each
//! correction changes only while the recorded motion itself is changing, and by a share of that.

use glam::{Vec2, Vec3};

use super::Command;
use super::frame::LEVEL;
use super::pose::{Pose, turn};
use super::profile::Resolution;

/// A transition's difference in level velocity fades over this many seconds, and is dropped once it is this small.
/// A short correction shows less than a long one, since most frames are then exactly as recorded.
const RESIDUE_SECONDS: f32 = 0.05;
const LEAST_RESIDUE: f32 = 0.05;
/// The most vertical speed that a transition carries over.
const MAX_LIFT: f32 = 0.15;

/// An offset this small is left alone, and a bend this small is then dropped.
const CLOSE_ENOUGH: f32 = 0.045;
const LEAST_BEND: f32 = 0.1;
/// The distance over which an offset fades by a factor of e, and the most bend that is used for it.
const FADE: f32 = 0.6;
const STEEPEST: f32 = 0.4;
/// Being ahead or behind fades more slowly than being to one side, since it changes the speed.
const ALONG: f32 = 0.3;
/// The share of a recorded change of velocity that can hide a change of bend, and the seconds that smooth it.
const HIDDEN: f32 = 0.15;
const SMOOTHING: f32 = 0.12;
/// An offset that will be this large in this many seconds is corrected even if that shows; fully, this much further out.
const LARGE_OFFSET: f32 = 0.09;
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

/// The share of each recorded turn that may go to correcting the view, and the seconds in which an offset fades by e.
const VIEW_SHARE: f32 = 0.5;
const VIEW_SECONDS: f32 = 0.35;
/// The correction's rate changes over this share of that time.
const SPIN_SMOOTHING: f32 = 0.3;
/// After a collision, the body heads for the recorded path so as to be on it in this many seconds.
const RETURN_SECONDS: f32 = 0.1;

/// In a fight, an offset fades in this many seconds, and one beyond this many degrees is taken out even if that shows.
const AIM_SECONDS: f32 = 0.25;
const AIM_TOLERANCE: f32 = 8.0;
/// A body that stands this far from the floor is put on it, at up to this speed.
const OFF_FLOOR: f32 = 1e-4;
const STEP_SPEED: f32 = 1.5;

/// What the recording does over the coming frame. Positions are from the body, in seconds of running.
pub(super) struct RecordedMove {
    pub from: Pose,
    pub to: Pose,
    /// The yaw and pitch to end with, in place of the recorded ones.
    pub aim: Option<Vec2>,
    /// It sets off another way than the body faced, so the view must come round even if that shows.
    pub is_turned: bool,
    /// The seconds until it is on the floor, if that is soon.
    pub to_floor: Option<f32>,
    pub resolution: Resolution,
}

pub(super) struct Body {
    pub yaw: f32,
    pub pitch: f32,
    /// How long the coming frame lasts.
    pub seconds: f32,
    pub has_collided: bool,
    /// The game has no pitch.
    pub is_flat: bool,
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
    /// A transition's difference in level velocity, which fades.
    residue: Vec2,
    /// What is added to the recorded rates of yaw and pitch, and the degrees of that which came to less than the resolution.
    spin: Vec2,
    owed: Vec2,
}

impl Blend {
    /// Starts on a segment that arrives with the `recorded` velocity, and keeps the body's `own` for now, if given.
    ///
    /// The body turns faster than the segment by `spin`.
    pub fn new(own: Option<Vec3>, recorded: Vec3, spin: Vec2) -> Self {
        let mismatch = own.map_or(Vec3::ZERO, |own| own - recorded);
        let lift = mismatch.z.clamp(-MAX_LIFT, MAX_LIFT);
        Self { recorded, lift, residue: mismatch.truncate(), spin, ..Self::default() }
    }

    pub fn follow(
        &mut self,
        body: &Body,
        &RecordedMove { from, to, aim, is_turned, to_floor, resolution }: &RecordedMove,
    ) -> Command {
        let recorded = (to.position - from.position) / body.seconds;
        let change = recorded - std::mem::replace(&mut self.recorded, recorded);
        let offset = -from.position;
        let correction = if body.has_collided {
            (self.bend, self.lift) = (Vec2::ZERO, 0.0);
            (-offset / body.seconds.max(RETURN_SECONDS)).clamp_length_max(1.0)
        } else {
            let level = self.steer(recorded.truncate(), change.truncate(), offset.truncate(), body.seconds);
            self.residue *= RESIDUE_SECONDS / (RESIDUE_SECONDS + body.seconds);
            self.residue *= f32::from(self.residue.length() > LEAST_RESIDUE);
            let level = (level + self.residue).map(|axis| snap(axis, resolution.speed));
            level.extend(match to_floor {
                Some(seconds) => self.land(offset.z, seconds.max(body.seconds), recorded.z.abs() < LEVEL, resolution),
                None => snap(self.climb(recorded.z, change.z, offset.z), resolution.climb),
            })
        };
        let (turned, tilted) = (turn(from.yaw, to.yaw), to.pitch - from.pitch);
        // The view turns with the bend, so that the body does not seem to slide.
        let facing = from.yaw + self.bend.y.to_degrees();
        let offset = match aim {
            Some(aim) => Vec2::new(turn(aim.x, body.yaw + turned), body.pitch + tilted - aim.y),
            None => Vec2::new(turn(facing, body.yaw), body.pitch - from.pitch),
        };
        // A game with no pitch is aimed with a pointer or a stick, which gets there at once. Any lag would cost hits.
        let [yaw, pitch] = match aim {
            Some(_) if body.is_flat => Vec2::new(-offset.x, 0.0),
            _ => self.turn(offset, Vec2::new(turned, tilted), aim.is_some() || is_turned, body.seconds, resolution),
        }
        .to_array();
        Command {
            velocity: recorded + correction,
            yaw: body.yaw + (turned + yaw),
            pitch: (body.pitch + (tilted + pitch)).clamp(-90.0, 90.0),
            ..Command::default()
        }
    }

    /// The degrees to add to a `recorded` turn, so as to take out `offset` as a damped spring would.
    fn turn(&mut self, offset: Vec2, recorded: Vec2, is_aiming: bool, frame: f32, resolution: Resolution) -> Vec2 {
        let seconds = frame + if is_aiming { AIM_SECONDS } else { VIEW_SECONDS };
        self.spin += (-offset / seconds - self.spin) * frame / (frame + SPIN_SMOOTHING * seconds);
        let urgent = f32::from(is_aiming) * (offset.abs() - AIM_TOLERANCE).max(Vec2::ZERO) * frame / seconds;
        let most = VIEW_SHARE * recorded.abs() + urgent;
        let moves = most.cmpgt(Vec2::ZERO);
        let wanted = Vec2::select(moves, (self.spin * frame).clamp(-most, most) + self.owed, Vec2::ZERO);
        let taken = Vec2::new(snap(wanted.x, resolution.yaw), snap(wanted.y, resolution.pitch));
        // A correction must not make a moving mouse seem still.
        let taken = Vec2::select((recorded + taken).abs().cmplt(0.1 * recorded.abs()), Vec2::ZERO, taken);
        self.owed = (wanted - taken).clamp(-Vec2::ONE, Vec2::ONE);
        taken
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
        if wanted == Vec2::ZERO && self.bend.length() < LEAST_BEND {
            self.bend = Vec2::ZERO;
        }
        // Turning alone must not add speed.
        let bent = (Vec2::X + self.bend).normalize_or_zero() * (1.0 + self.bend.x);
        (bent - Vec2::X).rotate(recorded)
    }

    /// Spreads an offset in height evenly over the `seconds` to the floor, which leaves a fall's acceleration as it was.
    fn land(&mut self, offset: f32, seconds: f32, is_level: bool, resolution: Resolution) -> f32 {
        self.lift =
            if offset.abs() < OFF_FLOOR + resolution.floor * f32::from(is_level) { 0.0 } else { -offset / seconds };
        snap(self.lift.clamp(-STEP_SPEED, STEP_SPEED), resolution.climb)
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

/// The multiple of `resolution` nearest to `value`.
fn snap(value: f32, resolution: f32) -> f32 {
    if resolution > f32::EPSILON { (value / resolution).round() * resolution } else { value }
}
