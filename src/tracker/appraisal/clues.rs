//! What the appraiser is shown. Every number is free of the game's unit and axes, and within a few of zero.

use glam::Vec3;

use crate::learn::lanes::{Lanes, rough_log2};
use crate::tracker::frame::Frame;
use crate::tracker::futures::Future;
use crate::tracker::ground::Ground;
use crate::tracker::keys::{Differences, KEY};
use crate::tracker::knowledge::Knowledge;
use crate::tracker::path::{HORIZON, Path};
use crate::tracker::recall::Circumstances;
use crate::tracker::situation::Situation;

pub(super) const CONTEXT: usize = 24;
pub(super) const CLUES: usize = 28;
pub(super) const LEVERS: usize = 8;

/// The moment that cases are appraised for.
pub(in crate::tracker) struct Present<'a> {
    pub circumstances: Circumstances,
    pub clock: f64,
    pub(super) frame: Frame,
    pub(super) horizon: f32,
    /// What sort of game and moment this is, and how good a match each library has.
    pub(super) context: [f32; CONTEXT],
    /// The mean velocity that the prior expects, and the newest, in the mover's frame.
    pub(super) expected: Vec3,
    velocity: Vec3,
    /// How much faster the player has lately gone, and their companions go.
    lately: Vec3,
    companions: Vec3,
    position: Vec3,
    pace: f32,
    ground: &'a Ground,
}

impl<'a> Present<'a> {
    /// `nearest` is the squared distance to the nearest case of place, and of motion.
    pub fn new(
        knowledge: &'a Knowledge,
        situation: &Situation,
        circumstances: Circumstances,
        frame: Frame,
        position: Vec3,
        prior: &Path,
        nearest: [f32; 2],
    ) -> Self {
        let (horizon, places, view) = (knowledge.knots.time(HORIZON), &knowledge.levels.current, &knowledge.view);
        let (velocity, change) = (frame.own(situation.newest), frame.own(situation.change[0]));
        let expected = frame.own(prior.at(HORIZON)) / horizon;
        let (lately, companions) =
            (frame.own(situation.velocity[1]) - velocity, frame.own(situation.company.companions));
        let [push, earlier] = situation.change.map(|change| change / (change.length() + 0.005));
        let half = |value: f32, at: f32| 2.0 * value / (value + at) - 1.0;
        let [damping, follow_through] = view.prior.character();
        let context = [
            0.5 * rough_log2(nearest[0] + 0.05) + 0.5,
            0.5 * rough_log2(nearest[1] + 0.05) + 0.5,
            half(places.cases.len() as f32, 3000.0),
            half(horizon, 0.6),
            half(view.prior.miss(), 0.3),
            damping * 2.0,
            follow_through * 2.0,
            f32::from(view.is_from_side),
            f32::from(situation.action != 0),
            half(if situation.action == 0 { situation.course_age } else { situation.action_age }, 0.3),
            half(velocity.truncate().length(), 0.7),
            half(velocity.z.abs(), 0.02),
            velocity.z,
            half(change.truncate().length(), 0.05),
            change.z * 4.0,
            half(situation.turn[0].abs(), 0.2),
            half(expected.distance(velocity), 0.3),
            half(situation.company.focus.offset.length(), 1.5),
            half(velocity.length(), 0.02),
            half(situation.velocity[2].length(), 0.1),
            push.dot(earlier),
            half(lately.length(), 0.1),
            velocity.x,
            half(companions.length(), 0.02),
        ];
        let context = context.map(|value| value.clamp(-2.0, 2.0));
        Self {
            circumstances,
            clock: knowledge.clock,
            frame,
            horizon,
            context,
            expected,
            velocity,
            lately,
            companions,
            position,
            pace: situation.pace,
            ground: &places.ground,
        }
    }
}

/// Up to eight recalled cases, one in each lane. Lengths are in the world's frame, in seconds of travel at the pace.
#[derive(Default)]
pub(in crate::tracker) struct Batch {
    /// The present key less the case's.
    pub gaps: [Lanes; KEY],
    pub distance_squared: Lanes,
    /// From the player to where a place case began.
    pub offset: Path,
    /// The case's future, half way to the horizon and at it.
    pub half_way: Path,
    pub end: Path,
    /// Each 0 or 1.
    pub other_player: Lanes,
    pub other_weapon: Lanes,
    pub other_action: Lanes,
    pub reversed: Lanes,
    /// Seconds since the case was learned, and the uses that it has earned.
    pub age: Lanes,
    pub uses: Lanes,
}

