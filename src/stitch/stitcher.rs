//! One body's place in the recorded frames, from one frame of the game to the next.

use glam::{Vec2, Vec3};
use rand_pcg::Pcg32;

use super::blend::{Blend, Body, RecordedMove};
use super::combat::Gunner;
use super::database::{Database, IN_STEP};
use super::frame::{End, Frame, Sample};
use super::proportions::Proportions;
use super::search::{Playing, Search};
use super::segment::{Preview, landing};
use super::terrain::{Mesh, Walls};
use crate::Label;

/// Seconds between searches: just under a tick of the slowest shooters, which then search on each.
const SEARCH_INTERVAL: f64 = 0.09;
/// Seconds that a segment plays before a search, unless it has fewer seconds left than this.
const SHORTEST_SEGMENT: f32 = 0.5;
const NEAR_END: f32 = 0.3;
/// Seconds to keep running into a teleporter that has not fired yet.
const TELEPORTER_WAIT: f32 = 0.3;
/// A segment is dropped once the body is this far from it, as after a blast.
const STRAYED: f32 = 0.5;
/// A body that makes less than this share of the way asked of it is held back, and the recording slows to match.
const HELD_BACK: f32 = 0.97;
/// Asked for less than this speed, it says nothing of being held back.
const MIN_SPEED: f32 = 0.2;
/// It is blocked after making less than this share of the way for this many seconds; on a recorded path that goes on, for this many.
const BLOCKED: f32 = 0.6;
const BLOCKED_SECONDS: f32 = 0.04;
const BLOCKED_IN_PLACE_SECONDS: f32 = 0.09;
/// A body that gains this many running speeds a second towards what is asked has inertia, and is not blocked.
const GAINING: f32 = 1.0;
/// Seconds for which a wall is remembered; and where nothing else is known of the level.
const WALL_SECONDS: f64 = 5.0;
const UNKNOWN_WALL_SECONDS: f64 = 30.0;
/// A wall is a surprise if somebody has been within this distance of a point this far into it.
const TRODDEN: f32 = 0.04;
const WALL_DEPTH: f32 = 0.1;
/// After this many, the level is taken to be another. One is forgotten in this many seconds.
const SURPRISES: f32 = 3.0;
const SURPRISE_SECONDS: f32 = 15.0;
/// Or in this many of following the recorded paths, which shows that they are open.
const SURPRISE_IN_PLACE_SECONDS: f32 = 4.0;

/// The body on this frame of the game, in the unit of the database.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses<'a> {
    /// Its `seconds` are 0 if nothing joins this frame to the last.
    pub sample: Sample,
    /// Left out, it is measured.
    pub velocity: Option<Vec3>,
    /// Seconds that the coming frame is expected to last.
    pub frame: f32,
    pub has_collided: bool,
    pub mesh: Option<Mesh<'a>>,
}

/// What the caller would like of the segments.
#[derive(Clone, Copy)]
pub(crate) struct Wishes<'a> {
    /// The velocity for the coming moments, and whether it outweighs the player's habits.
    pub course: Option<Vec3>,
    pub is_order: bool,
    /// A point that the recorded view should face.
    pub look_at: Option<Vec3>,
    /// An action or input to begin now.
    pub choice: Option<Label>,
    /// Whether the view and the trigger are turned on the target.
    pub aims: bool,
    /// From 0 to 1, where 1 is the player's own.
    pub skill: f32,
    /// The cost of being off the player's own paths, while there is no target to react to.
    pub off_path: f32,
    /// A further cost of each segment.
    pub strategy: Option<&'a dyn Fn(&Preview) -> f32>,
}

/// What a body should do over the coming frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Command {
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub jump: bool,
    pub fire: bool,
    pub weapon: Option<Label>,
    pub action: Option<Label>,
}

/// A command, and where it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub command: Command,
    /// The recorded frame that the body is making for.
    pub frame: u32,
    pub is_moved: bool,
    pub is_blocked: bool,
    /// The view is on the target.
    #[cfg_attr(not(feature = "imitate"), expect(dead_code, reason = "only the agent names its layers"))]
    pub is_aiming: bool,
    /// If a segment began: how much more the next best would have cost.
    pub advantage: Option<f32>,
}

/// The point in the recording that is being played.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    playing: Playing,
    /// The frame that has been reached, in case it is removed; and the seconds past it.
    frame: Frame,
    past: f32,
}

