//! Chooses the segment to play next.
//!
//! Costs are in the unit of a transition's squared mismatch, where 1 just starts to show.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use super::combat::Gunner;
use super::database::COURSE_SECONDS;
use super::frame::{End, Frame};
use super::keys::{self, OWN, Sought};
use super::pose::facing;
use super::proportions::Proportions;
use super::segment::{Preview, Segment};
use super::terrain::{Mesh, Terrain, Walls};
use super::{Database, Wishes};
use crate::index::Neighbour;

/// How many frames are retrieved by place, and as many by situation.
const CANDIDATES: usize = 32;
/// Frames within this many seconds of a better one are the same candidate, and of the one playing are the same pass.
const SAME_CANDIDATE: f32 = 0.2;
const SAME_PASS: f32 = 1.0;
/// The most that noise adds to a candidate's cost.
const COST_NOISE: f32 = 0.5;

/// The cost of playing on rises with the fifth power of a segment's age, and has this value at this many seconds.
/// So a transition comes early only where it is nearly perfect, and no three seconds copy the recording.
const AGE_COST: f32 = 4.0;
const AGE_SECONDS: f32 = 1.6;
const MAX_AGE_COST: f32 = 200.0;
/// A moved segment retraces no path, and may last this many times as long.
const MOVED_AGE: f32 = 1.2;
/// Where passes are alike, one transition changes little. Segments shorten by up to this much, at this much repetition.
const MAX_SHORTENING: f32 = 0.75;
const REPETITIVE: f32 = 0.06;
/// Joining a pass that keeps within this distance of the present one, before or after the transition, also copies the recording.
const SIMILAR_PASS: f32 = 30.0;
const SIMILAR_DISTANCE: f32 = 0.25;
const SIMILAR_SECONDS: [f32; 2] = [0.6, 1.2];
/// The cost for each second of running by which a candidate is further off than this; a wall may lie between.
const DETOUR: f32 = 70.0;
const SAFE_OFFSET: f32 = 0.07;
/// The same for height, where the body and the candidate are both on level ground.
const OTHER_FLOOR: f32 = 300.0;
/// A pass this far off is out of reach, and with none within this distance the place is unknown.
const OUT_OF_REACH: f32 = 0.38;
const UNKNOWN: f32 = 0.7;
/// The cost of leaving the player's own paths, and the most that a moved segment's motion may mismatch to answer a cue.
const MOVED: f32 = 2.0;
const ANSWERABLE: f32 = 40.0;
/// A body that is blocked gets back to the player's own paths, if it can.
const MOVED_WHEN_BLOCKED: f32 = 8.0;
/// The cost of playing on, for each second that it has got the body nowhere.
const HELD: f32 = 300.0;
/// Where the best way on is blocked, the best moved segment is tried at these angles: the first alone in a game with
/// few facings. That costs this much for a quarter turn, and this share of it once a wall has broken the motion anyway.
const TURNS: [f32; 7] = [180.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0];
const TURNED: f32 = 25.0;
const TURNED_WHEN_BLOCKED: f32 = 0.2;
/// The cost of any transition, and of a jolt in one of its rates as large as the player's usual change in a frame.
const TRANSITION: f32 = 4.0;
const JOLT: f32 = 0.55;
/// What a mismatch of the situation counts for, and the most that it counts.
const SITUATION: f32 = 2.0;
const WORST_SITUATION: f32 = 30.0;
/// What the target counts for while no shots can be traded with it.
const CALM: f32 = 0.3;

/// The cost of a run's end, which falls to nothing this many seconds before it; and before a death.
const DEAD_END: f32 = 20.0;
const DEAD_END_SECONDS: f32 = 0.7;
const DYING_SECONDS: f32 = 2.5;
/// The costs of missing a wished course by running speed, and a wished view by a right angle.
const OFF_COURSE: f32 = 2.0;
const LOOKING_AWAY: f32 = 2.0;
/// How many times as much an ordered course counts.
const ORDERED: f32 = 8.0;

/// The segment being played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playing {
    pub segment: Segment,
    /// Seconds since it began.
    pub age: f32,
    /// The frame at which the segment before it was left.
    pub previous: Option<Frame>,
}

