//! The moment that cases are appraised for.

use glam::Vec3;

use crate::learn::lanes::rough_log2;
use crate::tracker::experts::camera::Camera;
use crate::tracker::experts::cases::level::Level;
use crate::tracker::experts::cases::library::Circumstances;
use crate::tracker::frame::Frame;
use crate::tracker::intake::situation::Situation;

pub(crate) const CONTEXT: usize = 24;

pub(crate) struct Query<'a> {
    pub situation: &'a Situation,
    pub circumstances: Circumstances,
    pub frame: Frame,
    /// From the level's origin.
    pub position: Vec3,
    /// The prior's mean velocity out to the horizon.
    pub expected: Vec3,
    pub horizon: f32,
    pub clock: f64,
    pub places: &'a Level,
    pub view: &'a Camera,
    /// The squared distance to the nearest case of place, and of motion.
    pub nearest: [f32; 2],
}

impl Query<'_> {
    /// What sort of game and moment this is, and how good a match each library has. Each number is within ±2.
    pub(crate) fn context(&self) -> [f32; CONTEXT] {
        let Self { situation, frame, horizon, places, view, nearest, .. } = *self;
        let [velocity, change, expected, lately, companions] =
            [situation.newest, situation.change[0], self.expected, situation.lately(), situation.company.companions]
                .map(|world| frame.own(world));
        let [push, earlier] = situation.change.map(|change| change / (change.length() + 0.005));
        let [damping, follow_through] = view.prior.character();
        let context = [
            0.5 * rough_log2(nearest[0] + 0.05) + 0.5,
            0.5 * rough_log2(nearest[1] + 0.05) + 0.5,
            squash(places.cases.len() as f32, 3000.0),
            squash(horizon, 0.6),
            squash(view.prior.miss(), 0.3),
            damping * 2.0,
            follow_through * 2.0,
            f32::from(view.is_from_side),
            f32::from(situation.action != 0),
            squash(if situation.action == 0 { situation.course_age } else { situation.action_age }, 0.3),
            squash(velocity.truncate().length(), 0.7),
            squash(velocity.z.abs(), 0.02),
            velocity.z,
            squash(change.truncate().length(), 0.05),
            change.z * 4.0,
            squash(situation.turn[0].abs(), 0.2),
            squash(expected.distance(velocity), 0.3),
            squash(situation.company.focus.offset.length(), 1.5),
            squash(velocity.length(), 0.02),
            squash(situation.velocity[2].length(), 0.1),
            push.dot(earlier),
            squash(lately.length(), 0.1),
            velocity.x,
            squash(companions.length(), 0.02),
        ];
        context.map(|value| value.clamp(-2.0, 2.0))
    }
}

/// Maps a positive `value` into ±1, with `middle` at zero.
fn squash(value: f32, middle: f32) -> f32 {
    2.0 * value / (value + middle) - 1.0
}
