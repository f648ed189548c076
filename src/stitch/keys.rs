//! What frames are retrieved by: the place, or the situation in the body's own frame.
//!
//! Keys are in the unit of the frames. A weight is one over the mismatch that starts to show.

use glam::{Vec2, Vec3};

use super::frame::Frame;
use crate::Label;

pub(super) const PLACE: usize = 12;
pub(super) const OWN: usize = 27;

/// Lengths are in seconds of running, facing in radians, and the rest in degrees.
const POSITION: f32 = 0.16;
const HEIGHT: f32 = 0.05;
const SPEED: f32 = 0.2;
const VERTICAL_SPEED: f32 = 0.2;
const FACING: f32 = 0.35;
const TURN_RATE: f32 = 200.0;
const PITCH: f32 = 18.0;
/// A moved segment has no place to match, so its motion must match more closely.
const OWN_SPEED: f32 = 0.14;
const ALTITUDE: f32 = 0.1;
const COURSE: f32 = 0.4;

/// The weights of being on level ground, and in another level.
const GROUNDED: f32 = 1.2;
const OTHER_LEVEL: f32 = 100.0;
/// What the view still counts for while another layer holds it.
const OVERRIDDEN_VIEW: f32 = 0.7;
/// What the motion still counts for after something has stopped it.
const BLOCKED_MOTION: f32 = 0.4;
/// The weights of the target's direction, range, velocity and being in sight.
const DIRECTION: f32 = 2.0;
const RANGE: f32 = 3.0;
const TARGET_SPEED: f32 = 1.5;
const SIGHT: f32 = 1.5;
/// The weights of the action, its age, the weapon, a recent shot, and a choice that is sought.
const ACTION: f32 = 0.8;
const ACTION_AGE: f32 = 1.0;
const WEAPON: f32 = 0.5;
const SHOT: f32 = 1.0;
const CHOICE: f32 = 30.0;
/// The weight of one usual swing of the player's style.
const STYLE: f32 = 0.25;

/// The first axes of the situation, of the course, and of the choice.
const SITUATION: usize = 7;
const FIRST_OF_COURSE: usize = 23;
const FIRST_OF_CHOICE: usize = 25;

pub(super) fn place_key(frame: &Frame) -> [f32; PLACE] {
    let (Vec3 { x, y, z }, moving, view) = (frame.position, frame.velocity, frame.facing);
    let (level, grounded) = (frame.level.into(), frame.is_level.into());
    [level, x, y, z, moving.x, moving.y, moving.z, grounded, view.x, view.y, frame.turn_rate.x, frame.pitch]
}

pub(super) fn place_weights(speed: f32, is_view_overridden: bool, is_blocked: bool) -> [f32; PLACE] {
    let [place, height, level, vertical] = [POSITION, HEIGHT, SPEED, VERTICAL_SPEED].map(|it| 1.0 / (it * speed));
    let share = if is_view_overridden { OVERRIDDEN_VIEW } else { 1.0 };
    let [view, turn, pitch] = [FACING, TURN_RATE, PITCH].map(|it| share / it);
    let mut weights = [OTHER_LEVEL, place, place, height, level, level, vertical, GROUNDED, view, view, turn, pitch];
    weights[4..].iter_mut().filter(|_| is_blocked).for_each(|weight| *weight *= BLOCKED_MOTION);
    weights
}

/// `course` is the velocity over the coming moments, in the world's frame.
pub(super) fn own_key(frame: &Frame, course: Vec3, speed: f32) -> [f32; OWN] {
    let (moving, course) = (frame.in_own_frame(frame.velocity), frame.in_own_frame(course));
    let (line, range) = frame.target.map_or(Vec3::ZERO, |target| target - frame.position).normalize_and_length();
    // What a far target does matters less.
    let nearness = 1.0 / (1.0 + 0.3 * range / speed);
    let [line, theirs] = [line, frame.target_velocity].map(|vector| frame.in_own_frame(vector) * nearness);
    let [action, weapon, choice] = [frame.action, frame.weapon, frame.choice].map(embed);
    #[rustfmt::skip]
    let key = [
        moving.x, moving.y, moving.z, frame.is_level.into(), frame.position.z - frame.floor, frame.turn_rate.x, frame.pitch,
        line.x, line.y, line.z, frame.log_range, theirs.x, theirs.y, frame.has_sight.into(),
        action.x, action.y, 1.0 / (1.0 + 4.0 * frame.action_age), weapon.x, weapon.y, 1.0 / (1.0 + 4.0 * frame.since_shot),
        frame.style.x, frame.style.y, frame.style.z,
        course.x, course.y,
        choice.x, choice.y,
    ];
    key
}

/// What a search in the body's own frame looks for, beyond the body's motion.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sought {
    /// How much the target counts: 1 in a firefight, and 0 if there is none.
    pub target: f32,
    /// The mismatch of style that shows, if the player's style is followed.
    pub style: Option<Vec3>,
    pub course: bool,
    pub choice: bool,
    pub is_blocked: bool,
}

pub(super) fn own_weights(speed: f32, sought: Sought) -> [f32; OWN] {
    let [level, vertical, altitude, course] =
        [OWN_SPEED, VERTICAL_SPEED, ALTITUDE, COURSE].map(|it| 1.0 / (it * speed));
    let [direction, range, theirs, sight] =
        [DIRECTION, RANGE, TARGET_SPEED / speed, SIGHT].map(|weight| weight * sought.target);
    let style = sought.style.map_or(Vec3::ZERO, |swing| STYLE / swing);
    #[rustfmt::skip]
    let mut weights = [
        level, level, vertical, GROUNDED, altitude, 1.0 / TURN_RATE, 1.0 / PITCH,
        direction, direction, direction, range, theirs, theirs, sight,
        ACTION, ACTION, ACTION_AGE, WEAPON, WEAPON, SHOT,
        style.x, style.y, style.z,
        0.0, 0.0,
        0.0, 0.0,
    ];
    weights[..SITUATION].iter_mut().filter(|_| sought.is_blocked).for_each(|weight| *weight *= BLOCKED_MOTION);
    weights[FIRST_OF_COURSE..FIRST_OF_CHOICE].fill(course * f32::from(sought.course));
    weights[FIRST_OF_CHOICE..].fill(CHOICE * f32::from(sought.choice));
    weights
}

/// The squared mismatch of two keys in the body's own frame: of their motion, and of their situation.
pub(super) fn own_mismatch(a: &[f32; OWN], b: &[f32; OWN], weights: &[f32; OWN]) -> [f32; 2] {
    [0..SITUATION, SITUATION..FIRST_OF_COURSE].map(|axes| mismatch(&a[axes.clone()], &b[axes.clone()], &weights[axes]))
}

pub(super) fn mismatch(a: &[f32], b: &[f32], weights: &[f32]) -> f32 {
    a.iter().zip(b).zip(weights).map(|((a, b), weight)| (a - b) * weight).map(|gap| gap * gap).sum()
}

/// A point of the unit circle, far from those of other labels: each is a golden angle on from the last.
fn embed(label: Option<Label>) -> Vec2 {
    label.map_or(Vec2::ZERO, |label| Vec2::from_angle(f32::from(label.0) * 2.399_963))
}