/// The cheapest segment so far, which is `None` while that is to play on; its cost; and the next least cost.
struct Choice {
    best: Option<Segment>,
    least: f32,
    runner_up: f32,
}

impl Choice {
    fn offer(&mut self, segment: Segment, cost: f32) {
        self.runner_up = self.runner_up.min(cost.max(self.least));
        if cost < self.least {
            (self.best, self.least) = (Some(segment), cost);
        }
    }
}

pub(super) struct Search<'a> {
    pub database: &'a Database,
    pub body: &'a Frame,
    pub wishes: &'a Wishes<'a>,
    pub mesh: Option<Mesh<'a>>,
    pub walls: &'a Walls,
    pub proportions: &'a Proportions,
    pub gunner: &'a Gunner,
    /// The body is pressed against something, and has been for this many seconds.
    pub is_blocked: bool,
    pub held_for: f32,
    /// The level is not as it was recorded.
    pub is_lost: bool,
}

impl Search<'_> {
    /// The segment to change to, and how much more the next best would cost; `None` if it is best to play on.
    pub fn better_than(&self, mut playing: Option<&mut Playing>, random: &mut Pcg32) -> Option<(Segment, f32)> {
        let Self { database, body, wishes, mesh, walls, .. } = *self;
        let speed = database.speed;
        let (mut near, mut alike) = ([Neighbour::default(); CANDIDATES], [Neighbour::default(); CANDIDATES]);
        let weights = keys::place_weights(speed, wishes.look_at.is_some(), self.is_blocked);
        let near = database.by_place.nearest(&keys::place_key(body), &weights, &mut near);
        let offset = |id: u32| {
            let frame = database.frame(id);
            if frame.level == body.level && !self.is_lost {
                frame.position.distance(body.position) / speed
            } else {
                f32::INFINITY
            }
        };
        let is_known = near.iter().any(|it| offset(it.id) < UNKNOWN);
        let terrain = Terrain { database, body, mesh, walls, is_known };
        if let Some(playing) = playing.as_mut().filter(|it| it.segment.is_moved()) {
            // It may have come in sight of another landing.
            let mut preview = Preview::new(database, playing.segment);
            terrain.settle(&mut preview);
            playing.segment = preview.segment;
        }
        let playing = playing.as_deref();
        let (key, weights) = self.query();
        let alike = database.by_situation.nearest(&key, &weights, &mut alike);

        let mismatch = |frame: &Frame| keys::own_mismatch(&key, &keys::own_key(frame, Vec3::ZERO, speed), &weights);
        let fit =
            |preview: &Preview| SITUATION * mismatch(preview.start)[1].min(WORST_SITUATION) + self.future_cost(preview);
        let astray = wishes.off_path * f32::from(is_known && self.is_calm());
        let playing_on = playing.filter(|_| wishes.choice.is_none()).map_or(f32::INFINITY, |playing| {
            let preview = Preview::new(database, playing.segment);
            // A body that has been stopped must start again, whichever segment it plays.
            let restart = if self.is_blocked { mismatch(preview.start)[0] + HELD * self.held_for } else { 0.0 };
            let astray = astray * f32::from(playing.segment.is_moved());
            self.age_cost(playing) + astray + restart + fit(&preview) + terrain.cost(&preview, f32::INFINITY)
        });
        let moved = MOVED + MOVED_WHEN_BLOCKED * f32::from(is_known && self.is_blocked) + astray;
        let mut choice = Choice { best: None, least: playing_on, runner_up: f32::INFINITY };
        // Returns the cost, leaving out what is in the way.
        let mut consider = |choice: &mut Choice, segment: Segment, transition: f32| {
            let mut preview = Preview::new(database, segment);
            let unhindered = transition + fit(&preview) + COST_NOISE * random.random::<f32>();
            let mut cost = unhindered;
            if cost < choice.least {
                terrain.settle(&mut preview);
                cost += terrain.cost(&preview, choice.least - cost);
            }
            if cost < choice.least {
                cost += SIMILAR_PASS * playing.map_or(0.0, |it| self.similarity(&it.segment, &preview.segment));
            }
            choice.offer(preview.segment, cost);
            unhindered
        };
        let (mut to_turn, mut least_moved) = (None, f32::INFINITY);
        for (found, is_moved) in [(near, false), (alike, true)] {
            for (rank, &Neighbour { id, distance_squared }) in found.iter().enumerate() {
                let frame = database.frame(id);
                let is_repeat = |better: &Neighbour| database.frame(better.id).is_within(frame, SAME_CANDIDATE);
                let is_fit = match wishes.choice {
                    Some(choice) => is_moved && frame.choice == Some(choice) && mismatch(frame)[0] < ANSWERABLE,
                    None => {
                        !playing.is_some_and(|it| self.is_same_pass(it, frame)) && !found[..rank].iter().any(is_repeat)
                    }
                };
                if !is_fit || !is_moved && offset(id) > OUT_OF_REACH {
                    continue;
                }
                // To answer a cue, the segment starts one frame early, so that the choice is still to come.
                let id = frame.previous.filter(|_| wishes.choice.is_some()).unwrap_or(id);
                let jolt = playing.map_or(0.0, |it| self.jolt(it, frame));
                if is_moved {
                    let transition = moved + mismatch(frame)[0] + jolt;
                    let cost = consider(&mut choice, Segment::moved(database, id, body, 0.0), transition);
                    if cost < least_moved {
                        (to_turn, least_moved) = (Some((id, transition)), cost);
                    }
                } else {
                    let transition = distance_squared + self.detour(frame, offset(id)) + jolt;
                    consider(&mut choice, Segment { id, placement: None }, transition);
                }
            }
        }
        if let Some(((id, transition), way_on)) = to_turn.zip(choice.best.or(playing.map(|it| it.segment))) {
            let hindrance = terrain.cost(&Preview::new(database, way_on), f32::INFINITY);
            let turns = if database.profile.nearest_facing(body.yaw).is_some() { &TURNS[..1] } else { &TURNS };
            for &aside in turns {
                let cost =
                    TURNED * (0.75 + aside.abs() / 360.0) * if self.is_blocked { TURNED_WHEN_BLOCKED } else { 1.0 };
                if cost < hindrance {
                    consider(&mut choice, Segment::moved(database, id, body, aside), transition + cost);
                }
            }
        }
        choice.best.map(|segment| (segment, choice.runner_up - choice.least))
    }

    /// Whether nothing but the level decides where to go: there is no order, and no target that matters.
    fn is_calm(&self) -> bool {
        let Self { database, body, wishes, .. } = *self;
        let has_target =
            wishes.aims && body.target.is_some() && (body.has_sight || !database.profile.weapons.are_used());
        !has_target && !wishes.is_order
    }

    /// The key and the weights of a search in the body's own frame.
    fn query(&self) -> ([f32; OWN], [f32; OWN]) {
        let Self { database, body, wishes, .. } = *self;
        let way_out = self.is_blocked.then(|| self.walls.way_out(body.position.truncate(), database.speed));
        let course = wishes.course.filter(|_| wishes.is_order).or(way_out.map(|it| it.extend(0.0) * database.speed));
        let is_firefight = body.has_sight && database.profile.weapons.are_used();
        let sought = Sought {
            target: if is_firefight { 1.0 } else { CALM } * f32::from(body.target.is_some() && wishes.aims),
            style: database.memory.is_finite().then(|| database.profile.style_tolerance()),
            course: course.is_some(),
            choice: wishes.choice.is_some(),
            is_blocked: self.is_blocked,
        };
        let mut wanted = Frame { style: database.profile.usual_style, ..*body };
        wanted.sample.choice = wishes.choice;
        (keys::own_key(&wanted, course.unwrap_or_default(), database.speed), keys::own_weights(database.speed, sought))
    }

    fn is_same_pass(&self, playing: &Playing, frame: &Frame) -> bool {
        let previous = playing.previous.map(|previous| Frame { time: previous.time + playing.age, ..previous });
        previous.iter().chain([self.database.frame(playing.segment.id)]).any(|pass| pass.is_within(frame, SAME_PASS))
    }

    /// The cost of leaving `playing` for `frame`, by how much the rates and their changes would jump.
    fn jolt(&self, playing: &Playing, frame: &Frame) -> f32 {
        let present = self.database.frame(playing.segment.id);
        let (rates, usual) = ([present, frame].map(Frame::rates), self.database.profile.changes);
        let jolt = |at: usize| {
            let [rate, change] =
                [(rates[0][at] - rates[1][at]) / frame.seconds.max(1e-3), present.change[at] - frame.change[at]];
            // Calm play hides less than lively play does.
            let scale = 0.5 * usual[at] + 0.25 * (present.change[at].abs() + frame.change[at].abs());
            if scale > 0.0 { libm::log1pf((rate * rate + change * change) / (scale * scale)) } else { 0.0 }
        };
        if self.is_blocked { 0.0 } else { TRANSITION + JOLT * (0..usual.len()).map(jolt).sum::<f32>() }
    }

    fn detour(&self, frame: &Frame, offset: f32) -> f32 {
        let height = (frame.position.z - self.body.position.z).abs() / self.database.speed;
        DETOUR * (offset - SAFE_OFFSET).max(0.0)
            + OTHER_FLOOR * height * f32::from(frame.is_level && self.body.is_level)
    }

    fn age_cost(&self, playing: &Playing) -> f32 {
        let stretch = if playing.segment.is_moved() { MOVED_AGE } else { 1.0 };
        let age =
            playing.age / stretch / (AGE_SECONDS - MAX_SHORTENING * (self.database.repetition / REPETITIVE).min(1.0));
        (AGE_COST * age * age * age * age * age).min(MAX_AGE_COST)
    }

    /// From 0 to 2: how alike two passes are before their transition, plus how alike after it.
    fn similarity(&self, a: &Segment, b: &Segment) -> f32 {
        let database = self.database;
        let one_side = |other: &dyn Fn(u32, f32) -> Vec3| {
            let shift = |it: &Segment, seconds| it.vector(other(it.id, seconds) - database.frame(it.id).position);
            let gaps = SIMILAR_SECONDS.map(|seconds| shift(a, seconds).distance(shift(b, seconds)));
            // Waiting is alike in every pass, and copies nothing.
            let way = SIMILAR_DISTANCE.min(0.5 * shift(a, SIMILAR_SECONDS[1]).length() / database.speed);
            (way - gaps[0].max(gaps[1]) / database.speed).max(0.0) / SIMILAR_DISTANCE
        };
        one_side(&|id, seconds| database.earlier(id, seconds).position)
            + one_side(&|id, seconds| database.pose(id, seconds).position)
    }

    /// The cost of what follows the start of a segment.
    fn future_cost(&self, preview: &Preview) -> f32 {
        let Self { database, body, wishes, .. } = *self;
        let soon = preview.segment.pose(database, COURSE_SECONDS);
        let off_course = wishes.course.map_or(0.0, |wanted| {
            // Turning right round at a run.
            const WORST: f32 = 4.0;
            let course = (soon.position - preview.segment.point(preview.start.position)) / COURSE_SECONDS;
            ((course - wanted) / database.speed).truncate().length_squared().min(WORST)
        });
        let looking_away = wishes
            .look_at
            .map_or(0.0, |target| 1.0 - facing(soon.yaw).dot((target - soon.position).truncate().normalize_or_zero()));
        let ending = match preview.end {
            Some((_, End::Teleport)) if !preview.segment.is_moved() => 0.0,
            Some((left, End::Death)) => 1.0 - left / DYING_SECONDS,
            Some((left, _)) => 1.0 - left / DEAD_END_SECONDS,
            None => 0.0,
        };
        OFF_COURSE * off_course * if wishes.is_order { ORDERED } else { 1.0 }
            + LOOKING_AWAY * looking_away
            + DEAD_END * ending.max(0.0)
            + self.proportions.cost(database, body, preview, wishes.aims && !wishes.is_order)
            + if wishes.aims { self.gunner.cost(body, preview) } else { 0.0 }
            + wishes.strategy.map_or(0.0, |cost| cost(preview))
    }
}
