//! One player's goals: those just reached, the likeliest next, and the guesses that wait to be checked.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::approaches::{self, Key, Vote, Voters};
use super::candidates::{CANDIDATES, Candidates, Chances};
use super::features::{self, ShortlistFeatures, SiteEvidence, rough_log};
use super::geometry::{self, Gaze, Geometry};
use super::goal_calibrator::{GoalCalibrator, TopGuess};
use super::goal_model::GoalModel;
use super::level_goals::LevelGoals;
use super::pending_sample::{Outcome, PENDING_SAMPLES, PendingSample, Reached};
use super::player_state::PlayerState;
use super::pool_step::{self, PoolStep};
use super::site::{SAME_VISIT, Site};
use super::sites::{MOST_SITES, SITE_RADIUS};
use super::weights;
use crate::Label;
use crate::behaviour::{ConditionalLogit, Pool, Ranking, Recognition};
use crate::learn::lanes::{LANES, Lanes};
use crate::learn::ring::Ring;
use crate::tracker::{Forecast, Sighting, Up, names};

/// Seconds between searches for candidates, less a little for jitter. A goal brings the next one forward.
const INTERVAL: f64 = 0.39;
/// The calibrator learns from this many guesses before a goal.
const TOP_GUESSES: usize = 96;
/// A turn is measured against the facing of about this many seconds before.
const TURN: f64 = 0.2;
/// A player's usual health follows this share of each change, at each search.
const HEALTH_RATE: f32 = 0.006;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GoalTrack {
    state: PlayerState,
    /// The goals of the latest sighting, until they are learned from.
    arrived: Reached,
    /// When candidates were last searched for, and whether the sighting before the latest brought a search.
    searched: Option<f64>,
    had_searched: bool,
    candidates: Candidates,
    pool: Pool,
    samples: Ring<PendingSample>,
    /// One for each of the oldest samples. They are learned a few at a time, so that no frame pays for all.
    outcomes: Ring<Outcome>,
    top_guesses: Ring<TopGuess>,
}

impl GoalTrack {
    pub fn new() -> Self {
        Self {
            state: PlayerState::default(),
            arrived: Reached::default(),
            searched: None,
            had_searched: false,
            candidates: Candidates::default(),
            pool: Pool::with_room(pool_step::CASES),
            samples: Ring::new(1),
            outcomes: Ring::new(1),
            top_guesses: Ring::new(1),
        }
    }

    /// Takes in a sighting. `has_started` says that the player's path has broken.
    pub fn note(&mut self, sighting: &Sighting, has_started: bool, up: Up, model: &mut GoalModel) {
        let has_spawned = sighting.has_tag("spawn");
        if has_started {
            self.break_off();
        }
        let state = &mut self.state;
        if !model.tags().is_empty() {
            let facing = sighting.facing.map_or(Vec3::ZERO, |facing| up.to_z_up(facing).normalize_or_zero().as_vec3());
            let lag = (TURN / (TURN + sighting.time - state.time)) as f32;
            (state.facing, state.faced) = (facing, Some(state.faced.map_or(facing, |faced| facing.lerp(faced, lag))));
        }
        state.before = (state.health, state.weapon);
        (state.player, state.time, state.is_placed) = (sighting.player, sighting.time, sighting.position.is_some());
        state.health = sighting.health.map(|health| health as f32);
        state.best_health = state.best_health.max(state.health.unwrap_or(0.0));
        if has_spawned {
            (state.reached, state.last_site, state.before) = Default::default();
            state.spawned = Some(sighting.time);
            self.break_off();
        }
        if !sighting.events.is_empty() {
            sighting.goals().filter_map(|tag| model.tags.count(tag)).for_each(|tag| self.arrived.push(tag.0));
        }
        if self.is_due(model) {
            // Only a game with goals pays for these.
            self.samples.grow(PENDING_SAMPLES);
            self.outcomes.grow(PENDING_SAMPLES);
            self.top_guesses.grow(TOP_GUESSES);
            if let Some(health) = self.state.health {
                let usual = self.state.usual_health.get_or_insert(health);
                *usual += (health - *usual) * HEALTH_RATE;
            }
            self.state.weapon = sighting.weapon.map_or(0, |weapon| (names::hash(weapon) >> 32) as u16);
            if !self.state.is_placed {
                self.candidates = Candidates::default();
                self.finish_search(model, PendingSample::new(sighting.time, None), &[Lanes::ZERO; _]);
            }
        }
    }

    /// Renews the candidates, if that is due. It only reads what is shared, so players can go side by side.
    #[inline]
    pub fn update(&mut self, model: &GoalModel, level: &LevelGoals, forecast: &Forecast) {
        if self.is_due(model) {
            self.search(model, level, forecast);
        }
    }

