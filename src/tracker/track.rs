//! One player: their recent path, their forecast, and the lessons that wait for their future.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::experts::cases::keys::Key;
use super::experts::cases::library::Circumstances;
use super::goals::Intent;
use super::intake::history::{History, SHORTEST_STEP, Sample};
use super::intake::pace::Pace;
use super::intake::surroundings::{Other, Presence};
use super::knowledge::Knowledge;
use super::path::{FAR, HORIZON, NEAR, Path};
use super::training::pending::{PendingSample, PendingTail};
use super::{Forecast, Observed, Sighting, Up};
use crate::learn::ring::Ring;

/// A search is due a little early, so that jitter in a 20 Hz game does not skip one.
const SEARCH_INTERVAL: f64 = 0.85 * SHORTEST_STEP;
/// After a sudden change, one search may come this soon.
const EARLY_SEARCH_INTERVAL: f64 = 0.3 * SHORTEST_STEP;
/// Slower than this share of the pace, a player with no facing keeps their heading.
const HEADING_SPEED: f32 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Track {
    /// The time of the latest sighting.
    pub seen: f64,
    /// Whether the latest sighting is still to be learned from.
    pub is_waiting: bool,
    pub history: History,
    /// How far platforms have carried the player, and their velocity now.
    pub carried: DVec3,
    pub platform: DVec3,
    /// The speed over the latest step, even if that was a teleport.
    speed: f64,
    has_died: bool,
    pub circumstances: Circumstances,
    pub has_facing: bool,
    /// When the present action, and the present course, began.
    pub action_since: f64,
    pub course_since: f64,
    /// The rival that the game named, and what the player was last found to attend to.
    pub rival: Option<DVec3>,
    pub focus: Other,
    /// Whether the forecast is still to be brought up to the latest sighting.
    pub is_stale: bool,
    /// The time of the latest search, and the prior's path at the latest sighting.
    pub searched: Option<(f64, Path)>,
    pub searches: u32,
    pub was_search_early: bool,
    pub forecast: Forecast,
    pub intent: Intent,
    /// The keys of the latest cases of place and of motion.
    pub latest_keys: [Key; 2],
    pub lessons: Ring<PendingSample>,
    /// For each knot beyond the horizon, the cases that wait for it.
    pub sequels: [Ring<PendingTail>; FAR],
}

impl Track {
    pub fn new(knowledge: &Knowledge) -> Self {
        let knots = knowledge.knots;
        let searches_in =
            |seconds: f32| (2.0 * f64::from(seconds) / (SEARCH_INTERVAL + EARLY_SEARCH_INTERVAL)) as usize + 3;
        Self {
            seen: f64::NEG_INFINITY,
            is_waiting: false,
            history: History::new(knowledge.config.horizon),
            carried: DVec3::ZERO,
            platform: DVec3::ZERO,
            speed: 0.0,
            has_died: false,
            circumstances: Circumstances::default(),
            has_facing: false,
            action_since: 0.0,
            course_since: 0.0,
            rival: None,
            focus: Other::default(),
            is_stale: false,
            searched: None,
            searches: 0,
            was_search_early: false,
            intent: Intent::new(),
            forecast: Forecast::new(knowledge.config.up, knots),
            latest_keys: Default::default(),
            lessons: Ring::new(searches_in(knots.time(HORIZON))),
            sequels: std::array::from_fn(|far| {
                Ring::new(searches_in(knots.time(NEAR + far) - knots.time(HORIZON + far)))
            }),
        }
    }

    /// Drops the path so far, and whatever waits on it.
    pub fn break_path(&mut self) {
        self.history.clear();
        self.searched = None;
        self.drop_lessons();
    }

    pub fn drop_lessons(&mut self) {
        self.lessons.clear();
        self.sequels.iter_mut().for_each(Ring::clear);
    }

