//! One player's goals: those just reached, the likeliest next, and the guesses that wait to be checked.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Goals;
use super::approaches::Key;
use super::doubt::Claim;
use super::features::Features;
use super::recent::Recent;
use crate::Label;
use crate::behaviour::{Pool, Ranking, Recognition};
use crate::learn::ring::Ring;
use crate::tracker::{Sighting, Up, names};

/// Eight sites, and two tags wherever they may occur.
pub(super) const OPTIONS: usize = 10;
/// Guesses from up to about five seconds before a goal are learned from.
pub(super) const LESSONS: usize = 24;
const CLAIMS: usize = 96;

/// The tags reached at one instant. More than four at once are ignored.
pub(super) type Tags = Recent<u16, 4>;

/// A guess, as it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lesson {
    pub time: f64,
    pub key: Option<Key>,
    options: [(u16, Features); OPTIONS],
    count: u8,
}

impl Lesson {
    pub fn new(time: f64, key: Option<Key>) -> Self {
        Self { time, key, options: Default::default(), count: 0 }
    }

    pub fn push(&mut self, tag: Label, features: Features) {
        self.options[usize::from(self.count)] = (tag.0, features);
        self.count += 1;
    }

    /// The number of each option's tag, and its features.
    pub fn options(&self) -> &[(u16, Features)] {
        &self.options[..usize::from(self.count).min(OPTIONS)]
    }
}

/// The goal that followed a lesson.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub time: f64,
    pub tags: Tags,
    pub site: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::tracker) struct Intent {
    pub(super) player: u64,
    pub(super) time: f64,
    pub(super) is_placed: bool,
    /// As of the latest guess, and the one before.
    pub(super) facing: Vec3,
    pub(super) faced: Option<Vec3>,
    pub(super) health: Option<f32>,
    pub(super) best_health: f32,
    pub(super) weapon: u16,
    /// The goals of the latest sighting, until they are learned from, and health and weapon just before them.
    pub(super) arrived: Tags,
    pub(super) before: (Option<f32>, u16),
    /// The goals of this life, and the site of the latest.
    pub(super) reached: Recent<u16, 8>,
    pub(super) last_site: Option<u8>,
    /// When the latest guess was made, and how many sightings have come since.
    pub(super) thought: Option<f64>,
    pub(super) sightings: u8,
    /// Whether the sighting before the latest brought a guess.
    pub(super) had_thought: bool,
    pub(super) ranking: Ranking,
    pub(super) destination: Option<(DVec3, f32)>,
    pub(super) pool: Pool,
    pub(super) stepped: Option<f64>,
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
            weapon: 0,
            arrived: Tags::default(),
            before: (None, 0),
            reached: Recent::default(),
            last_site: None,
            thought: None,
            sightings: 0,
            had_thought: false,
            ranking: Ranking::EMPTY,
            destination: None,
            pool: Pool::with_room(super::literals::CASES),
            stepped: None,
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
        self.sightings = self.sightings.saturating_add(1);
        self.before = (self.health, self.weapon);
        (self.player, self.time, self.is_placed) = (sighting.player, sighting.time, sighting.position.is_some());
        self.health = sighting.health.map(|health| health as f32);
        self.best_health = self.best_health.max(self.health.unwrap_or(0.0));
        if !sighting.events.is_empty() {
            if sighting.tags().any(|tag| tag == "spawn") {
                self.break_off();
                (self.reached, self.last_site, self.before) = Default::default();
            }
            sighting.goals().filter_map(|tag| goals.label(tag)).for_each(|tag| self.arrived.push(tag.0));
        }
        if self.is_due(goals) {
            let facing = sighting.facing.map(|facing| up.to_z_up(facing).normalize_or_zero());
            self.faced = self.thought.map(|_| self.facing);
            self.facing = facing.unwrap_or_default().as_vec3();
            self.weapon = sighting.weapon.map_or(0, |weapon| (names::hash(weapon) >> 32) as u16);
            if !self.is_placed {
                self.think_unplaced(goals);
            }
        }
    }

    /// The likeliest next goals.
    pub fn recognition<'a>(&self, goals: &'a Goals) -> Recognition<'a> {
        Recognition::new(self.ranking, &goals.tags)
    }

    /// The likeliest site of the next goal, with z up, and its chance.
    pub fn destination(&self) -> Option<(DVec3, f32)> {
        self.destination
    }

    /// Drops everything that refers to the level's sites and cases.
    pub fn change_level(&mut self) {
        self.outcomes.clear();
        self.break_off();
        (self.last_site, self.destination, self.ranking) = (None, None, Ranking::EMPTY);
    }

    /// Drops the guesses whose goal will never be known.
    fn break_off(&mut self) {
        while self.lessons.len() > self.outcomes.len() {
            self.lessons.pop_newest();
        }
        self.claims.clear();
        self.pool.restart();
        (self.thought, self.stepped) = (None, None);
    }
}
