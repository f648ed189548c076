//! One player: each sighting goes through intake, the experts and the mixture to their forecast, and later to training.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::experts::cases::{Identity, Kind, NeighbourSummary, Neighbours, Query, Recognised, State};
use super::experts::{Estimate, Kinematics, Learners};
use super::goals::GoalTrack;
use super::intake::{Link, PlayerSpeed, Presence, Scale, Situation, Surroundings, Timeline, Track};
use super::mixture::{Candidates, ExpertOutputs, PlayerRecord, Probe, ShortSamples, Trial, Uncertainty, Walls};
use super::path::{HORIZON, Knots, Path};
use super::shared::Shared;
use super::training::{self, Pending, PendingSample};
use super::{Forecast, Observed, Sighting, names};

/// A search is due after this share of a step, so that jitter does not skip one; or after that share, on a sudden change.
const SEARCH_INTERVAL: f64 = 0.85;
const EARLY_SEARCH_INTERVAL: f64 = 0.3;
/// A change of the estimate from one sighting to the next, in agilities, that is sudden.
const SUDDEN: f32 = 0.2;
/// How much of the estimate's change since the latest search goes into the forecast.
const CORRECTION: f32 = 0.9;
/// How far the futures are moved from their median to the blend.
const RECENTRE: f32 = 0.15;
/// One search in this many also teaches the way back.
const REVERSAL_INTERVAL: u32 = 3;
/// Two sightings in a row that are this many seconds late, in order, show that the clock has restarted.
const RESTART: f64 = 1.0;
/// A player is out of sight after a gap of at least this many seconds.
const OUT_OF_SIGHT: f64 = 1.0;

/// The latest search, as brought up to the latest sighting. Paths are in seconds of travel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Search {
    time: f64,
    was_early: bool,
    estimate: Path,
    learned: Path,
    uncertainty: Uncertainty,
    /// From 0 to 1: how much better than the prior the cases are expected to be.
    sureness: f32,
    /// What keeps the forecast on the navmesh.
    detour: Path,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    /// The time of the latest sighting.
    pub seen: f64,
    /// The time of the sighting after it, if that was far too late. A skipped sighting changes nothing that is saved.
    #[serde(skip)]
    late: Option<f64>,
    /// Whether the latest sighting is still to be forecast from, and still to be learned from.
    pub is_stale: bool,
    pub is_waiting: bool,
    /// Whether it had a new position.
    has_moved_on: bool,
    pub track: Track,
    pub who: Identity,
    /// When the present action, the present course and the latest shot began.
    action_since: f64,
    course_since: f64,
    fired: Option<f64>,
    /// The rival that the game named.
    rival: Option<DVec3>,
    speed: PlayerSpeed,
    scale: Scale,
    pub surroundings: Surroundings,
    pub kinematics: Kinematics,
    /// As it was before the newest sample, in case that is taken back.
    earlier_kinematics: Kinematics,
    record: PlayerRecord,
    search: Option<Search>,
    searches: u32,
    pub forecast: Box<Forecast>,
    pub goals: Box<GoalTrack>,
    pending: Pending,
    short_samples: ShortSamples,
}

impl Player {
    pub fn new(shared: &Shared) -> Self {
        Self {
            seen: f64::NEG_INFINITY,
            late: None,
            is_stale: false,
            is_waiting: false,
            has_moved_on: false,
            track: Track::new(&shared.knots),
            who: Identity::default(),
            action_since: 0.0,
            course_since: 0.0,
            fired: None,
            rival: None,
            speed: PlayerSpeed::default(),
            scale: Scale::default(),
            surroundings: Surroundings::default(),
            kinematics: Kinematics::default(),
            earlier_kinematics: Kinematics::default(),
            record: PlayerRecord::default(),
            search: None,
            searches: 0,
            forecast: Box::new(Forecast::new(shared.world, shared.knots)),
            goals: Box::new(GoalTrack::new()),
            pending: Pending::new(&shared.knots),
            short_samples: ShortSamples::default(),
        }
    }

    /// Roughly what a player reserves, with their history and goals.
    pub fn bytes(knots: &Knots) -> usize {
        size_of::<(Self, Forecast, GoalTrack)>() + Pending::bytes(knots) + (36 << 10)
    }

    /// Whether the player has missed several sightings by `now`. One who was seen only once has no rate to go by.
    pub fn is_out_of_sight(&self, now: f64) -> bool {
        now - self.seen > OUT_OF_SIGHT && self.track.is_gap(now - self.seen)
    }

    /// Takes in a `time` that is not later than the last, and says whether the player's clock has gone back to it.
    pub fn rewinds_to(&mut self, time: f64) -> bool {
        if self.track.newest().time == self.seen && self.track.is_from_future(time) {
            self.retract();
        } else {
            let is_far_behind = self.seen - time > RESTART;
            let earlier = std::mem::replace(&mut self.late, is_far_behind.then_some(time));
            if !(is_far_behind && earlier.is_some_and(|earlier| earlier < time)) {
                return false;
            }
            self.break_path();
        }
        self.seen = f64::NEG_INFINITY;
        true
    }

