//! Chooses the segment to play next.
//!
//! Costs are in the unit of a seam's squared mismatch, where 1 just starts to show.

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
/// The most that chance adds to a candidate's cost.
const CHANCE: f32 = 0.5;

/// The cost of playing on rises with the fifth power of a segment's age, and has this value at this many seconds.
/// So a seam comes early only where it is nearly perfect, and no three seconds are a recording.
const STALE: f32 = 4.0;
const STALE_SECONDS: f32 = 1.7;
const STALEST: f32 = 200.0;
/// Where passes are alike, one seam changes little. Segments shorten by up to this much, at this much repetition.
const STALE_SOONER: f32 = 0.72;
const REPETITIVE: f32 = 0.11;
/// Joining a pass that keeps within this distance of the present one, before or after the seam, is a recording too.
const TWIN: f32 = 30.0;
const TWIN_DISTANCE: f32 = 0.25;
const TWIN_SECONDS: [f32; 2] = [0.6, 1.2];
/// The cost for each second of running by which a candidate is further off than this; a wall may lie between.
const DETOUR: f32 = 70.0;
const SAFE_OFFSET: f32 = 0.1;
/// Rather than change to a pass this far off, the agent plays on.
const OUT_OF_REACH: f32 = 0.38;

/// The seconds ahead at which a segment's wear and speed are sampled, and at which the strategy is asked.
const SOON: [f32; 3] = [0.3, 0.65, 1.1];
const LATER: [f32; 3] = [0.5, 1.1, 1.8];
const WORN: f32 = 2.0;
const TOO_COMMON_SPEED: f32 = 0.5;
const UTILITY: f32 = 2.0;
/// The gain for each wanted item that a segment passes over within this many seconds, and the most items counted.
const ITEM: f32 = 2.0;
const ITEM_SECONDS: f32 = 1.8;
const MAX_ITEMS: usize = 4;
/// The cost of having no runway left, which falls to nothing at this many seconds of it.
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
    pub place: usize,
    /// Seconds since it began.
    pub age: f32,
    /// Where the segment before it would have got to by now.
    pub abandoned: Option<usize>,
}

pub(super) struct Choice<'a> {
    pub navigation: &'a Navigation,
    pub planner: &'a Planner,
    pub proportions: &'a Proportions,
    pub body: &'a Body,
    pub guide: Guide,
}