    /// Learns from the latest sighting, once its instant has ended.
    ///
    /// `clock` is the learning clock, or `None` while nothing may be learned. Respawn timers run even then.
    pub fn learn(&mut self, model: &mut GoalModel, level: &mut LevelGoals, forecast: &Forecast, clock: Option<f64>) {
        level.make_room(model);
        level.drop_forgotten_tags(&model.tags);
        if !self.arrived.values().is_empty() {
            self.arrive(model, level, forecast, clock);
        }
        let now = self.state.time;
        let has_searched = self.searched == Some(now);
        if let Some(grid) = level.grid.filter(|_| has_searched && self.state.is_placed) {
            let is_available = |site: &Site| clock.is_some() && !model.tags.is_empty_site(site, now);
            level.sites.pass(level.local(forecast.position), forecast.pace, now, is_available);
            let step = PoolStep::new(&self.state, forecast.position / grid.pace, forecast.velocity);
            self.pool.step(&mut level.behaviours, &step.view(), ()).expect("every literal is reserved");
        }
        // A frame that has searched has done its share of work, unless every frame searches.
        let had_searched = std::mem::replace(&mut self.had_searched, has_searched);
        for _ in 0..if has_searched { 2 * usize::from(had_searched) } else { 1 } {
            let Some(outcome) = self.outcomes.pop_oldest() else { break };
            if let Some((sample, clock)) = self.samples.front().zip(clock) {
                model.train(sample, &outcome);
                level.add_approach(self.state.player, sample, &outcome, forecast.pace, clock);
            }
            self.samples.pop_oldest();
        }
    }

