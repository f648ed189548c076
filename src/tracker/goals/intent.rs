//! One player's goals: those just reached, the likeliest next, and the guesses that wait to be checked.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::bearing::Gaze;
use super::candidates::{Candidates, Chances};
use super::doubt::{self, Claim};
use super::lesson::{LESSONS, Lesson, Outcome, Tags};
use super::recent::Recent;
use super::{Goals, v1};
use crate::Label;
use crate::behaviour::{Pool, Ranking, Recognition};
use crate::format::{added, changed};
use crate::learn::ring::Ring;
use crate::tracker::{Forecast, Sighting, Up, names};

const CLAIMS: usize = 96;
/// A turn is measured against the facing of about this many seconds before.
const TURN: f64 = 0.2;
/// A player's usual health follows this share of each change, a few times a second.
const HEALTH_RATE: f32 = 0.006;
/// Players fetch other things in the first seconds of a life.
const EARLY_LIFE: f64 = 8.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::tracker) struct Intent {
    pub(super) player: u64,
    pub(super) time: f64,
    pub(super) is_placed: bool,
    pub(super) facing: Vec3,
    /// Trails behind `facing`.
    pub(super) faced: Option<Vec3>,
    pub(super) health: Option<f32>,
    pub(super) best_health: f32,
    #[serde(deserialize_with = "added::<2, _, _>")]
    pub(super) usual_health: Option<f32>,
    pub(super) weapon: u16,
    #[serde(deserialize_with = "added::<2, _, _>")]
    pub(super) spawned: Option<f64>,
    /// The goals of the latest sighting, until they are learned from, and health and weapon just before them.
    pub(super) arrived: Tags,
    pub(super) before: (Option<f32>, u16),
    /// The goals of this life, and the site of the latest.
    pub(super) reached: Recent<u16, 8>,
    pub(super) last_site: Option<u8>,
    /// When the latest guess was made.
    pub(super) thought: Option<f64>,
    /// Whether the sighting before the latest brought a guess.
    #[serde(deserialize_with = "changed::<2, v1::Cadence, _, _>")]
    pub(super) had_thought: bool,
    #[serde(deserialize_with = "changed::<2, Ranking, _, _>")]
    pub(super) candidates: Candidates,
    /// The likeliest site at the latest guess, and its chance.
    pub(super) lure: Option<(DVec3, f32)>,
    pub(super) pool: Pool,
    #[serde(deserialize_with = "changed::<2, v1::Lessons, _, _>")]
    pub(super) lessons: Ring<Lesson>,
    /// One for each of the oldest lessons. They are learned a few at a time, so that no frame pays for all.
    pub(super) outcomes: Ring<Outcome>,
    pub(super) claims: Ring<(Label, Claim)>,
}

impl Intent {
    pub fn new() -> Self {
        Self {
            player: 0,
            time: 0.0,
            is_placed: false,
            facing: Vec3::ZERO,
            faced: None,
            health: None,
            best_health: 0.0,
            usual_health: None,
            weapon: 0,
            spawned: None,
            arrived: Tags::default(),
            before: (None, 0),
            reached: Recent::default(),
            last_site: None,
            thought: None,
            had_thought: false,
            candidates: Candidates::default(),
            lure: None,
            pool: Pool::with_room(super::literals::CASES),
            lessons: Ring::new(LESSONS),
            outcomes: Ring::new(LESSONS),
            claims: Ring::new(CLAIMS),
        }
    }

    /// Takes in a sighting that [`Goals::check`] has passed. `has_started` says that the player's path has broken.
    pub fn note(&mut self, sighting: &Sighting, has_started: bool, up: Up, goals: &mut Goals) {
        if has_started {
            self.break_off();
        }
        if !goals.tags.is_empty() {
            let facing = sighting.facing.map_or(Vec3::ZERO, |facing| up.to_z_up(facing).normalize_or_zero().as_vec3());
            let lag = (TURN / (TURN + sighting.time - self.time)) as f32;
            (self.facing, self.faced) = (facing, Some(self.faced.map_or(facing, |faced| facing.lerp(faced, lag))));
        }
        self.before = (self.health, self.weapon);
        (self.player, self.time, self.is_placed) = (sighting.player, sighting.time, sighting.position.is_some());
        self.health = sighting.health.map(|health| health as f32);
        self.best_health = self.best_health.max(self.health.unwrap_or(0.0));
        if !sighting.events.is_empty() {
            if sighting.tags().any(|tag| tag == "spawn") {
                self.break_off();
                (self.reached, self.last_site, self.before) = Default::default();
                self.spawned = Some(sighting.time);
            }
            sighting.goals().filter_map(|tag| goals.label(tag)).for_each(|tag| self.arrived.push(tag.0));
        }
        if self.is_due(goals) {
            if let Some(health) = self.health {
                let usual = self.usual_health.get_or_insert(health);
                *usual += (health - *usual) * HEALTH_RATE;
            }
            self.weapon = sighting.weapon.map_or(0, |weapon| (names::hash(weapon) >> 32) as u16);
            if !self.is_placed {
                self.think_unplaced(goals);
            }
        }
    }

    /// The likeliest next goals. `forecast` is as of the latest sighting.
    pub fn recognition<'a>(&self, goals: &'a Goals, forecast: &Forecast) -> Recognition<'a> {
        let chances = self.chances(goals, forecast);
        Recognition::new(doubt::temper(&goals.doubt, chances.ranking(), chances.total), &goals.tags)
    }

    /// The likeliest site of the next goal, with z up, and its chance.
    pub fn likeliest_site(&self, goals: &Goals, forecast: &Forecast) -> Option<(DVec3, f32)> {
        self.chances(goals, forecast).destination()
    }

    /// The same as of the latest guess, which costs nothing to read.
    pub fn destination(&self) -> Option<(DVec3, f32)> {
        self.lure
    }

    fn chances(&self, goals: &Goals, forecast: &Forecast) -> Chances<'_> {
        self.candidates.chances(&goals.chooser, &self.candidates.bearings(forecast, self.gaze()))
    }

    pub(super) fn gaze(&self) -> Gaze {
        Gaze { facing: self.facing, turn: self.faced.map_or(Vec3::ZERO, |faced| self.facing - faced) }
    }

    /// How far health is below the player's usual, from −1 to 1; 0 if that is not known.
    pub(super) fn hurt(&self) -> f32 {
        let known = self.health.zip(self.usual_health).filter(|&(_, usual)| usual > 0.0);
        known.map_or(0.0, |(health, usual)| (1.0 - health / usual).clamp(-1.0, 1.0))
    }

    pub(super) fn has_just_spawned(&self) -> bool {
        self.spawned.is_some_and(|time| self.time - time < EARLY_LIFE)
    }

    /// Drops everything that refers to the level's sites and cases.
    pub fn change_level(&mut self) {
        self.outcomes.clear();
        self.break_off();
        (self.last_site, self.lure, self.candidates) = Default::default();
    }

    /// Drops the guesses whose goal will never be known.
    fn break_off(&mut self) {
        while self.lessons.len() > self.outcomes.len() {
            self.lessons.pop_newest();
        }
        self.claims.clear();
        self.pool.restart();
        (self.thought, self.faced) = (None, None);
    }
}
