//! Plays recorded segments, and changes to another pass wherever one fits and leads somewhere better.

mod blend;
mod proportions;
mod search;

use glam::Vec2;
use rand_pcg::Pcg32;

use self::blend::{Blend, RecordedMove};
use self::proportions::Proportions;
use self::search::{Playing, SegmentSearch};
use super::body::{Body, Command};
use super::motion::Guide;
use super::planner::Planner;
use crate::imitate::navigation::Navigation;

/// Seconds between searches: just under a tick of the slowest shooters, which then search on each.
const SEARCH_INTERVAL: f64 = 0.09;
/// Seconds that a segment plays before a search, unless it has fewer usable seconds left than this.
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
/// The age that a retreat starts with, at which it takes any transition within reach.
const RETREAT_AGE: f32 = 4.0;
/// Within this share of a tick, the game's frames are the recorded ones, and are played with no interpolation.
const IN_STEP: f32 = 0.001;

/// The point in the recording that is being played.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    playing: Playing,
    /// Ticks past its frame: under one, except beyond the end of a run.
    fraction: f32,
    /// The run has ended with no way on, so it is being retraced until another pass is in reach.
    is_retreating: bool,
}

impl Cursor {
    fn direction(&self) -> f32 {
        if self.is_retreating { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Stitcher {
    cursor: Option<Cursor>,
    blend: Blend,
    proportions: Proportions,
    next_search: f64,
    /// The level velocity that was last commanded.
    asked: Vec2,
}

impl Stitcher {
    pub fn new(navigation: &Navigation) -> Self {
        let proportions = Proportions::new(navigation);
        Self { cursor: None, blend: Blend::default(), proportions, next_search: 0.0, asked: Vec2::ZERO }
    }

    /// Notes a frame on which another layer moves the body.
    pub fn stand_by(&mut self, navigation: &Navigation, body: &Body) {
        self.proportions.observe(navigation, body);
        self.cursor = None;
    }

    pub fn step(
        &mut self,
        navigation: &Navigation,
        planner: &Planner,
        body: &Body,
        guide: Guide,
        random: &mut Pcg32,
    ) -> Command {
        let Navigation { database, transitions, map, .. } = navigation;
        self.proportions.observe(navigation, body);
        self.cursor = self.cursor.filter(|_| !body.jumped).and_then(|cursor| self.advance(navigation, cursor, body));
        let playing = self.cursor.map(|cursor| cursor.playing);
        let may_end = |playing: Playing| {
            playing.age >= SHORTEST_SEGMENT || transitions.usable_ticks(playing.index) < map.scale.ticks(NEAR_END)
        };
        if playing.is_none_or(|playing| body.time >= self.next_search && may_end(playing)) {
            self.next_search = body.time + SEARCH_INTERVAL;
            let search = SegmentSearch { navigation, planner, proportions: &self.proportions, body, guide };
            if let Some(index) = search.better_than(playing, random) {
                self.blend = Blend::new(body, database.step_to(index) / map.scale.tick as f32);
                let playing = Playing { index, age: 0.0, previous: playing.map(|playing| playing.index) };
                self.cursor = Some(Cursor { playing, fraction: 0.0, is_retreating: false });
            }
        }
        self.cursor.map_or(Command::hold(body), |cursor| self.follow(navigation, cursor, body))
    }

    /// Moves on by the time that has passed; `None` if the segment is lost.
    fn advance(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Option<Cursor> {
        let Navigation { database, map, .. } = navigation;
        let Cursor { mut playing, mut fraction, mut is_retreating } = cursor;
        playing.age += body.elapsed;
        fraction += cursor.direction() * self.achieved_share(body) * body.elapsed / map.scale.tick as f32;
        while fraction < -IN_STEP {
            playing.index = Some(playing.index).filter(|&index| !database.starts_run(index))? - 1;
            fraction += 1.0;
        }
        while fraction > 1.0 - IN_STEP && database.left(playing.index) > 0 {
            self.proportions.play(playing.index);
            playing.index += 1;
            playing.previous = playing.previous.map(|index| index + 1);
            fraction -= 1.0;
        }
        fraction = if fraction < IN_STEP { 0.0 } else { fraction };
        let wait = if database.ends_in_teleporter(playing.index) { map.scale.ticks(TELEPORTER_WAIT) } else { 0 };
        if !is_retreating && database.left(playing.index) == 0 && fraction >= wait as f32 {
            (is_retreating, fraction) = (true, 0.0);
            playing = Playing { age: RETREAT_AGE, previous: None, ..playing };
            (self.next_search, self.blend) = (body.time, Blend::default());
        }
        let has_strayed = database.pose(playing.index, fraction).position.distance(body.position) > STRAYED;
        (!has_strayed).then_some(Cursor { playing, fraction, is_retreating })
    }

    /// The share of the last command that the body carried out. A wall may stop it, or a speed limit keep it behind.
    fn achieved_share(&self, body: &Body) -> f32 {
        let share = body.velocity.truncate().dot(self.asked) / self.asked.length_squared();
        if self.asked.length() < MIN_SPEED || share > HELD_BACK { 1.0 } else { share.max(0.0) }
    }

    fn follow(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Command {
        let Navigation { database, transitions, map, .. } = navigation;
        let Cursor { playing: Playing { index, .. }, fraction, is_retreating } = cursor;
        let ticks = body.frame / map.scale.tick as f32;
        let ticks = if (ticks - 1.0).abs() < IN_STEP { 1.0 } else { ticks };
        let (from, to) = (database.pose(index, fraction), database.pose(index, fraction + cursor.direction() * ticks));
        let command =
            self.blend.follow(body, &RecordedMove { from, to, resolution: transitions.resolution.over(ticks) });
        self.asked = command.velocity.truncate();
        if is_retreating {
            return command;
        }
        let passed = ((fraction + ticks + IN_STEP) as usize).min(database.left(index));
        Command {
            jump: (index..index + passed.max(1)).any(|index| database.takes_off(index, &map.scale)),
            fire: database.frames[index + 1..][..passed].iter().any(|frame| frame.fire),
            ..command
        }
    }
}
