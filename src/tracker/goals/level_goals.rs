//! What is known of goals on one level.

use glam::{DVec3, Vec3};

use super::approaches::{self, Approaches, Arrival};
use super::goal_model::GoalModel;
use super::pending_sample::{Outcome, PendingSample};
use super::player_state::PlayerState;
use super::pool_step::{self, PoolStep};
use super::site::{SAME_VISIT, Site};
use super::sites::Sites;
use super::tags::Tags;
use crate::behaviour::BehaviourLibrary;
use crate::tracker::Forecast;
use crate::{Label, SettingError};

/// A state further than this many seconds from its goal says little about it.
const LONGEST_APPROACH: f32 = 3.5;

/// How the level is measured, which its first goal fixes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// Positions are kept in single precision, from here.
    pub origin: DVec3,
    /// Sizes the cells of the place literals. It is a power of two, so that models of one level usually agree.
    pub pace: f64,
}

/// Where goals are, and the ways that led to them.
#[derive(Clone, Debug)]
pub(crate) struct LevelGoals {
    pub(super) grid: Option<Grid>,
    pub(super) sites: Sites,
    pub(super) approaches: Approaches,
    pub(super) behaviours: BehaviourLibrary,
    /// Its tags' numbers are those that held after this many goals.
    pub(super) tags_seen: u64,
    /// The approaches that there is room for, once the game has a goal.
    pub(super) capacity: usize,
}

impl LevelGoals {
    /// For a level that keeps so many `cases` of place.
    pub fn new(cases: usize) -> Self {
        let (approaches, behaviours) = (approaches::library(1), pool_step::library());
        let capacity = (cases / 4).clamp(approaches::CAPACITY[0], approaches::CAPACITY[1]);
        Self { grid: None, sites: Sites::new(), approaches, behaviours, tags_seen: 0, capacity }
    }

    /// Reserves memory for the tags that are known, so that a game with no goals pays nothing.
    pub fn make_room(&mut self, model: &GoalModel) {
        let behaviours = model.tags().len().min(pool_step::BEHAVIOURS);
        if self.behaviours.behaviours() < behaviours {
            self.behaviours.reserve_behaviours(behaviours).expect("they are few");
            if self.approaches.config().capacity < self.capacity {
                self.approaches = approaches::library(self.capacity);
            }
        }
    }

    /// How many places of goals are known.
    pub fn sites(&self) -> usize {
        self.sites.all().iter().filter(|site| site.tag != Site::VACANT).count()
    }

    /// Makes every goal available again, for a clock that may restart.
    pub fn end_match(&mut self) {
        self.sites.reset_timers();
    }

    /// Removes a player's cases. Sites and timers belong to the level, and stay.
    pub fn forget(&mut self, player: u64) {
        self.sites.forget(player);
        self.approaches.retain(|&owner, _| owner != player);
        self.behaviours.retain(|case| case.player() != player);
    }

    /// Adds another model's memory of the same level. `ours` has already merged `theirs`.
    pub fn merge(&mut self, other: &Self, ours: &GoalModel, theirs: &GoalModel, pace: f32) -> Result<(), SettingError> {
        let Some(grid) = other.grid else { return Ok(()) };
        let has_same_cells = self.grid.get_or_insert(grid).pace == grid.pace;
        let shift = self.local(grid.origin);
        self.drop_forgotten_tags(&ours.tags);
        let tag = |label| ours.tags().get(theirs.tags().name(label)).filter(|_| other.is_current(label, &theirs.tags));
        let sites: Vec<Option<u8>> = (other.sites.all().iter())
            .map(|site| Some((tag(site.tag)?, Some(site.position + shift).filter(|at| at.is_finite())?, site.visits)))
            .map(|site| site.map(|(tag, position, visits)| self.sites.visit(tag, position, visits, pace)))
            .collect();
        let site = |theirs: u8| sites.get(usize::from(theirs)).copied().flatten();
        for (same, theirs) in sites.iter().zip(other.sites.all()) {
            if let Some(same) = same.and_then(|same| self.sites.get_mut(same)) {
                same.stops.merge(&theirs.stops, Some);
                same.visitors.merge(&theirs.visitors, Some);
                same.successors.merge(&theirs.successors, site);
            }
        }
        self.approaches.merge(&other.approaches, &approaches::metric(pace), |mut key, &player, arrival| {
            key.iter_mut().zip(shift.to_array()).for_each(|(axis, shift)| *axis += shift);
            Some((key, player, Arrival { tag: tag(arrival.tag)?, site: site(arrival.site)?, ..*arrival }))
        })?;
        let behaviour = |label| tag(label).filter(|_| has_same_cells);
        self.behaviours.merge(&other.behaviours, behaviour, |view| {
            PoolStep::of_view(view).translate(|theirs| Some(tag(Label(theirs))?.0)).view()
        })
    }

    /// Whether the number `tag` still means what it did when this level last used it.
    pub(super) fn is_current(&self, tag: Label, tags: &Tags) -> bool {
        tag != Site::VACANT && !tags.is_newer(tag, self.tags_seen)
    }

    /// Drops the sites and cases of tags that have given up their numbers.
    pub(super) fn drop_forgotten_tags(&mut self, tags: &Tags) {
        let seen = std::mem::replace(&mut self.tags_seen, tags.seen);
        if seen == tags.seen {
            return;
        }
        if self.sites.vacate(|tag| tags.is_newer(tag, seen)) {
            self.approaches.retain(|_, arrival| !tags.is_newer(arrival.tag, seen));
        }
        let behaviours = (0..self.behaviours.behaviours() as u16).map(Label);
        behaviours.filter(|&tag| tags.is_newer(tag, seen)).for_each(|tag| self.behaviours.clear(tag));
    }

    /// Keeps a player's state as a case, if it came shortly before a goal at a site, and credits the cases that voted.
    pub(super) fn add_approach(&mut self, player: u64, sample: &PendingSample, outcome: &Outcome, pace: f32, now: f64) {
        let seconds = (outcome.time - sample.time) as f32;
        if let (Some(key), Some(site), Some(&tag)) = (sample.key, outcome.site, outcome.tags.values().first())
            && seconds < LONGEST_APPROACH
        {
            self.approaches.credit_choice(&sample.voters, &site);
            self.approaches.set_metric(&approaches::metric(pace));
            // A key that is not finite is refused, and rightly lost.
            _ = self.approaches.offer(now, &key, player, Arrival { tag: Label(tag), site, seconds }, &[]);
        }
    }

    /// Records that the player has reached `tag` where they are, `interval` seconds after anyone last did there.
    pub(super) fn visit(&mut self, tag: Label, state: &PlayerState, forecast: &Forecast, interval: Option<f32>) -> u8 {
        let pace = libm::exp2(libm::round(libm::log2(forecast.pace.into())));
        self.grid.get_or_insert(Grid { origin: forecast.position, pace });
        let at = self.sites.visit(tag, self.local(forecast.position), 1.0, forecast.pace);
        if let Some(site) = self.sites.get_mut(at).filter(|_| interval.is_none_or(|interval| interval > SAME_VISIT)) {
            site.stops.push(true);
            site.visitors.push(state.player);
        }
        if let Some(last) = state.last_site.and_then(|last| self.sites.get_mut(last)) {
            last.successors.push(at);
        }
        at
    }

    pub(super) fn local(&self, position: DVec3) -> Vec3 {
        self.grid.map_or(Vec3::ZERO, |grid| (position - grid.origin).as_vec3())
    }
}
