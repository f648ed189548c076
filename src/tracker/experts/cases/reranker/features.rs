//! What the reranker is shown of each case. Every clue is free of the game's unit and axes, and within a few of zero.

use glam::Vec3;

use super::Query;
use crate::learn::lanes::Lanes;
use crate::tracker::experts::cases::keys::{Differences, KEY};
use crate::tracker::experts::cases::library::Circumstances;
use crate::tracker::forecast::futures::Future;
use crate::tracker::path::{HORIZON, Path};

pub(crate) const CLUES: usize = 28;
pub(crate) const LEVERS: usize = 8;

/// Up to eight recalled cases, one in each lane. Lengths are in the world's frame, in seconds of travel at the pace.
#[derive(Default)]
pub(crate) struct Batch {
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
pub(crate) struct RerankFeatures {
    pub values: [Lanes; CLUES],
    /// The directions in which a future may be shifted.
    pub levers: [Path; LEVERS],
}

impl RerankFeatures {
    #[inline(always)]
    pub fn new(present: &Query, batch: &Batch, is_place: bool) -> Self {
        let (frame, situation, per_second) = (&present.frame, present.situation, present.horizon.recip());
        let newest = frame.own(situation.newest);
        let Differences { expected, velocity, change, heading, turn, posture, focus } =
            Differences::new(&batch.gaps, is_place, frame, situation.pace);
        let (end, offset) = (frame.own_path(&batch.end) * per_second, frame.own_path(&batch.offset) * per_second);
        let to_prior = Path::splat(frame.own(present.expected)) - end;
        let ahead = newest / (newest.length_squared() + 0.1).sqrt();
        let lead = offset.0[0] * ahead.x + offset.0[1] * ahead.y + offset.0[2] * ahead.z;
        let [trodden_half_way, trodden_end] =
            present.places.ground.trodden([&batch.half_way, &batch.end], present.position, situation.pace);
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
        let (to_lead, lately) = (Path::splat(newest) - end, Path::splat(frame.own(situation.lately())));
        let companions = Path::splat(frame.own(situation.company.companions) * 2.0);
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