    fn retract(&mut self) {
        self.pending.retract(self.track.newest().time);
        self.track.retract();
        (self.kinematics, self.search) = (self.earlier_kinematics, None);
        self.course_since = self.course_since.min(self.track.newest().time);
    }

    /// Drops the path so far, and whatever waits on it.
    pub fn break_path(&mut self) {
        self.track.clear();
        self.kinematics.restart();
        (self.search, self.fired) = (None, None);
        self.drop_pending();
    }

    pub fn drop_pending(&mut self) {
        self.pending.clear();
        self.short_samples = ShortSamples::default();
    }

    /// Removes what refers to another `player`.
    pub fn forget(&mut self, player: u64) {
        self.forecast.futures.forget(player);
        let Surroundings { ball, rival, mate, .. } = &mut self.surroundings;
        for other in [ball, rival, mate] {
            other.take_if(|other| other.player == Some(player));
        }
    }

    /// Adds a sighting that is later than the last, and returns how others now see the player, if it has a position.
    pub fn record(&mut self, sighting: &Sighting, shared: &Shared) -> (Observed, Option<Presence>) {
        let is_first = !std::mem::replace(&mut self.seen, sighting.time).is_finite();
        (self.late, self.is_waiting, self.has_moved_on) = (None, true, false);
        let (world, time) = (&shared.world, sighting.time);
        let Some(position) = sighting.position.map(|position| world.inward(position)) else {
            return (if is_first { Observed::Started } else { Observed::Continued }, None);
        };
        if self.track.is_spike(sighting, position, world) {
            self.retract();
        }
        let link = self.track.record(sighting, position, world, shared.speeds.pace(&self.speed));
        let hash = |name: Option<&str>| name.map_or(0, |name| names::hash(name) as u16 | 1);
        let who = Identity {
            player: sighting.player,
            action: hash(sighting.action),
            weapon: hash(sighting.weapon),
            is_reversed: false,
        };
        if matches!(link, Link::Gap | Link::Jump) {
            (self.action_since, self.course_since, self.search) = (time, time, None);
        } else if who.action != self.who.action {
            self.action_since = time;
        }
        if sighting.firing == Some(true) {
            self.fired = Some(time);
        }
        (self.who, self.rival) = (who, sighting.rival.map(|rival| world.inward(rival)));
        (self.is_stale, self.has_moved_on) = (true, link != Link::Held);

        let timeline = Timeline::latest(&self.track);
        let velocity = self.track.given_velocity().unwrap_or_else(|| timeline.velocity(0.0));
        let presence = Presence {
            player: sighting.player,
            time,
            position,
            velocity: (velocity + self.track.platform()).as_vec3(),
            trend: (velocity - timeline.velocity(6.0 * self.track.step())).as_vec3(),
            facing: sighting.facing.map_or(Vec3::ZERO, |facing| world.up.to_z_up(facing).normalize_or_zero().as_vec3()),
            team: sighting.team,
            is_contestant: who.action != 0 || who.weapon != 0 || sighting.health.is_some() || sighting.firing.is_some(),
            is_firing: self.fired.is_some_and(|fired| time - fired < 0.2),
            action: who.action,
        };
        let is_continued = matches!(link, Link::Continuous | Link::Held);
        (if is_continued { Observed::Continued } else { Observed::Started }, Some(presence))
    }

    /// Brings the forecast, and the guess at the next goal, up to the latest sighting.
    pub fn update(&mut self, me: &Presence, everyone: &[Option<Presence>], shared: &Shared) {
        self.is_stale = false;
        if self.has_moved_on {
            self.forecast_anew(me, everyone, shared);
        } else {
            self.forecast.hold_until(self.seen);
        }
        self.goals.update(&shared.goals, &shared.levels.current.goals, &self.forecast);
    }