impl Batch {
    #[inline(always)]
    pub fn set_case(&mut self, lane: usize, future: &Future, offset: Vec3, age: f32) {
        self.offset.set(lane, offset);
        self.half_way.set(lane, future.path.at(HORIZON / 2));
        self.end.set(lane, future.path.at(HORIZON));
        self.age.0[lane] = age;
    }

    #[inline(always)]
    pub fn set_circumstances(&mut self, lane: usize, then: &Circumstances, now: &Circumstances) {
        self.other_player.0[lane] = f32::from(then.player != now.player);
        self.other_weapon.0[lane] = f32::from(then.weapon != now.weapon);
        self.other_action.0[lane] = f32::from(then.action != now.action);
        self.reversed.0[lane] = f32::from(then.is_reversed);
    }
}

/// Vectors here are mean velocities out to the horizon, in the mover's frame.
pub(super) struct Clues {
    pub values: [Lanes; CLUES],
    /// The directions in which a future may be shifted.
    pub levers: [Path; LEVERS],
}

impl Clues {
    #[inline(always)]
    pub fn new(present: &Present, batch: &Batch, is_place: bool) -> Self {
        let (frame, per_second) = (&present.frame, present.horizon.recip());
        let Differences { expected, velocity, change, heading, turn, posture, focus } =
            Differences::new(&batch.gaps, is_place, frame, present.pace);
        let (end, offset) = (frame.own_path(&batch.end) * per_second, frame.own_path(&batch.offset) * per_second);
        let to_prior = Path::splat(present.expected) - end;
        let ahead = present.velocity / (present.velocity.length_squared() + 0.1).sqrt();
        let lead = offset.0[0] * ahead.x + offset.0[1] * ahead.y + offset.0[2] * ahead.z;
        let [trodden_half_way, trodden_end] =
            present.ground.trodden([&batch.half_way, &batch.end], present.position, present.pace);
        let values = [
            (batch.distance_squared + 0.05).rough_log2() * 0.5 + 0.5,
            batch.other_player,
            batch.other_weapon,
            batch.other_action,
            batch.reversed,
            (batch.age * per_second + 1.0).rough_log2() * 0.3 - 1.5,
            (batch.uses + 1.0).rough_log2() * 0.5,
            trodden_half_way,
            trodden_end,
            size(level_square(&offset), 0.02),
            size(upward_square(&offset), 0.02),
            offset.0[2] * 4.0,
            lead * 2.0,
            size(level_square(&to_prior), 0.05),
            size(upward_square(&to_prior), 0.02),
            to_prior.0[2] * 3.0,
            size(level_square(&end), 0.1),
            end.0[0],
            size(upward_square(&end), 0.02),
            size(expected.length_squared(), 0.02),
            size(level_square(&velocity), 0.02),
            size(upward_square(&velocity), 0.02),
            size(level_square(&change), 0.01),
            size(upward_square(&change), 0.01),
            size(heading, 0.1),
            size(turn, 0.1),
            size(posture, 0.05),
            size(focus, 0.1),
        ];
        let (to_lead, lately) = (Path::splat(present.velocity) - end, Path::splat(present.lately));
        let companions = Path::splat(present.companions * 2.0);
        Self { values, levers: [offset, to_prior, to_lead, expected, velocity, change * 2.0, lately, companions] }
    }
}

/// The logarithm of a length, from its square. Lengths under `least` all count as about that.
#[inline(always)]
fn size(square: Lanes, least: f32) -> Lanes {
    (square + least * least).rough_log2() * 0.25 + 1.0
}

#[inline(always)]
fn level_square(vectors: &Path) -> Lanes {
    vectors.0[0] * vectors.0[0] + vectors.0[1] * vectors.0[1]
}

#[inline(always)]
fn upward_square(vectors: &Path) -> Lanes {
    vectors.0[2] * vectors.0[2]
}