impl Choice<'_> {
    /// The frame to change to; `None` if it is best to play on.
    pub fn better_than(&self, playing: Option<Playing>, random: &mut Pcg32) -> Option<usize> {
        let Navigation { footage, seams, map, .. } = self.navigation;
        let mut found = [Neighbour::default(); CANDIDATES];
        let Body { position, velocity, yaw, pitch, turn_rate, .. } = *self.body;
        let found =
            seams.near(Pose { position, yaw, pitch }, (velocity, turn_rate), self.guide.look_at.is_some(), &mut found);
        let same_candidate = map.scale.ticks(SAME_CANDIDATE) as u32;
        let mut best = (None, playing.map_or(f32::INFINITY, |it| self.staleness(it) + self.prospects(it.place)));
        for (rank, &Neighbour { id, distance_squared }) in found.iter().enumerate() {
            let place = id as usize;
            let mut passes = playing.into_iter().flat_map(|it| [Some(it.place), it.abandoned]).flatten();
            let offset = footage.frames[place].position.distance(self.body.position);
            if passes.any(|pass| seams.is_same_pass(pass, place))
                || (playing.is_some() && offset > OUT_OF_REACH)
                || found[..rank].iter().any(|better| better.id.abs_diff(id) <= same_candidate)
            {
                continue;
            }
            let cost = distance_squared
                + DETOUR * (offset - SAFE_OFFSET).max(0.0)
                + TWIN * playing.map_or(0.0, |playing| self.likeness(playing.place, place))
                + self.prospects(place)
                + CHANCE * random.random::<f32>();
            if cost < best.1 {
                best = (Some(place), cost);
            }
        }
        best.0
    }

    fn staleness(&self, playing: Playing) -> f32 {
        let age = playing.age / (STALE_SECONDS - STALE_SOONER * (self.navigation.repetition / REPETITIVE).min(1.0));
        (STALE * age * age * age * age * age).min(STALEST)
    }

    /// From 0 to 2: how alike two passes are before their seam, plus how alike after it.
    fn likeness(&self, a: usize, b: usize) -> f32 {
        let Navigation { footage, map, .. } = self.navigation;
        let shift = |place: usize, ticks: isize| {
            let other = place.saturating_add_signed(ticks).min(footage.frames.len() - 1);
            footage.frames[other].position - footage.frames[place].position
        };
        let one_side = |way: isize| {
            let ticks = TWIN_SECONDS.map(|seconds| way * map.scale.ticks(seconds) as isize);
            let gap = ticks.map(|ticks| shift(a, ticks).distance(shift(b, ticks))).into_iter().fold(0.0, f32::max);
            (1.0 - gap / TWIN_DISTANCE).max(0.0)
        };
        one_side(-1) + one_side(1)
    }

    /// The cost of what follows `place`.
    fn prospects(&self, place: usize) -> f32 {
        let aim = match self.guide.velocity.filter(|velocity| velocity.is_finite()) {
            Some(velocity) => OFF_COURSE * self.off_course(place, self.navigation.map.scale.vector(velocity)),
            None => -UTILITY * self.utility(place),
        };
        aim + self.excess(place) + self.ending(place) + LOOKING_AWAY * self.looking_away(place)
            - ITEM * self.items(place)
    }

    fn mean_ahead(&self, place: usize, seconds: [f32; 3], value: impl Fn(usize) -> f32) -> f32 {
        let Navigation { footage, map, .. } = self.navigation;
        seconds.iter().map(|&seconds| value(footage.ahead(place, map.scale.ticks(seconds)))).sum::<f32>() / 3.0
    }

    fn utility(&self, place: usize) -> f32 {
        self.mean_ahead(place, LATER, |ahead| {
            let frame = &self.navigation.footage.frames[ahead];
            self.planner.utility(self.navigation, frame.node.into(), frame.edge.map(|edge| edge as usize))
        })
    }

    /// Utilities lead to an item's waypoint; this prefers the passes that really touch it.
    fn items(&self, place: usize) -> f32 {
        let Navigation { footage, seams, map, .. } = self.navigation;
        let until = footage.ahead(place, map.scale.ticks(ITEM_SECONDS));
        seams.touches(place, until).take(MAX_ITEMS).map(|site| self.planner.desire(self.navigation, site)).sum()
    }

    fn excess(&self, place: usize) -> f32 {
        self.mean_ahead(place, SOON, |ahead| {
            WORN * self.proportions.wear[ahead] + TOO_COMMON_SPEED * self.proportions.surplus_at(self.navigation, ahead)
        })
    }

    fn ending(&self, place: usize) -> f32 {
        let Navigation { footage, seams, map, .. } = self.navigation;
        if !footage.ends_in_teleporter(place) {
            DEAD_END * (1.0 - seams.runway(place) as f32 * map.scale.tick as f32 / DEAD_END_SECONDS).max(0.0)
        } else if footage.left(place) < map.scale.ticks(TELEPORT_SECONDS) {
            TELEPORT * self.proportions.teleports.lead(self.body.time).max(-1.0)
        } else {
            0.0
        }
    }

    fn off_course(&self, place: usize, wanted: glam::Vec3) -> f32 {
        // Turning right round at a run.
        const WORST: f32 = 4.0;
        let Navigation { footage, map, .. } = self.navigation;
        let ticks = map.scale.ticks(GUIDE_SECONDS) as f32;
        let course =
            (footage.pose(place, ticks).position - footage.frames[place].position) / (ticks * map.scale.tick as f32);
        (course - wanted).truncate().length_squared().min(WORST)
    }

    fn looking_away(&self, place: usize) -> f32 {
        let Navigation { footage, map, .. } = self.navigation;
        let Some(target) = self.guide.look_at.filter(|target| target.is_finite()) else { return 0.0 };
        let soon = footage.pose(place, map.scale.ticks(GUIDE_SECONDS) as f32);
        1.0 - facing(soon.yaw).dot((map.scale.point(target) - soon.position).with_z(0.0).normalize_or_zero())
    }
}