    fn forecast_anew(&mut self, me: &Presence, everyone: &[Option<Presence>], shared: &Shared) {
        let knots = &shared.knots;
        let since_search = self.search.map_or(f64::MAX, |search| self.seen - search.time) / knots.shortest_step();
        let is_due = since_search >= SEARCH_INTERVAL;
        if is_due {
            self.scale = shared.speeds.scale(&self.speed, me.velocity.as_dvec3().distance(self.track.platform()));
            if !shared.levels.is_settled() && me.velocity == Vec3::ZERO && !self.speed.has_moved() {
                // Their pace is borrowed from a match that may have been of another game.
                self.scale.experience = 0.0;
            }
            self.surroundings = Surroundings::new(me, self.rival, everyone, self.scale.pace, &shared.world);
        }
        self.earlier_kinematics = self.kinematics;
        self.kinematics.update(&self.track, shared.camera.camera.up(), is_due);
        if self.kinematics.run.age == 0.0 {
            self.record.start_run();
        }
        let situation = self.situation(shared);
        self.course_since = self.seen - f64::from(situation.course_age);
        let estimate =
            shared.learners.estimate(&situation, &self.track, &self.kinematics, shared.terrain(me.position), knots);
        let earlier = self.forecast.move_to(&self.track, &situation, &self.kinematics.ride, shared.world);

        let is_urgent = |search: &Search| {
            let change = (estimate.path - search.estimate).at(HORIZON).length() / knots.time(HORIZON);
            let is_sudden = change > SUDDEN * situation.scale.agility || self.action_since > search.time;
            is_sudden && !search.was_early && since_search >= EARLY_SEARCH_INTERVAL
        };
        match self.search.filter(|search| !is_due && !is_urgent(search)) {
            Some(search) => {
                let search = self.carry_on(search, &estimate, earlier.elapsed, knots);
                self.combine(&search, &situation, &estimate, shared);
            }
            None => self.search(&situation, &estimate, !is_due, shared),
        }
        self.forecast.smooth_from(&earlier, self.track.link() == Link::Jump);
    }

    pub fn situation(&self, shared: &Shared) -> Situation {
        let (timeline, age) = (Timeline::latest(&self.track), |since: f64| (self.seen - since).max(0.0) as f32);
        let situation = Situation::new(&timeline, self.track.given_velocity(), self.scale, shared.camera.camera);
        Situation {
            action_age: (self.who.action != 0).then(|| age(self.action_since)),
            course_age: if situation.is_swerving() { 0.0 } else { age(self.course_since) },
            shot_age: self.fired.map_or(f32::MAX, age),
            surroundings: self.surroundings,
            ..situation
        }
    }

