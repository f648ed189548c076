//! Plays recorded segments, and changes to another pass wherever one fits and leads somewhere better.

mod blend;
mod choice;
mod proportions;

use glam::Vec2;
use rand_pcg::Pcg32;

use self::blend::{Blend, Take};
use self::choice::{Choice, Playing};
use self::proportions::Proportions;
use super::body::{Body, Motor};
use super::motion::Guide;
use super::planner::Planner;
use crate::imitate::navigation::Navigation;

/// Seconds between searches: just under a tick of the slowest shooters, which then search on each.
const SEARCH_INTERVAL: f64 = 0.09;
/// Seconds that a segment plays before a search, unless less than this much runway is left.
const SHORTEST_SEGMENT: f32 = 0.5;
const SHORT_RUNWAY: f32 = 0.3;
/// Seconds to keep running into a teleporter that has not fired yet.
const TELEPORTER_PATIENCE: f32 = 0.3;
/// A segment is dropped once the body is this far from it, as after a blast.
const STRAYED: f32 = 0.5;
/// A body that makes less than this share of the way asked of it is held back, and the recording slows to match.
const HELD_BACK: f32 = 0.97;
/// Asked for less than this speed, it says nothing of being held back.
const CRAWL: f32 = 0.2;
/// The age that a retreat starts with, at which it takes any seam within reach.
const DESPERATE: f32 = 4.0;
/// Within this share of a tick, the game's frames are the recorded ones, and are played with no interpolation.
const IN_STEP: f32 = 0.001;

/// A place in the footage that is being played.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    playing: Playing,
    /// Ticks past its frame: under one, except beyond the end of a run.
    fraction: f32,
    /// The run has ended with no way on, so it is being retraced until another pass is in reach.
    is_retreating: bool,
}

impl Cursor {
    fn way(&self) -> f32 {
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
        Self {
            cursor: None,
            blend: Blend::default(),
            proportions: Proportions::new(navigation),
            next_search: 0.0,
            asked: Vec2::ZERO,
        }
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
    ) -> Motor {
        let Navigation { footage, seams, map, .. } = navigation;
        self.proportions.observe(navigation, body);
        self.cursor = self.cursor.filter(|_| !body.jumped).and_then(|cursor| self.advance(navigation, cursor, body));
        let playing = self.cursor.map(|cursor| cursor.playing);
        let is_ripe = |playing: Playing| {
            playing.age >= SHORTEST_SEGMENT || seams.runway(playing.place) < map.scale.ticks(SHORT_RUNWAY)
        };
        if playing.is_none_or(|playing| body.time >= self.next_search && is_ripe(playing)) {
            self.next_search = body.time + SEARCH_INTERVAL;
            let choice = Choice { navigation, planner, proportions: &self.proportions, body, guide };
            if let Some(place) = choice.better_than(playing, random) {
                self.blend = Blend::new(body, footage.step_to(place) / map.scale.tick as f32);
                let playing = Playing { place, age: 0.0, abandoned: playing.map(|playing| playing.place) };
                self.cursor = Some(Cursor { playing, fraction: 0.0, is_retreating: false });
            }
        }
        self.cursor.map_or(Motor::hold(body), |cursor| self.follow(navigation, cursor, body))
    }

    /// Moves on by the time that has passed; `None` if the segment is lost.
    fn advance(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Option<Cursor> {
        let Navigation { footage, map, .. } = navigation;
        let Cursor { mut playing, mut fraction, mut is_retreating } = cursor;
        playing.age += body.elapsed;
        fraction += cursor.way() * self.headway(body) * body.elapsed / map.scale.tick as f32;
        while fraction < -IN_STEP {
            playing.place = Some(playing.place).filter(|&place| !footage.starts_run(place))? - 1;
            fraction += 1.0;
        }
        while fraction > 1.0 - IN_STEP && footage.left(playing.place) > 0 {
            self.proportions.play(playing.place);
            playing.place += 1;
            playing.abandoned = playing.abandoned.map(|place| place + 1);
            fraction -= 1.0;
        }
        fraction = if fraction < IN_STEP { 0.0 } else { fraction };
        let patience = if footage.ends_in_teleporter(playing.place) { map.scale.ticks(TELEPORTER_PATIENCE) } else { 0 };
        if !is_retreating && footage.left(playing.place) == 0 && fraction >= patience as f32 {
            (is_retreating, fraction) = (true, 0.0);
            playing = Playing { age: DESPERATE, abandoned: None, ..playing };
            (self.next_search, self.blend) = (body.time, Blend::default());
        }
        let has_strayed = footage.pose(playing.place, fraction).position.distance(body.position) > STRAYED;
        (!has_strayed).then_some(Cursor { playing, fraction, is_retreating })
    }

    /// The share of the last command that the body carried out. A wall may stop it, or a speed limit keep it behind.
    fn headway(&self, body: &Body) -> f32 {
        let share = body.velocity.truncate().dot(self.asked) / self.asked.length_squared();
        if self.asked.length() < CRAWL || share > HELD_BACK { 1.0 } else { share.max(0.0) }
    }

    fn follow(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Motor {
        let Navigation { footage, seams, map, .. } = navigation;
        let Cursor { playing: Playing { place, .. }, fraction, is_retreating } = cursor;
        let ticks = body.frame / map.scale.tick as f32;
        let ticks = if (ticks - 1.0).abs() < IN_STEP { 1.0 } else { ticks };
        let (from, to) = (footage.pose(place, fraction), footage.pose(place, fraction + cursor.way() * ticks));
        let motor = self.blend.follow(body, &Take { from, to, grain: seams.grain.over(ticks) });
        self.asked = motor.velocity.truncate();
        if is_retreating {
            return motor;
        }
        let passed = ((fraction + ticks + IN_STEP) as usize).min(footage.left(place));
        Motor {
            jump: (place..place + passed.max(1)).any(|place| footage.takes_off(place, &map.scale)),
            fire: footage.frames[place + 1..][..passed].iter().any(|frame| frame.fire),
            ..motor
        }
    }
}
