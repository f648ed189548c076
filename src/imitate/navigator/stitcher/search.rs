//! Chooses the segment to play next.
//!
//! Costs are in the unit of a transition's squared mismatch, where 1 just starts to show.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::proportions::Proportions;
use crate::imitate::navigation::{Navigation, Pose, facing};
use crate::imitate::navigator::body::Body;
use crate::imitate::navigator::motion::Guide;
use crate::imitate::navigator::planner::Planner;
use crate::index::Neighbour;

/// How many frames are retrieved. Those within this many seconds of a better one are the same candidate.
const CANDIDATES: usize = 24;
const SAME_CANDIDATE: f32 = 0.2;
/// The most that noise adds to a candidate's cost.
const COST_NOISE: f32 = 0.5;

/// The cost of playing on rises with the fifth power of a segment's age, and has this value at this many seconds.
/// So a transition comes early only where it is nearly perfect, and no three seconds copy the recording.
const AGE_COST: f32 = 4.0;
const AGE_SECONDS: f32 = 1.7;
const MAX_AGE_COST: f32 = 200.0;
/// Where passes are alike, one transition changes little. Segments shorten by up to this much, at this much repetition.
const MAX_SHORTENING: f32 = 0.72;
const REPETITIVE: f32 = 0.11;
/// Joining a pass that keeps within this distance of the present one, before or after the transition, also copies the recording.
const SIMILAR_PASS: f32 = 30.0;
const SIMILAR_DISTANCE: f32 = 0.25;
const SIMILAR_SECONDS: [f32; 2] = [0.6, 1.2];
/// The cost for each second of running by which a candidate is further off than this; a wall may lie between.
const DETOUR: f32 = 70.0;
const SAFE_OFFSET: f32 = 0.1;
/// Rather than change to a pass this far off, the agent plays on.
const OUT_OF_REACH: f32 = 0.38;

/// The seconds ahead at which a segment's reuse and speed are sampled, and at which the strategy is asked.
const SOON: [f32; 3] = [0.3, 0.65, 1.1];
const LATER: [f32; 3] = [0.5, 1.1, 1.8];
const REUSE: f32 = 2.0;
const TOO_COMMON_SPEED: f32 = 0.5;
const UTILITY: f32 = 2.0;
/// The gain for each wanted item that a segment passes over within this many seconds, and the most items counted.
const ITEM: f32 = 2.0;
const ITEM_SECONDS: f32 = 1.8;
const MAX_ITEMS: usize = 4;
/// The cost of having no usable frames left, which falls to nothing at this many seconds of them.
const DEAD_END: f32 = 20.0;
const DEAD_END_SECONDS: f32 = 0.7;
/// The cost of heading for a teleporter this many seconds off, for each teleport more than the player would have made.
const TELEPORT: f32 = 1.5;
const TELEPORT_SECONDS: f32 = 2.5;
/// The costs of missing a guide's course by running speed, and its view by a right angle, this many seconds ahead.
const OFF_COURSE: f32 = 2.0;
const LOOKING_AWAY: f32 = 2.0;
const GUIDE_SECONDS: f32 = 0.5;

/// The segment being played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playing {
    pub index: usize,
    /// Seconds since it began.
    pub age: f32,
    /// Where the segment before it would have got to by now.
    pub previous: Option<usize>,
}

pub(super) struct SegmentSearch<'a> {
    pub navigation: &'a Navigation,
    pub planner: &'a Planner,
    pub proportions: &'a Proportions,
    pub body: &'a Body,
    pub guide: Guide,
}