    /// The likeliest next goals. `forecast` is as of the latest sighting.
    pub fn recognition<'a>(&self, model: &'a GoalModel, forecast: &Forecast) -> Recognition<'a> {
        let chances = self.chances(model, forecast);
        Recognition::new(model.calibrator.calibrate(chances.ranking(), chances.total), model.tags())
    }

    /// The likeliest site of the next goal, with z up, and its chance.
    pub fn likeliest_site(&self, model: &GoalModel, forecast: &Forecast) -> Option<(DVec3, f32)> {
        self.chances(model, forecast).destination()
    }

    /// Drops everything that refers to the level's sites and cases.
    pub fn change_level(&mut self) {
        self.outcomes.clear();
        self.break_off();
        (self.state.last_site, self.candidates) = Default::default();
    }

    /// Drops the guesses whose goal will never be known.
    fn break_off(&mut self) {
        while self.samples.len() > self.outcomes.len() {
            self.samples.pop_newest();
        }
        self.top_guesses.clear();
        self.pool.restart();
        (self.searched, self.state.faced) = (None, None);
    }

    fn chances(&self, model: &GoalModel, forecast: &Forecast) -> Chances<'_> {
        self.candidates.chances(&model.ranker, &self.geometry(forecast))
    }

    fn geometry(&self, forecast: &Forecast) -> Geometry {
        let PlayerState { facing, faced, .. } = self.state;
        self.candidates.geometry(forecast, Gaze { facing, turn: faced.map_or(Vec3::ZERO, |faced| facing - faced) })
    }

    fn is_due(&self, model: &GoalModel) -> bool {
        let is_stale = self.searched.is_none_or(|time| self.state.time - time >= INTERVAL);
        !model.tags().is_empty() && (is_stale || !self.arrived.values().is_empty())
    }

    /// The player's key among the approaches, and what the nearest of those say for each site.
    fn votes(&self, model: &GoalModel, level: &LevelGoals, forecast: &Forecast) -> (Key, ([Vote; MOST_SITES], Voters)) {
        let key = approaches::key(level.local(forecast.position), forecast.velocity * forecast.pace, self.state.facing);
        let is_empty = |site: &Site| model.tags.is_empty_site(site, self.state.time);
        (key, approaches::votes(&level.approaches, level.sites.all(), &key, forecast.pace, is_empty))
    }

    /// Each site that may be next, with the features by which it is shortlisted.
    fn sites(
        &self,
        model: &GoalModel,
        level: &LevelGoals,
        forecast: &Forecast,
        votes: &[Vote],
    ) -> impl Iterator<Item = (usize, [f32; ShortlistFeatures::NAMES.len()])> {
        let (position, pace) = (level.local(forecast.position), forecast.pace);
        let [soon, later] = geometry::ahead(forecast);
        let heading_for = position + soon.midpoint(later) * pace;
        let is_just_reached = move |site: &Site| {
            self.arrived.values().contains(&site.tag.0) && site.position.distance(position) < SITE_RADIUS * pace
        };
        let sites = level.sites.all().iter().zip(votes).enumerate();
        let open =
            sites.filter(move |(_, (site, _))| level.is_current(site.tag, &model.tags) && !is_just_reached(site));
        open.map(move |(at, (site, vote))| {
            let elapsed = site.since_taken(self.state.time);
            let features = ShortlistFeatures {
                closest_approach: vote.closest,
                visits: rough_log(site.visits),
                readiness: model.tags.get(site.tag).readiness(elapsed),
                just_taken: f32::from(elapsed < SAME_VISIT),
                from_path: site.distance(heading_for) / pace,
            };
            (at, features.into_array())
        })
    }

    /// The tags and features of the candidates, and of the sites from which they would be shortlisted now.
    #[cfg(feature = "fit")]
    pub(super) fn examples(
        &self,
        model: &GoalModel,
        level: &LevelGoals,
        forecast: &Forecast,
    ) -> [Vec<(Label, Vec<f32>)>; 2] {
        let Some(mut sample) = self.samples.back().cloned() else { return Default::default() };
        sample.set_geometry(&self.geometry(forecast), self.candidates.sites());
        let (_, (votes, _)) = self.votes(model, level, forecast);
        let sites = self.sites(model, level, forecast, &votes);
        [
            sample.candidates().iter().map(|each| (each.tag, each.features.to_vec())).collect(),
            sites.map(|(at, features)| (level.sites.all()[at].tag, features.to_vec())).collect(),
        ]
    }

    /// Makes candidates of the most promising sites.
    fn search(&mut self, model: &GoalModel, level: &LevelGoals, forecast: &Forecast) {
        let (state, tags, now) = (&self.state, &model.tags, self.state.time);
        let (position, pace, sites) = (level.local(forecast.position), forecast.pace, level.sites.all());
        let (key, (votes, voters)) = self.votes(model, level, forecast);
        let shortlist = ConditionalLogit::new(weights::SHORTLIST.into_array());
        let scores = self.sites(model, level, forecast, &votes);
        let scores = scores.map(|(at, features)| (Label(at as u16), shortlist.score(&features)));

        let last = state.last_site.and_then(|site| sites.get(usize::from(site)));
        let (mut candidates, mut sample) = (Candidates::around(forecast.position), PendingSample::new(now, Some(key)));
        sample.voters = voters;
        for at in Ranking::of(scores).into_iter().map(|(at, _)| at.index()) {
            let (site, stats) = (&sites[at], tags.get(sites[at].tag));
            let evidence = SiteEvidence {
                distance: site.distance(position) / pace,
                vote: votes[at],
                support: self.pool.evidence(&level.behaviours, site.tag).support,
                follows: last.map_or(0.0, |last| last.successors.share(0.0, |next| usize::from(next) == at)),
            };
            let features = features::of_site(site, stats, state, &evidence);
            let presence = stats.presence(site.since_taken(now));
            candidates.push_site(site.tag, model.ranker.score(&features), site.position - position, presence);
            sample.push(site.tag, features);
        }
        self.candidates = candidates;
        let geometry = self.geometry(forecast);
        sample.set_geometry(&geometry, candidates.sites());
        self.finish_search(model, sample, &geometry);
    }

    /// Adds the candidates that need no site, and keeps the guess until its goal is known.
    fn finish_search(&mut self, model: &GoalModel, mut sample: PendingSample, geometry: &Geometry) {
        let last = self.arrived.values().first().or(self.state.reached.values().first());
        let room = if sample.key.is_some() { CANDIDATES - LANES } else { LANES };
        for (tag, features) in model.tags_after(last.copied(), sample.key.is_some()).take(room) {
            self.candidates.push_tag(tag, model.ranker.score(&features));
            sample.push(tag, features);
        }
        let chances = self.candidates.chances(&model.ranker, geometry);
        let top = GoalCalibrator::top_guess(&chances.ranking(), chances.total);
        if let Some(top) = top.filter(|_| self.arrived.values().is_empty()) {
            self.top_guesses.push(top);
        }
        self.searched = Some(self.state.time);
        while self.samples.len() >= PENDING_SAMPLES {
            self.samples.pop_oldest();
            self.outcomes.pop_oldest();
        }
        self.samples.push(sample);
    }

    /// Takes in the goals of the latest sighting, which label every guess that waits.
    fn arrive(&mut self, model: &mut GoalModel, level: &mut LevelGoals, forecast: &Forecast, clock: Option<f64>) {
        let (tags, state) = (std::mem::take(&mut self.arrived), &mut self.state);
        let had_origin = level.grid.is_some();
        for tag in tags.values().iter().rev().map(|&tag| Label(tag)) {
            let known = level.sites.find(tag, level.local(forecast.position), forecast.pace);
            let mut site = known.filter(|_| state.is_placed);
            if let Some(clock) = clock {
                let taken = site.and_then(|site| level.sites.get_mut(site)?.taken);
                let interval = taken.map(|taken| (state.time - taken) as f32);
                model.record(tag, state, site.is_some(), interval);
                site = state.is_placed.then(|| level.visit(tag, state, forecast, interval));
                // Only the first tags have room for behaviour cases.
                if tag.index() < level.behaviours.behaviours() {
                    _ = self.pool.complete(&mut level.behaviours, clock, tag, state.player);
                }
            }
            if let Some(site) = site.and_then(|site| level.sites.get_mut(site)) {
                site.taken = Some(state.time);
            }
            state.reached.push(tag.0);
            state.last_site = site;
        }
        self.pool.restart();

        // Keys made before the level had an origin say nothing of place.
        let outcome = Outcome { time: state.time, tags, site: state.last_site.filter(|_| had_origin) };
        let waiting = self.samples.iter().skip(self.outcomes.len()).filter(|sample| sample.time < state.time);
        (0..waiting.count()).for_each(|_| self.outcomes.push(outcome));
        if clock.is_some() {
            self.top_guesses.iter().for_each(|guess| model.calibrator.learn(guess, tags.values()));
        }
        self.top_guesses.clear();
    }
}
