//! Plays recorded segments, and changes to another pass wherever one fits and leads somewhere better.

use rand_pcg::Pcg32;

use super::Guide;
use super::blend::{Blend, Take};
use super::choice::{Choice, Playing};
use super::habits::Habits;
use crate::imitate::Navigation;
use crate::imitate::body::{Body, Motor};
use crate::imitate::strategy::Planner;

/// Seconds between searches: just under a tick of the slowest shooters, which then search on each.
const SEARCH_INTERVAL: f64 = 0.09;
/// Seconds that a segment plays before a search, unless less than this much runway is left.
const SHORTEST_SEGMENT: f32 = 0.5;
const SHORT_RUNWAY: f32 = 0.3;
/// Seconds to keep running into a teleporter that has not fired yet.
const TELEPORTER_PATIENCE: f32 = 0.3;
/// A segment is dropped once the body is this far from it, as after a blast.
const STRAYED: f32 = 0.5;
/// A body that collides, and is slower than this, is held up; the recording waits for it.
const HELD_UP: f32 = 0.1;
/// Within this share of a tick, the game's frames are the recorded ones, and are played with no interpolation.
const IN_STEP: f32 = 0.001;

/// A place in the footage that is being played.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    playing: Playing,
    /// Ticks past its frame: under one, except beyond the end of a run.
    fraction: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Stitcher {
    cursor: Option<Cursor>,
    blend: Blend,
    habits: Habits,
    next_search: f64,
}

impl Stitcher {
    pub fn new(navigation: &Navigation) -> Self {
        Self { cursor: None, blend: Blend::default(), habits: Habits::new(navigation), next_search: 0.0 }
    }

    /// Notes a frame on which another layer moves the body.
    pub fn stand_by(&mut self, navigation: &Navigation, body: &Body) {
        self.habits.observe(navigation, body);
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
        self.habits.observe(navigation, body);
        self.cursor = self.cursor.filter(|_| !body.jumped).and_then(|cursor| self.advance(navigation, cursor, body));
        let playing = self.cursor.map(|cursor| cursor.playing);
        let is_ripe = |playing: Playing| {
            playing.age >= SHORTEST_SEGMENT || seams.runway(playing.place) < map.scale.ticks(SHORT_RUNWAY)
        };
        if playing.is_none_or(|playing| body.time >= self.next_search && is_ripe(playing)) {
            self.next_search = body.time + SEARCH_INTERVAL;
            let choice = Choice { navigation, planner, habits: &self.habits, body, guide };
            if let Some(place) = choice.better_than(playing, random) {
                self.blend = Blend::new(body, footage.step_to(place) / map.scale.tick as f32);
                let playing = Playing { place, age: 0.0, abandoned: playing.map(|playing| playing.place) };
                self.cursor = Some(Cursor { playing, fraction: 0.0 });
            }
        }
        self.cursor.map_or(Motor::hold(body), |cursor| self.follow(navigation, cursor, body))
    }

    /// Moves on by the time that has passed; `None` if the segment is over.
    fn advance(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Option<Cursor> {
        let Navigation { footage, map, .. } = navigation;
        let Cursor { mut playing, mut fraction } = cursor;
        playing.age += body.elapsed;
        if body.collision.is_none() || body.velocity.length() >= HELD_UP {
            fraction += body.elapsed / map.scale.tick as f32;
        }
        while fraction > 1.0 - IN_STEP && footage.left(playing.place) > 0 {
            self.habits.play(playing.place);
            playing.place += 1;
            playing.abandoned = playing.abandoned.map(|place| place + 1);
            fraction -= 1.0;
        }
        let fraction = if fraction < IN_STEP { 0.0 } else { fraction };
        let patience = if footage.ends_in_teleporter(playing.place) { map.scale.ticks(TELEPORTER_PATIENCE) } else { 0 };
        let is_over = footage.left(playing.place) == 0 && fraction >= patience as f32;
        let has_strayed = footage.pose(playing.place, fraction).position.distance(body.position) > STRAYED;
        (!is_over && !has_strayed).then_some(Cursor { playing, fraction })
    }

    fn follow(&mut self, navigation: &Navigation, cursor: Cursor, body: &Body) -> Motor {
        let Navigation { footage, seams, map, .. } = navigation;
        let Cursor { playing: Playing { place, .. }, fraction } = cursor;
        let ticks = body.frame / map.scale.tick as f32;
        let ticks = if (ticks - 1.0).abs() < IN_STEP { 1.0 } else { ticks };
        let (from, to) = (footage.pose(place, fraction), footage.pose(place, fraction + ticks));
        let passed = ((fraction + ticks + IN_STEP) as usize).min(footage.left(place));
        Motor {
            jump: (place..place + passed.max(1)).any(|place| footage.takes_off(place, &map.scale)),
            fire: footage.frames[place + 1..][..passed].iter().any(|frame| frame.fire),
            ..self.blend.follow(body, &Take { from, to, grain: seams.grain.over(ticks) })
        }
    }
}