    /// A hash of the latest sighting and its forecast.
    pub fn checksum(&self) -> u64 {
        let said = self.forecast.position + self.forecast.centre.at(HORIZON).as_dvec3();
        let Circumstances { player, action, .. } = self.circumstances;
        let words = [self.seen, said.x, said.y, said.z].map(f64::to_bits).into_iter().chain([player, action.into()]);
        words.fold(0, |sum, word| super::names::mix(sum, word).rotate_left(29))
    }

    pub fn is_search_due(&self) -> bool {
        self.searched.is_none_or(|(time, _)| self.seen - time >= SEARCH_INTERVAL)
    }

    /// Whether a search that is not yet due may be made for a change of action, or else one that `is_sudden`.
    pub fn is_search_urgent(&self, is_sudden: bool) -> bool {
        let is_urgent =
            |time: f64| (is_sudden || self.action_since > time) && self.seen - time >= EARLY_SEARCH_INTERVAL;
        !self.was_search_early && self.searched.is_some_and(|(time, _)| is_urgent(time))
    }

    /// Adds a sighting that is later than the last, and returns how others see the player now.
    pub fn record(&mut self, sighting: &Sighting, position: DVec3, up: Up, pace: &Pace) -> (Observed, Presence) {
        let position = up.to_z_up(position);
        let platform = sighting.platform.map_or(DVec3::ZERO, |velocity| up.to_z_up(velocity));
        let mut is_broken = std::mem::replace(&mut self.has_died, sighting.has_tag("death")) || sighting.has_jumped();
        let last = self.history.newest().copied();
        if let Some(last) = last {
            let seconds = sighting.time - last.time;
            is_broken |= self.history.is_gap(seconds);
            self.carried += platform * seconds;
            // Measured over a whole step, because a game may draw many frames between two updates of position.
            let speed = (position - self.carried).distance(last.position) / seconds.max(SHORTEST_STEP);
            is_broken |= pace.is_jump(speed, self.speed);
            self.speed = speed;
        }
        if is_broken {
            self.break_path();
        }
        let own = position - self.carried;
        let facing = sighting.facing.and_then(|facing| up.to_z_up(facing).try_normalize());
        self.has_facing = facing.is_some();
        let heading = facing.or_else(|| {
            let before = self.history.at(sighting.time - SHORTEST_STEP);
            let velocity = (own - before.position) / (sighting.time - before.time);
            let is_moving = velocity.truncate().length() > f64::from(HEADING_SPEED * pace.speed());
            (self.history.newest().is_some() && is_moving).then_some(velocity)
        });
        let heading = heading.filter(|heading| heading.x != 0.0 || heading.y != 0.0);
        let yaw = heading.map_or(last.map_or(0.0, |last| last.yaw), |heading| libm::atan2(heading.y, heading.x));
        let facing = facing.map_or(Vec3::ZERO, |facing| facing.as_vec3());
        self.history.push(Sample { time: sighting.time, position: own, yaw, pitch: facing.z });

        let hash = |name: Option<&str>| name.map_or(0, |name| super::names::hash(name) as u16 | 1);
        let (action, weapon) = (hash(sighting.action), hash(sighting.weapon));
        if self.history.duration() == 0.0 {
            (self.action_since, self.course_since) = (sighting.time, sighting.time);
        } else if action != self.circumstances.action {
            self.action_since = sighting.time;
        }
        self.circumstances = Circumstances { player: sighting.player, action, weapon, is_reversed: false };
        (self.platform, self.rival, self.is_stale) = (platform, sighting.rival.map(|rival| up.to_z_up(rival)), true);
        let velocity = self.history.forwards_from(sighting.time).velocity(0.0) + platform.as_vec3();
        let presence = Presence {
            player: sighting.player,
            time: sighting.time,
            position,
            velocity,
            facing,
            team: sighting.team,
            action,
        };
        (if is_broken || last.is_none() { Observed::Started } else { Observed::Continued }, presence)
    }
}