impl SegmentSearch<'_> {
    /// The frame to change to; `None` if it is best to play on.
    pub fn better_than(&self, playing: Option<Playing>, random: &mut Pcg32) -> Option<usize> {
        let Navigation { database, transitions, map, .. } = self.navigation;
        let mut found = [Neighbour::default(); CANDIDATES];
        let Body { position, velocity, yaw, pitch, turn_rate, .. } = *self.body;
        let found = transitions.near(
            Pose { position, yaw, pitch },
            (velocity, turn_rate),
            self.guide.look_at.is_some(),
            &mut found,
        );
        let same_candidate = map.scale.ticks(SAME_CANDIDATE) as u32;
        let mut best = (None, playing.map_or(f32::INFINITY, |it| self.age_cost(it) + self.future_cost(it.index)));
        for (rank, &Neighbour { id, distance_squared }) in found.iter().enumerate() {
            let index = id as usize;
            let mut passes = playing.into_iter().flat_map(|it| [Some(it.index), it.previous]).flatten();
            let offset = database.frames[index].position.distance(self.body.position);
            if passes.any(|pass| transitions.is_same_pass(pass, index))
                || (playing.is_some() && offset > OUT_OF_REACH)
                || found[..rank].iter().any(|better| better.id.abs_diff(id) <= same_candidate)
            {
                continue;
            }
            let cost = distance_squared
                + DETOUR * (offset - SAFE_OFFSET).max(0.0)
                + SIMILAR_PASS * playing.map_or(0.0, |playing| self.similarity(playing.index, index))
                + self.future_cost(index)
                + COST_NOISE * random.random::<f32>();
            if cost < best.1 {
                best = (Some(index), cost);
            }
        }
        best.0
    }

    fn age_cost(&self, playing: Playing) -> f32 {
        let age = playing.age / (AGE_SECONDS - MAX_SHORTENING * (self.navigation.repetition / REPETITIVE).min(1.0));
        (AGE_COST * age * age * age * age * age).min(MAX_AGE_COST)
    }

    /// From 0 to 2: how alike two passes are before their transition, plus how alike after it.
    fn similarity(&self, a: usize, b: usize) -> f32 {
        let Navigation { database, map, .. } = self.navigation;
        let shift = |index: usize, ticks: isize| {
            let other = index.saturating_add_signed(ticks).min(database.frames.len() - 1);
            database.frames[other].position - database.frames[index].position
        };
        let one_side = |direction: isize| {
            let ticks = SIMILAR_SECONDS.map(|seconds| direction * map.scale.ticks(seconds) as isize);
            let gap = ticks.map(|ticks| shift(a, ticks).distance(shift(b, ticks))).into_iter().fold(0.0, f32::max);
            (1.0 - gap / SIMILAR_DISTANCE).max(0.0)
        };
        one_side(-1) + one_side(1)
    }

    /// The cost of what follows `index`.
    fn future_cost(&self, index: usize) -> f32 {
        let aim = match self.guide.velocity.filter(|velocity| velocity.is_finite()) {
            Some(velocity) => OFF_COURSE * self.off_course(index, self.navigation.map.scale.vector(velocity)),
            None => -UTILITY * self.utility(index),
        };
        aim + self.excess(index) + self.ending(index) + LOOKING_AWAY * self.looking_away(index)
            - ITEM * self.items(index)
    }

    fn mean_ahead(&self, index: usize, seconds: [f32; 3], value: impl Fn(usize) -> f32) -> f32 {
        let Navigation { database, map, .. } = self.navigation;
        seconds.iter().map(|&seconds| value(database.ahead(index, map.scale.ticks(seconds)))).sum::<f32>() / 3.0
    }

    fn utility(&self, index: usize) -> f32 {
        self.mean_ahead(index, LATER, |ahead| {
            let frame = &self.navigation.database.frames[ahead];
            self.planner.utility(self.navigation, frame.node.into(), frame.edge.map(|edge| edge as usize))
        })
    }

    /// Utilities lead to an item's waypoint; this prefers the passes that really touch it.
    fn items(&self, index: usize) -> f32 {
        let Navigation { database, transitions, map, .. } = self.navigation;
        let until = database.ahead(index, map.scale.ticks(ITEM_SECONDS));
        transitions
            .touches(index, until)
            .take(MAX_ITEMS)
            .map(|site| self.planner.item_value(self.navigation, site))
            .sum()
    }

    fn excess(&self, index: usize) -> f32 {
        self.mean_ahead(index, SOON, |ahead| {
            REUSE * self.proportions.reuse[ahead]
                + TOO_COMMON_SPEED * self.proportions.surplus_at(self.navigation, ahead)
        })
    }

    fn ending(&self, index: usize) -> f32 {
        let Navigation { database, transitions, map, .. } = self.navigation;
        if !database.ends_in_teleporter(index) {
            DEAD_END
                * (1.0 - transitions.usable_ticks(index) as f32 * map.scale.tick as f32 / DEAD_END_SECONDS).max(0.0)
        } else if database.left(index) < map.scale.ticks(TELEPORT_SECONDS) {
            TELEPORT * self.proportions.teleports.surplus(self.body.time).max(-1.0)
        } else {
            0.0
        }
    }

    fn off_course(&self, index: usize, wanted: glam::Vec3) -> f32 {
        // Turning right round at a run.
        const WORST: f32 = 4.0;
        let Navigation { database, map, .. } = self.navigation;
        let ticks = map.scale.ticks(GUIDE_SECONDS) as f32;
        let course =
            (database.pose(index, ticks).position - database.frames[index].position) / (ticks * map.scale.tick as f32);
        (course - wanted).truncate().length_squared().min(WORST)
    }

    fn looking_away(&self, index: usize) -> f32 {
        let Navigation { database, map, .. } = self.navigation;
        let Some(target) = self.guide.look_at.filter(|target| target.is_finite()) else { return 0.0 };
        let soon = database.pose(index, map.scale.ticks(GUIDE_SECONDS) as f32);
        1.0 - facing(soon.yaw).dot((map.scale.point(target) - soon.position).with_z(0.0).normalize_or_zero())
    }
}
