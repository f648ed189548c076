//! What the reranker is shown. Every feature is free of the game's unit and axes, and within a few of zero.

use crate::learn::dense::{features, squash};
use crate::learn::lanes::{Lanes, rough_log2, within};
use crate::tracker::experts::cases::case::Kind;
use crate::tracker::experts::cases::neighbours::Query;
use crate::tracker::experts::prior::Prior;
use crate::tracker::path::{HORIZON, Path};

pub(crate) const DIRECTIONS: usize = 8;

/// Up to eight recalled cases, one in each lane. Vectors are in the world's frame, in paces or seconds of travel.
#[derive(Default)]
pub(crate) struct Batch {
    pub distance_squared: Lanes,
    /// From the player to where a place case began.
    pub offset: Path,
    /// The case's future, half way to the horizon and at it.
    pub half_way: Path,
    pub end: Path,
    /// The present less the case's. Those of the heading and the focus are squares.
    pub velocity: Path,
    pub expected: Path,
    pub change: Path,
    pub past: [Path; 2],
    pub pitch: Lanes,
    pub heading: Lanes,
    pub focus: Lanes,
    pub turn: Lanes,
    pub posture: Lanes,
    /// Each from 0 to 1.
    pub other_player: Lanes,
    pub other_weapon: Lanes,
    pub other_action: Lanes,
    pub reversed: Lanes,
    pub unseen: Lanes,
    pub agility: Lanes,
    /// Seconds since the case was learned, and the uses that it has earned.
    pub age: Lanes,
    pub uses: Lanes,
}

features! {
    /// Of one case in each lane. A pair of sizes is across and upwards.
    CaseFeatures<Lanes> {
        is_place: 1,
        distance: 1,
        /// Whether the player, the weapon and the action differ.
        others: 3,
        reversed: 1,
        unseen: 1,
        age: 1,
        uses: 1,
        agility: 1,
        trodden: 2,
        offset_sizes: 2,
        offset: 3,
        offset_ahead: 1,
        /// How far the future is from the prior.
        surprise_sizes: 2,
        surprise: 3,
        speed: 2,
        expected_gap: 1,
        velocity_gap: 2,
        change_gap: 2,
        past_gaps: 4,
        /// The gaps with their signs, since a future that bends the way of a gap is the less likely.
        signed_gaps: 7,
        heading_gap: 1,
        turn_gap: 1,
        posture_gap: 1,
        focus_gap: 1,
    }
}