    /// The query for the present, and the nearest cases of place and of motion.
    pub fn neighbours<'a>(
        &self,
        situation: &'a Situation,
        estimate: &Estimate,
        shared: &'a Shared,
    ) -> (Query<'a>, [Neighbours<'a>; 2]) {
        let (level, knots, wanted) = (&shared.levels.current, &shared.knots, shared.config.neighbours);
        let expected = estimate.path.at(HORIZON) / knots.time(HORIZON);
        let state = State::new(situation, self.who, level.local(self.track.position()), expected);
        let query = Query { situation, state, knots, ground: &level.ground, clock: shared.clock };
        let by_place = Neighbours::find(&level.cases, Kind::Place, &query, wanted);
        let by_motion = Neighbours::find(&shared.motion_cases, Kind::Motion, &query, wanted.div_ceil(2));
        (query, [by_place, by_motion])
    }

    fn search(&mut self, situation: &Situation, estimate: &Estimate, was_early: bool, shared: &Shared) {
        let (knots, position) = (&shared.knots, self.track.position());
        let (query, neighbours) = self.neighbours(situation, estimate, shared);
        let cases = NeighbourSummary::new(&query, estimate, &neighbours, &mut self.forecast.futures);
        let input = Learners::network_input(situation, &estimate.inputs, &cases, &self.who);
        let outputs =
            ExpertOutputs::new((situation, knots), estimate, &cases, &shared.learners.network.predict(&input));
        let learned = shared.mixture.blend.path((situation, knots), estimate, &cases, &outputs);
        self.forecast.shift = (learned - cases.median.path) * RECENTRE;

        let (expected_miss, share) = (cases.expected_miss, cases.median.reach() * cases.share);
        let uncertainty = Uncertainty { expected_miss, share, weight: self.forecast.futures.total_weight() };
        let gain = (1.0 - expected_miss.0[HORIZON] / estimate.prior.expected_miss.0[HORIZON]).max(0.0);
        let search = Search {
            time: self.seen,
            was_early,
            estimate: estimate.path,
            learned,
            uncertainty,
            sureness: gain,
            detour: Path::default(),
        };
        let trial = self.combine(&search, situation, estimate, shared);
        self.searches = self.searches.wrapping_add(1);
        // A jump clears the navmesh's edges, and a platform may not be on it.
        let blind = if self.kinematics.is_airborne { 0.0 } else { trial.blind };
        let navmesh = shared.terrain(position).navmesh.filter(|_| self.forecast.drift == Vec3::ZERO);
        let walls = navmesh.and_then(|(navmesh, start)| Walls::new(navmesh, start, &self.forecast, blind));
        let Walls { correction, floors } = walls.unwrap_or_default();
        self.search = Some(Search { detour: correction, ..search });
        self.forecast.divert(&correction);
        self.forecast.floors = floors.map(|floor| Some(position.z + f64::from(floor? * situation.scale.pace)));
        // One sighting gives no velocity, and a case made from it would mislead.
        if situation.known > 0.0 || self.track.given_velocity().is_some() {
            let sample = PendingSample {
                time: self.seen,
                clock: shared.clock,
                step: self.track.step() as f32,
                start: self.track.newest().position,
                position,
                state: query.state,
                is_still: situation.is_still(),
                drafts: cases.drafts,
                votes: cases.votes,
                learned: learned.at(HORIZON),
                input,
                outputs,
                prior: estimate.prior.path.near(),
                estimate: estimate.path.near(),
                centre: self.forecast.centre.near(),
                expected_miss: expected_miss.0[HORIZON],
                trial,
                probe: Probe::new(&self.forecast, &trial, self.searches, &shared.mixture.calibration),
            };
            self.pending.push(sample);
        }
    }

    /// Carries a search on for the `elapsed` seconds since the sighting before.
    ///
    /// A sure forecast has come that much nearer to its turns. An unsure one follows the change in the estimate.
    fn carry_on(&mut self, search: Search, estimate: &Estimate, elapsed: f32, knots: &Knots) -> Search {
        let advance = (knots.slopes(&search.learned) - Path::splat(self.forecast.velocity)) * elapsed;
        let change =
            (estimate.path - search.estimate) * (CORRECTION * (1.0 - search.sureness)) + advance * search.sureness;
        self.forecast.shift = self.forecast.shift + change;
        Search { estimate: estimate.path, learned: search.learned + change, ..search }
    }

    fn combine(&mut self, search: &Search, situation: &Situation, estimate: &Estimate, shared: &Shared) -> Trial {
        self.search = Some(*search);
        let candidates = Candidates::new(search.learned, estimate, &self.kinematics, situation);
        let player = (&self.record, &self.kinematics, &situation.scale);
        let trial = shared.mixture.combine(&candidates, &search.uncertainty, player, &mut self.forecast);
        self.forecast.divert(&search.detour);
        if !trial.is_trusted {
            let smoothed = candidates.smoothed[0][1];
            shared.mixture.short_range.bend(&mut self.forecast, &self.track, smoothed, &mut self.short_samples);
        }
        trial
    }

    /// Whether the latest sighting brought a search.
    pub fn has_searched(&self) -> bool {
        self.search.is_some_and(|search| search.time == self.seen)
    }

    /// Learns the speeds, the camera and the ground from the latest step. Says what it has shown of the level.
    pub fn learn_step(&mut self, is_frozen: bool, shared: &mut Shared) -> Option<Recognised> {
        let clock = (!is_frozen && shared.levels.is_settled()).then_some(shared.clock);
        self.goals.learn(&mut shared.goals, &mut shared.levels.current.goals, &self.forecast, clock);
        if !self.has_searched() {
            return None;
        }
        shared.speeds.learn(&mut self.speed, &self.track, shared.config.horizon, !is_frozen);
        if is_frozen || self.track.duration() == 0.0 || self.track.is_suspect() {
            return None;
        }
        if shared.camera.learn(&Timeline::latest(&self.track)) {
            shared.learners.restart();
        }
        let (position, pace) = (self.track.position(), self.scale.pace);
        if !shared.levels.is_settled() {
            let is_moving = self.forecast.velocity.length() > 0.02;
            return is_moving.then(|| shared.levels.step(position, pace, &shared.config))?;
        }
        shared.levels.current.tread(position, pace);
        shared.levels.current.cases.set_metric(&Kind::Place.metric(&shared.knots, pace, shared.camera.camera));
        if self.searches.is_multiple_of(REVERSAL_INTERVAL) && !self.kinematics.run.is_unprecedented() {
            training::learn_reversed(&self.track, self.scale, self.who, shared);
        }
        None
    }

    /// Learns from the forecasts whose outcomes the latest sighting has shown.
    pub fn learn_outcomes(&mut self, shared: &mut Shared) {
        if self.has_moved_on {
            shared.mixture.short_range.learn(&mut self.short_samples, &self.track);
            let run = self.track.newest().time - self.kinematics.run.age;
            self.pending.learn(&self.track, &mut self.record, run, shared);
        }
    }

    /// Learns what was seen of the outcomes that still wait, when the player leaves.
    pub fn finish(&mut self, shared: &mut Shared) {
        self.pending.finish(&self.track, &mut self.record, shared);
    }

    /// A hash of the latest sighting and its forecast.
    pub fn checksum(&self) -> u64 {
        let said = self.forecast.position + self.forecast.centre.at(HORIZON).as_dvec3();
        let words = [self.seen, said.x, said.y, said.z].map(f64::to_bits).into_iter();
        words
            .chain([self.who.player, self.who.action.into()])
            .fold(0, |sum, word| names::mix(sum, word).rotate_left(29))
    }
}