impl Cursor {
    fn is_ending(&self, database: &Database) -> bool {
        database.advance(self.playing.segment.id, NEAR_END + 1.0).1 > 1.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Stitcher {
    pub gunner: Gunner,
    cursor: Option<Cursor>,
    body: Option<Frame>,
    blend: Blend,
    proportions: Proportions,
    walls: Walls,
    /// Seconds played.
    time: f64,
    next_search: f64,
    /// The level velocity that the segment last asked for, and the seconds for which it has not been had.
    asked: Vec2,
    held_for: f32,
    /// The speed that the body was last given.
    effort: f32,
    /// Counts the walls that were met on the very paths of the player, and fades.
    surprises: f32,
    /// The vertical speed that was added to follow a navmesh.
    climb: f32,
}

impl Stitcher {
    pub fn new(database: &Database) -> Self {
        Self {
            gunner: Gunner::default(),
            cursor: None,
            body: None,
            blend: Blend::default(),
            proportions: Proportions::new(database.capacity()),
            walls: Walls::default(),
            time: 0.0,
            next_search: 0.0,
            asked: Vec2::ZERO,
            held_for: 0.0,
            effort: 0.0,
            surprises: 0.0,
            climb: 0.0,
        }
    }

    /// Whether walls stand where the player went, so that the level must be another.
    pub fn is_lost(&self) -> bool {
        self.surprises > SURPRISES
    }

    /// Notes a frame on which something else moves the body.
    #[cfg(feature = "imitate")]
    pub fn stand_by(&mut self, database: &Database, senses: &Senses) {
        self.observe(database, senses);
        (self.cursor, self.asked, self.effort) = (None, Vec2::ZERO, 0.0);
    }

    /// `None` if there is nothing to play.
    pub fn step(&mut self, database: &Database, senses: &Senses, wishes: &Wishes, random: &mut Pcg32) -> Option<Step> {
        let before = self.body.map_or(Vec3::ZERO, |it| it.velocity);
        let mut body = self.observe(database, senses);
        // A game need not say that the body was stopped dead.
        let is_stopped = body.seconds > 0.0 && body.velocity == Vec3::ZERO && self.effort > MIN_SPEED * database.speed;
        let senses = &Senses { has_collided: senses.has_collided || is_stopped, ..*senses };
        let achieved = self.achieved_share(&body, database.speed);
        self.cursor = self.cursor.and_then(|cursor| self.advance(database, cursor, &body, achieved));
        let gain = (body.velocity - before).truncate().dot(self.asked.normalize_or_zero());
        let is_held = achieved < BLOCKED && gain <= GAINING * database.speed * body.seconds
            || senses.has_collided && body.velocity == Vec3::ZERO;
        let is_blocked = self.check_blocked(database, &body, is_held);
        let is_due = |cursor: &Cursor| {
            let may_end = is_blocked || cursor.playing.age >= SHORTEST_SEGMENT || cursor.is_ending(database);
            wishes.choice.is_some() || may_end && self.time >= self.next_search
        };
        let mut advantage = None;
        if self.cursor.as_ref().is_none_or(is_due) {
            self.next_search = self.time + SEARCH_INTERVAL;
            body.has_sight = has_sight(database, &body, senses.mesh, self.is_lost());
            let is_lost = self.is_lost();
            let (walls, proportions, gunner) = (&self.walls, &self.proportions, &self.gunner);
            let search = Search {
                database,
                body: &body,
                wishes,
                mesh: senses.mesh,
                walls,
                proportions,
                gunner,
                is_blocked,
                held_for: self.held_for,
                is_lost,
            };
            if let Some((segment, lead)) =
                search.better_than(self.cursor.as_mut().map(|cursor| &mut cursor.playing), random)
            {
                let frame = *database.frame(segment.id);
                let recorded = segment.vector(frame.velocity) / database.speed;
                let is_smooth = body.seconds > 0.0 && !senses.has_collided && !is_blocked;
                self.blend = Blend::new(
                    is_smooth.then(|| body.velocity / database.speed),
                    recorded,
                    body.turn_rate - frame.turn_rate,
                );
                let playing = Playing { segment, age: 0.0, previous: self.cursor.map(|it| it.frame) };
                (self.cursor, advantage) = (Some(Cursor { playing, frame, past: 0.0 }), Some(lead));
            }
        }
        (self.asked, self.effort) = (Vec2::ZERO, 0.0);
        let step = self.follow(database, self.cursor?, &body, senses, wishes);
        self.effort = step.command.velocity.length();
        Some(Step { is_blocked, advantage, ..step })
    }

    fn observe(&mut self, database: &Database, senses: &Senses) -> Frame {
        let Senses { sample, velocity, .. } = *senses;
        let climb = std::mem::take(&mut self.climb) * Vec3::Z;
        if let Some(before) = &mut self.body {
            // The slope of a navmesh is no part of the motion that is matched.
            before.sample.position += climb * sample.seconds;
            before.floor += climb.z * sample.seconds;
        }
        let body = Frame::new(sample, self.body.as_ref(), velocity.map(|it| it - climb), database.speed);
        self.time += f64::from(body.seconds);
        self.walls.forget_old(self.time);
        let is_in_place = self.cursor.is_some_and(|it| !it.playing.segment.is_moved());
        let fading = if is_in_place { SURPRISE_IN_PLACE_SECONDS } else { SURPRISE_SECONDS };
        self.surprises = (self.surprises - body.seconds / fading).max(0.0);
        self.proportions.observe(database, &body);
        *self.body.insert(body)
    }

    /// The share of the last command that the body carried out. A wall may stop it, or a speed limit keep it behind.
    fn achieved_share(&self, body: &Frame, speed: f32) -> f32 {
        let share = body.velocity.truncate().dot(self.asked) / self.asked.length_squared();
        let is_telling = body.seconds > 0.0 && self.asked.length() >= MIN_SPEED * speed;
        if is_telling && share <= HELD_BACK { share.max(0.0) } else { 1.0 }
    }

    /// Whether the body is pressed against something, which is then remembered.
    fn check_blocked(&mut self, database: &Database, body: &Frame, is_held: bool) -> bool {
        let held_before = self.held_for;
        // A frame on which nothing was asked does not show that the way is free.
        let was_asked = self.asked.length() >= MIN_SPEED * database.speed;
        self.held_for = if is_held { held_before + body.seconds } else { held_before * f32::from(!was_asked) };
        let is_moved = self.cursor.is_none_or(|cursor| cursor.playing.segment.is_moved());
        let is_ending = self.cursor.is_some_and(|cursor| cursor.is_ending(database));
        let patience = if is_moved || is_ending { BLOCKED_SECONDS } else { BLOCKED_IN_PLACE_SECONDS };
        let is_blocked = is_held && self.held_for > patience;
        if is_blocked && held_before <= patience {
            self.next_search = self.time;
        }
        if is_blocked && self.time >= self.next_search {
            let inward = (self.asked - body.velocity.truncate()).normalize_or_zero();

            // A rival may stand anywhere.
            let is_alone = body.target.is_none_or(|target| target.distance(body.position) > STRAYED * database.speed);
            let ahead = body.position + (inward * WALL_DEPTH * database.speed).extend(0.0);
            let trodden = database.ground.nearest(ahead, body.level, false, database.speed);
            let is_unknown = self.is_lost() || trodden.is_none_or(|(_, distance)| distance > STRAYED);
            let seconds = if is_alone && is_unknown { UNKNOWN_WALL_SECONDS } else { WALL_SECONDS };
            self.walls.add(body.position.truncate(), inward, self.time + seconds);
            if is_alone
                && held_before <= patience
                && (!is_moved || self.is_lost())
                && trodden.is_some_and(|(_, distance)| distance < TRODDEN)
            {
                self.surprises = (self.surprises + 1.0).min(3.0 * SURPRISES);
            }
        }
        is_blocked
    }

    /// Moves on by the time that has passed; `None` if the segment is lost.
    fn advance(&mut self, database: &Database, cursor: Cursor, body: &Frame, achieved: f32) -> Option<Cursor> {
        let Cursor { mut playing, frame, past } = cursor;
        let from = playing.segment.id;
        if body.seconds == 0.0 || !database.frame(from).is_within(&frame, 0.0) {
            return None;
        }
        let (id, past) = database.advance(from, past + achieved * body.seconds);
        let frame = *database.frame(id);
        database.after(from).take_while(|(_, it)| it.time <= frame.time).for_each(|(id, _)| self.proportions.play(id));
        (playing.segment.id, playing.age) = (id, playing.age + body.seconds);
        let wait = if frame.end == End::Teleport && !playing.segment.is_moved() { TELEPORTER_WAIT } else { 0.0 };
        let has_ended = frame.next.is_none() && past >= wait;
        let offset = body.position - playing.segment.pose(database, past).position;
        if let Some(placement) = &mut playing.segment.placement {
            // A moved segment has no place of its own to get back to.
            placement.to += offset.with_z(0.0);
        }
        let has_strayed = offset.length() > STRAYED * database.speed;
        (!has_ended && !has_strayed).then_some(Cursor { playing, frame, past })
    }

    fn follow(&mut self, database: &Database, cursor: Cursor, body: &Frame, senses: &Senses, wishes: &Wishes) -> Step {
        let (Cursor { playing: Playing { segment, .. }, frame: start, past }, speed) = (cursor, database.speed);
        let tick = start.next.map_or(senses.frame, |next| database.frame(next).seconds);
        let seconds = if (senses.frame / tick - 1.0).abs() < IN_STEP { tick } else { senses.frame };
        let (reached, beyond) = database.advance(segment.id, past + seconds);
        let passed = || database.after(segment.id).take_while(|(_, it)| it.time <= database.frame(reached).time);
        let id = database.frame(reached).next.filter(|_| beyond > 0.0).unwrap_or(reached);
        let coming = database.frame(id);

        let [mut from, mut to] = [past, past + seconds].map(|seconds| segment.pose(database, seconds));
        (from.position, to.position) = ((from.position - body.position) / speed, (to.position - body.position) / speed);
        let aim = Gunner::aim(database, body, coming, seconds, wishes.skill).filter(|_| wishes.aims);
        let recorded = RecordedMove {
            from,
            to,
            aim,
            is_turned: segment.is_turned(),
            to_floor: landing(database, segment.id).map(|landing| landing.time - start.time - past),
            resolution: database.profile.resolution(speed, seconds, tick),
        };
        let has_collided = senses.has_collided && !segment.is_moved();
        let mut command = self.blend.follow(
            &Body {
                yaw: body.yaw,
                pitch: body.pitch,
                seconds,
                has_collided,
                is_flat: database.profile.changes[4] == 0.0,
            },
            &recorded,
        );
        command.velocity *= speed;
        if let Some(yaw) = database.profile.nearest_facing(segment.yaw(coming.yaw)) {
            command.yaw = yaw;
        }
        self.asked = command.velocity.truncate();
        if let Some(mesh) = senses.mesh.filter(|_| segment.is_moved() || coming.is_standing) {
            command.velocity = self.keep_to(mesh, body.position, command.velocity, seconds, speed);
        }

        let shot = passed().map(|(_, frame)| frame).find(|frame| frame.fire);
        let command = Command {
            jump: passed()
                .map(|(id, _)| id)
                .filter(|&it| it != id)
                .chain([segment.id])
                .any(|id| database.takes_off(id)),
            fire: if wishes.aims { self.gunner.fires(database, body, shot, id, seconds) } else { shot.is_some() },
            weapon: if wishes.aims { self.gunner.weapon(database, body, segment.id) } else { None },
            action: coming.action,
            ..command
        };
        Step {
            command,
            frame: id,
            is_moved: segment.is_moved(),
            is_blocked: false,
            is_aiming: aim.is_some(),
            advantage: None,
        }
    }

    /// `velocity`, stopped at the edge of the mesh. A moved segment also follows its slope.
    fn keep_to(&mut self, mesh: Mesh, position: Vec3, velocity: Vec3, seconds: f32, speed: f32) -> Vec3 {
        let Some((share, rise)) = mesh.walk(position, velocity.truncate() * seconds, speed) else { return velocity };
        if let Some(placement) = self.cursor.as_mut().and_then(|cursor| cursor.playing.segment.placement.as_mut()) {
            placement.to.z += rise;
            self.climb = rise / seconds;
        }
        (velocity.truncate() * share).extend(velocity.z + self.climb)
    }
}

/// Whether the line to the target seems clear. Where nothing is known of the walls, it does.
fn has_sight(database: &Database, body: &Frame, mesh: Option<Mesh>, is_lost: bool) -> bool {
    let (ground, speed) = (&database.ground, database.speed);
    let is_unknown =
        || is_lost || ground.nearest(body.position, body.level, false, speed).is_none_or(|(_, far)| far > STRAYED);
    body.target.is_some_and(|target| match mesh {
        Some(mesh) => mesh.is_clear(body.position, target, speed) || ground.has_sight(body, speed),
        None => is_unknown() || ground.has_sight(body, speed),
    })
}