impl CaseFeatures {
    /// The features, and the directions in which a future may be shifted, as mean velocities in the mover's frame.
    /// The first is towards the estimate.
    #[inline(always)]
    pub fn new(query: &Query, batch: &Batch, kind: Kind) -> (Self, [Path; DIRECTIONS]) {
        let (situation, per_second) = (query.situation, query.knots.time(HORIZON).recip());
        let (frame, agility) = (&situation.frame, situation.scale.agility);
        let (velocity, expected) = (frame.own(situation.velocity), frame.own(query.state.expected) / query.state.pace);
        let (end, offset) = (frame.own_path(&batch.end) * per_second, frame.own_path(&batch.offset) * per_second);
        let (velocity_gap, change_gap) = (frame.own_path(&batch.velocity), frame.own_path(&batch.change));
        let (expected_gap, to_prior) = (frame.own_path(&batch.expected), Path::splat(expected) - end);
        let surprise = to_prior * agility.recip();
        let (recent, older) = (sizes(&batch.past[0], 0.03), sizes(&batch.past[1], 0.03));
        let features = Self {
            is_place: [Lanes::splat(f32::from(kind == Kind::Place))],
            distance: [(batch.distance_squared + 0.05).rough_log2() * 0.5 + 0.5],
            others: [batch.other_player, batch.other_weapon, batch.other_action],
            reversed: [batch.reversed],
            unseen: [batch.unseen * 2.0],
            age: [(batch.age * per_second + 1.0).rough_log2() * 0.3 - 1.5],
            uses: [(batch.uses + 1.0).rough_log2() * 0.5],
            agility: [(batch.agility / agility + 0.1).rough_log2()],
            trodden: query.ground.trodden([&batch.half_way, &batch.end], query.state.position, query.state.pace),
            offset_sizes: sizes(&offset, 0.02),
            offset: [offset.0[0] * 2.0, offset.0[1] * 2.0, offset.0[2] * 4.0],
            offset_ahead: [offset.dot(velocity / (velocity.length_squared() + 0.1).sqrt()) * 2.0],
            surprise_sizes: sizes(&surprise, 0.04),
            surprise: [surprise.0[0], surprise.0[1], surprise.0[2] * 2.0],
            speed: sizes(&end, 0.03),
            expected_gap: [size(expected_gap.length_squared(), 0.02)],
            velocity_gap: sizes(&velocity_gap, 0.02),
            change_gap: sizes(&change_gap, 0.01),
            past_gaps: [recent[0], recent[1], older[0], older[1]],
            signed_gaps: [
                velocity_gap.0[0] * 3.0,
                velocity_gap.0[1] * 3.0,
                velocity_gap.0[2] * 3.0,
                change_gap.0[0] * 8.0,
                change_gap.0[1] * 8.0,
                batch.turn * (2.0 * frame.handedness()),
                batch.pitch * 4.0,
            ],
            heading_gap: [size(batch.heading, 0.1)],
            turn_gap: [size(batch.turn * batch.turn, 0.1)],
            posture_gap: [size(batch.posture * batch.posture, 0.05)],
            focus_gap: [size(batch.focus, 0.1)],
        };
        let (to_lead, lately) = (Path::splat(velocity - expected), Path::splat(frame.own(situation.lately())));
        let companions = Path::splat(frame.own(situation.surroundings.companions) * 2.0);
        (features, [to_prior, offset, expected_gap, velocity_gap, change_gap * 2.0, to_lead, lately, companions])
    }
}

features! {
    /// What sort of game and moment this is, and how good a match each library has.
    QueryFeatures<f32> {
        prior: 48,
        nearest: 2,
        library_size: 1,
        /// Agility, the horizon, and the prior's expected miss.
        scales: 3,
        /// Whether there is an action, and its age or the course's.
        action: 2,
        motion: 4,
    }
}

impl QueryFeatures {
    /// `nearest` is the squared distance to the nearest case of place, and of motion.
    pub fn new(query: &Query, prior: &Prior, nearest: [f32; 2], library_size: usize) -> Self {
        let (situation, horizon) = (query.situation, query.knots.time(HORIZON));
        let (velocity, agility) = (situation.frame.own(situation.velocity), situation.scale.agility);
        Self {
            prior: prior.hidden.map(|unit| within(unit, 4.0)),
            nearest: nearest.map(|square| within(0.5 * rough_log2(square + 0.05) + 0.5, 3.0)),
            library_size: [squash(library_size as f32, 3000.0)],
            scales: [
                0.4 * rough_log2(agility) + 0.6,
                squash(horizon, 0.6),
                squash(prior.expected_miss.0[HORIZON] / (horizon * agility), 0.5),
            ],
            action: [f32::from(situation.action_age.is_some()), squash(query.state.age, 0.3)],
            motion: [
                squash(velocity.length(), 0.7),
                squash(velocity.length(), 0.02),
                squash(velocity.z.abs(), 0.02),
                squash(situation.surroundings.companions.length(), 0.02),
            ],
        }
    }
}

/// The logarithm of a length, from its square. Lengths under `least` all count as about that.
#[inline(always)]
fn size(square: Lanes, least: f32) -> Lanes {
    (square + least * least).rough_log2() * 0.25 + 1.0
}

#[inline(always)]
fn sizes(Path([x, y, z]): &Path, least: f32) -> [Lanes; 2] {
    [size(*x * *x + *y * *y, least), size(*z * *z, least)]
}
