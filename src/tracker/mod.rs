//! The front door for things that move: positions in, forecasts and shots out.
//!
//! A sighting passes once through `intake`, `experts`, `mixture` and `forecast`, in `player`. When the clock moves on,
//! `training` learns from it.

mod config;
mod curve;
mod declared;
mod experts;
#[cfg(feature = "fit")]
mod export;
mod forecast;
mod frame;
pub(crate) mod goals;
mod intake;
mod mixture;
mod names;
mod path;
mod player;
mod point;
mod roster;
pub(crate) mod saved;
mod search;
mod shared;
mod sighting;
mod training;
mod world;

use std::collections::BTreeMap;

use glam::DVec3;

pub use config::TrackerConfig;
use experts::cases::{Case, Kind, State};
pub use forecast::Forecast;
pub use forecast::routes::{Precedent, Route, Whereabouts};
pub use forecast::shots::intercept::{NoShot, Shot};
pub use forecast::shots::projectile::{Projectile, Skill};
#[cfg(feature = "trace")]
pub(crate) use names::hash as name_hash;
use path::HORIZON;
use player::Player;
pub use point::{Point, Up};
use roster::Roster;
pub use search::{Place, Search, Sight};
use shared::Shared;
use sighting::check_point;
pub use sighting::{ObserveError, Observed, Sighting};

use crate::actions::{ActionConfig, ActionForecast, ActionPredictor, Situation, in_order_of_player};
use crate::behaviour::Recognition;
use crate::navmesh::Navmesh;
use crate::{SettingError, memory};

/// A player unseen for this many seconds is let go when another joins. What they taught stays.
const ABSENCE: f64 = 60.0;
/// So is the one unseen longest, once more than this many are out of sight.
const MOST_OUT_OF_SIGHT: usize = 100;
/// A pause in all sightings ages cases by at most this many seconds.
const LONGEST_TICK: f64 = 2.0;
/// The system is asked for memory for this many players at a time.
const PLAYERS_AT_ONCE: usize = 64;

/// Watches any number of players, and learns during the match where each will go.
///
/// ```
/// use forecase::{Projectile, Sighting, Tracker};
///
/// let mut tracker = Tracker::default();
/// let (player, muzzle) = (1, [0.0, 0.0, 0.0]);
/// for frame in 0..600 {
///     let now = f64::from(frame) / 60.0;
///     let strafe = 200.0 * (now % 2.0 - 1.0).abs();
///     tracker.observe(Sighting::new(now, player, [500.0, strafe, 0.0]))?;
/// }
/// let forecast = tracker.forecast(player).unwrap();
/// let shot = forecast.intercept(muzzle, Projectile::new(900.0).hit_radius(40.0))?;
/// assert!(shot.chance > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    shared: Box<Shared>,
    actions: ActionPredictor,
    declared: declared::Declared,
    roster: Roster,
    names: BTreeMap<u64, String>,
    /// The latest time of any sighting in this match.
    now: Option<f64>,
    is_frozen: bool,
    checksum: u64,
}

/// How much a tracker holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Players being tracked.
    pub players: usize,
    /// Cases of place on the current level.
    pub place_cases: usize,
    /// Cases of motion, which every level shares.
    pub motion_cases: usize,
    /// Cases that those two libraries have given up for lack of room.
    pub evictions: u64,
    /// Different event tags that have been goals.
    pub goals: usize,
    /// Sites on the current level at which goals have been reached.
    pub goal_sites: usize,
    /// Levels with places remembered.
    pub levels: usize,
}

impl Default for Tracker {
    fn default() -> Self {
        Self::new(TrackerConfig::default()).expect("the default settings are valid")
    }
}

/// Making one, and reading it.
impl Tracker {
    /// A tracker that has seen nothing, with the memory for its cases reserved.
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        let shared = Box::new(Shared::new(config)?);
        let TrackerConfig { horizon, action_steps: steps, .. } = shared.config;
        let actions = ActionPredictor::new(ActionConfig { horizon, steps, ..ActionConfig::default() })?;
        Ok(Self {
            shared,
            actions,
            declared: Default::default(),
            roster: Roster::default(),
            names: BTreeMap::new(),
            now: None,
            is_frozen: false,
            checksum: 0,
        })
    }

    /// The settings.
    pub fn config(&self) -> &TrackerConfig {
        &self.shared.config
    }

    /// The player's forecast as of their latest sighting, if they have been seen with a position.
    pub fn forecast(&self, player: u64) -> Option<&Forecast> {
        let (index, _, player) = self.roster.players.get_full(&player)?;
        self.roster.presences[index].is_some().then_some(&*player.forecast)
    }

    /// What the player will do next, if their sightings name an action.
    pub fn action(&self, player: u64) -> Option<ActionForecast<'_>> {
        self.actions.forecast(player)
    }

    /// The goals that the player is likeliest to reach next: any event tag but `spawn`, `death` and `teleport`.
    pub fn behaviour(&self, player: u64) -> Option<Recognition<'_>> {
        let player = self.roster.players.get(&player)?;
        Some(player.goals.recognition(&self.shared.goals, &player.forecast))
    }

    /// Where the likeliest next goal has been reached before, and the chance that the player is heading there.
    pub fn destination(&self, player: u64) -> Option<(DVec3, f64)> {
        let player = self.roster.players.get(&player)?;
        let (site, chance) = player.goals.likeliest_site(&self.shared.goals, &player.forecast)?;
        Some((self.shared.world.outward(site), f64::from(chance)))
    }

    /// The players being tracked.
    pub fn players(&self) -> impl ExactSizeIterator<Item = u64> {
        self.roster.players.keys().copied()
    }

    /// The latest time of any sighting in this match.
    pub fn time(&self) -> Option<f64> {
        self.now
    }

    /// A running hash of every sighting and its forecast, for noticing when two copies have diverged.
    pub fn checksum(&self) -> u64 {
        let waiting = self.roster.waiting.iter().filter_map(|player| self.roster.players.get(player));
        waiting.fold(self.checksum, |sum, player| sum.wrapping_add(player.checksum()))
    }

    /// How much the tracker holds.
    pub fn stats(&self) -> Stats {
        let (level, motion) = (&self.shared.levels.current, &self.shared.motion_cases);
        Stats {
            players: self.roster.players.len(),
            place_cases: level.cases.len(),
            motion_cases: motion.len(),
            evictions: level.cases.counts().evicted.saturating_add(motion.counts().evicted),
            goals: self.shared.goals.tags().len(),
            goal_sites: level.goals.sites(),
            levels: self.shared.levels.all().filter(|level| !level.cases.is_empty()).count(),
        }
    }
}

/// Taking in sightings.
impl Tracker {
    /// Learns from a sighting, and brings the player's forecast up to date.
    ///
    /// Allocates only for a new player, label or level.
    pub fn observe(&mut self, sighting: Sighting) -> Result<Observed, ObserveError> {
        self.check(&[sighting])?;
        let (observed, index) = self.record(&sighting);
        self.update(index);
        self.observe_actions(&[sighting]);
        Ok(observed)
    }

    /// Observes several players at one instant, so that each forecast sees where the others are now.
    ///
    /// Returns how many sightings were skipped as late or repeated. If one is refused, none is observed.
    pub fn observe_all(&mut self, sightings: &[Sighting]) -> Result<usize, ObserveError> {
        self.observe_instants(sightings, |tracker, instant| {
            for sighting in instant {
                if let Some(index) = tracker.roster.players.get_index_of(&sighting.player) {
                    tracker.update(index);
                }
            }
        })
    }

    /// The same as [`observe_all`](Self::observe_all), to the bit, with the searches spread over rayon's threads.
    #[cfg(feature = "threads")]
    pub fn observe_all_parallel(&mut self, sightings: &[Sighting]) -> Result<usize, ObserveError> {
        use rayon::prelude::*;

        self.observe_instants(sightings, |tracker, _| {
            let (everyone, shared) = (&tracker.roster.presences, &tracker.shared);
            let mut stale: Vec<_> = tracker.roster.players.values_mut().zip(everyone).collect();
            stale.retain(|(player, _)| player.is_stale);
            stale.into_par_iter().with_min_len(4).for_each(|(player, me)| {
                me.iter().for_each(|me| player.update(me, everyone, shared));
            });
        })
    }

    fn observe_instants(
        &mut self,
        sightings: &[Sighting],
        update: impl Fn(&mut Self, &[Sighting]),
    ) -> Result<usize, ObserveError> {
        self.check(sightings)?;
        let mut skipped = 0;
        for instant in sightings.chunk_by(|a, b| a.time == b.time) {
            // Learning must come before any of the instant is recorded.
            if instant.iter().any(|sighting| self.moves_clock(sighting)) {
                self.commit();
            }
            // The first to be recorded numbers new tags.
            let in_order = in_order_of_player(instant, |sighting| sighting.player);
            skipped += in_order.filter(|sighting| self.record(sighting).0.is_skipped()).count();
            update(self, instant);
            self.observe_actions(instant);
        }
        Ok(skipped)
    }

    fn check(&self, sightings: &[Sighting]) -> Result<(), ObserveError> {
        sightings.iter().try_for_each(Sighting::check)?;
        self.actions.check(sightings.iter().filter_map(Sighting::moment))?;
        self.shared.goals.check(sightings)?;
        self.declared.check(sightings)?;
        let known = self.roster.players.len();
        let new = sightings.iter().filter(|sighting| !self.roster.players.contains_key(&sighting.player)).count();
        let is_due = (known + new) / PLAYERS_AT_ONCE > known / PLAYERS_AT_ONCE;
        let bytes = |players: usize| players.saturating_mul(Player::bytes(&self.shared.knots));
        if is_due && !memory::is_available(bytes(new + PLAYERS_AT_ONCE), bytes(known)) {
            return Err(ObserveError::OutOfMemory(known + new));
        }
        Ok(())
    }

    /// Whether a sighting begins a new instant: for everyone, or for a player who has already had this one.
    fn moves_clock(&self, sighting: &Sighting) -> bool {
        let follows_own = |player: &Player| player.is_waiting && sighting.time > player.seen;
        self.now.is_none_or(|now| sighting.time > now)
            || self.roster.players.get(&sighting.player).is_some_and(|player| follows_own(player))
    }

    /// Adds a sighting to its player's track, and returns the player's index.
    fn record(&mut self, sighting: &Sighting) -> (Observed, usize) {
        if let Some((index, _, player)) = self.roster.players.get_full_mut(&sighting.player) {
            if sighting.time == player.seen {
                return (Observed::Repeated, index);
            } else if sighting.time < player.seen {
                if !player.rewinds_to(sighting.time) {
                    return (Observed::Late, index);
                }
                self.rewind(sighting, index);
            }
        }
        if self.moves_clock(sighting) {
            self.commit();
            let now = self.now.unwrap_or(sighting.time);
            if !self.is_frozen {
                self.shared.clock += (sighting.time - now).clamp(0.0, LONGEST_TICK);
            }
            self.now = Some(now.max(sighting.time));
        }
        let index = self.roster.players.get_index_of(&sighting.player).unwrap_or_else(|| self.join(sighting));
        let player = &mut self.roster.players[index];
        let (observed, presence) = player.record(sighting, &self.shared);
        self.roster.waiting.push(sighting.player);
        self.roster.presences[index] = presence.or(self.roster.presences[index]);
        let has_started = presence.is_some() && observed == Observed::Started;
        player.goals.note(sighting, has_started, self.shared.world.up, &mut self.shared.goals);
        self.declared.observe(sighting, has_started);
        (observed, index)
    }

    /// Follows a player's clock back to `sighting`.
    fn rewind(&mut self, sighting: &Sighting, index: usize) {
        self.roster.waiting.retain(|&waiting| waiting != sighting.player);
        let player = &mut self.roster.players[index];
        (player.is_waiting, *player.goals) = (false, goals::GoalTrack::new());
        self.actions.leave(sighting.player);
        self.declared.with(|declared| declared.leave(sighting.player));
        if player.track.history.samples().is_empty() {
            self.shared.levels.current.goals.end_match();
        }
        self.now = Some(sighting.time);
    }

    fn join(&mut self, sighting: &Sighting) -> usize {
        let (now, players) = (sighting.time, self.roster.players.iter().filter(|(_, player)| !player.is_waiting));
        let is_crowded = players.clone().filter(|(_, player)| player.is_out_of_sight(now)).count() > MOST_OUT_OF_SIGHT;
        let absence = |player: &Player| (now - player.seen).abs();
        let absent = players.filter(|(_, it)| absence(it) > ABSENCE || (is_crowded && it.is_out_of_sight(now)));
        if let Some((&player, _)) = absent.max_by(|a, b| absence(a.1).total_cmp(&absence(b.1)).then(a.0.cmp(b.0))) {
            self.leave(player);
        }
        self.roster.join(sighting.player, Box::new(Player::new(&self.shared)))
    }

    fn update(&mut self, index: usize) {
        let (player, everyone) = (&mut self.roster.players[index], &self.roster.presences);
        if let Some(me) = everyone[index].as_ref().filter(|_| player.is_stale) {
            player.update(me, everyone, &self.shared);
        }
    }

    /// Records the actions of one instant, once its movement has been forecast.
    fn observe_actions(&mut self, instant: &[Sighting]) {
        if instant.iter().all(|sighting| sighting.action.is_none()) {
            return;
        }
        let mut has_recorded = false;
        for sighting in in_order_of_player(instant, |sighting| sighting.player) {
            let player =
                self.roster.players.get_full(&sighting.player).filter(|(.., player)| player.seen == sighting.time);
            let Some((mut moment, (index, _, player))) = sighting.moment().zip(player) else { continue };
            if let Some(me) = self.roster.presences[index].filter(|me| me.time == sighting.time) {
                let (focus, pace) = (player.surroundings.focus(), player.forecast.pace);
                moment.rival = focus.player.filter(|_| focus.action != 0);
                moment.situation = Some(Situation {
                    position: self.shared.levels.current.local(me.position),
                    velocity: me.velocity,
                    facing: me.facing,
                    pace,
                    rival_offset: focus.offset * pace,
                    health: sighting.health.unwrap_or(0.0) as f32,
                })
                .filter(|situation| situation.velocity.is_finite() && situation.rival_offset.is_finite());
            }
            has_recorded |= self.actions.record(&moment);
        }
        if has_recorded {
            self.actions.refresh();
        }
    }

    /// Learns from the instant that has ended, in order of player. Until now, all were forecast from the same cases.
    fn commit(&mut self) {
        if self.roster.waiting.is_empty() {
            return;
        }
        self.checksum = self.checksum().rotate_left(29);
        let mut waiting = std::mem::take(&mut self.roster.waiting);
        waiting.sort_unstable();
        let mut recognised = None;
        for player in &waiting {
            let Some(player) = self.roster.players.get_mut(player) else { continue };
            player.is_waiting = false;
            recognised = player.learn_step(self.is_frozen, &mut self.shared).or(recognised);
        }
        match recognised {
            Some(level) if level.is_new => self.shared.restart_learners(),
            // An open pitch's ground covers any level that lies within it, so this may yet be another game.
            Some(_) => self.shared.speeds.loosen(),
            None => {}
        }
        if let Some(level) = recognised.filter(|level| level.has_changed) {
            for player in self.roster.players.values_mut() {
                // On a new level, what waits becomes its first cases. On a known one, it would credit the wrong ones.
                if !level.is_new {
                    player.drop_pending();
                }
                player.goals.change_level();
            }
        }
        for player in waiting.drain(..) {
            match self.roster.players.get_mut(&player) {
                Some(player) if self.is_frozen => player.drop_pending(),
                Some(player) => player.learn_outcomes(&mut self.shared),
                None => {}
            }
        }
        self.roster.waiting = waiting;
    }
}

/// The game's world.
impl Tracker {
    /// Says that the game has added `offset` to every position, as a floating origin does. Tracks and places carry on.
    ///
    /// `end_match` and `change_level` go back to the first origin. A forecast that was cloned earlier is not moved.
    pub fn shift_origin(&mut self, offset: impl Point) -> Result<(), SettingError> {
        let offset = offset.to_dvec3();
        check_point("offset", offset)?;
        self.shared.world.shift_by(offset);
        self.share_world();
        Ok(())
    }

    /// Says that positions wrap round between two opposite corners. An axis on which they are equal does not wrap.
    ///
    /// Forecast positions stay within the corners, and shots go the shortest way.
    pub fn set_wrap(&mut self, low: impl Point, high: impl Point) -> Result<(), SettingError> {
        let corners = [low.to_dvec3(), high.to_dvec3()];
        check_point("low", corners[0]).and(check_point("high", corners[1]))?;
        self.shared.world.set_wrap(corners);
        self.share_world();
        Ok(())
    }

    fn share_world(&mut self) {
        self.roster.players.values_mut().for_each(|player| player.forecast.world = self.shared.world);
    }

    /// Gives the current level's walkable ground, or takes it away. Forecasts use it from the next sighting.
    ///
    /// It needs the tracker's up axis. `change_level` takes it away.
    pub fn set_navmesh(&mut self, navmesh: Option<Navmesh>) -> Result<(), SettingError> {
        if let Some(up) = navmesh.as_ref().map(Navmesh::up).filter(|&up| up != self.config().up) {
            return Err(SettingError::new("up", up, "the same in the navmesh and the tracker"));
        }
        self.shared.navmesh = navmesh.map(|navmesh| (navmesh, self.shared.world.shift()));
        Ok(())
    }

    /// The navmesh, for opening and closing its doors.
    pub fn navmesh_mut(&mut self) -> Option<&mut Navmesh> {
        self.shared.navmesh.as_mut().map(|(navmesh, _)| navmesh)
    }
}

/// What lasts between matches, levels and models.
impl Tracker {
    /// The number for a player known by name. It is the same in every model, so their habits follow them.
    pub fn player_number(name: &str) -> u64 {
        names::hash(name)
    }

    /// The same as [`player_number`](Self::player_number), and keeps the name for a saved model's description.
    pub fn player_named(&mut self, name: &str) -> u64 {
        let player = Self::player_number(name);
        self.names.entry(player).or_insert_with(|| name.to_owned());
        player
    }

    /// Stops tracking a player, and keeps what they taught.
    pub fn leave(&mut self, player: u64) {
        if let Some(leaver) = self.roster.players.get_mut(&player).filter(|_| !self.is_frozen) {
            leaver.finish(&mut self.shared);
        }
        self.roster.leave(player);
        self.actions.leave(player);
        self.declared.with(|declared| declared.leave(player));
    }

    /// Stops tracking a player, and removes their name, their number and every case of theirs, on every level.
    ///
    /// The online learners that all players share keep no record of who taught them, and stay.
    pub fn forget(&mut self, player: u64) {
        self.commit();
        self.roster.leave(player);
        self.roster.players.values_mut().for_each(|other| other.forget(player));
        self.names.remove(&player);
        self.actions.forget(player);
        self.declared.with(|declared| declared.forget(player));
        self.shared.learners.network.forget_examples();
        self.shared.motion_cases.retain(|case, _| case.who.player != player);
        for level in self.shared.levels.all_mut() {
            level.cases.retain(|case, _| case.who.player != player);
            level.rebuild_ground();
            level.goals.forget(player);
        }
    }

    /// Ends every track and keeps what was learned. The clock may then restart.
    ///
    /// Unless the level has a name from [`change_level`](Self::change_level), this calls
    /// [`recognise_level`](Self::recognise_level).
    pub fn end_match(&mut self) {
        self.commit();
        self.roster.players.sort_unstable_keys();
        if !self.is_frozen {
            self.roster.players.values_mut().for_each(|player| player.finish(&mut self.shared));
        }
        (self.roster, self.now) = (Roster::default(), None);
        self.actions.end_match();
        self.declared.with(|declared| declared.end_match());
        self.shared.world.clear_shift();
        self.shared.levels.all_mut().for_each(|level| level.goals.end_match());
        if self.shared.levels.current.name.is_none() {
            self.recognise_level();
        }
    }

    /// Finds out from the next few seconds of movement which remembered level is being played, or that it is new.
    pub fn recognise_level(&mut self) {
        self.commit();
        self.shared.levels.begin_search();
    }

    /// Swaps in the memory of places for the level called `name`, and keeps habits. It copies no case.
    ///
    /// If the name is new, the next few seconds of movement may show that it belongs to a level learned without one.
    pub fn change_level(&mut self, name: &str) {
        self.commit();
        let shared = &mut self.shared;
        shared.levels.change(name, &shared.config);
        shared.levels.current.goals.end_match();
        shared.world.clear_shift();
        shared.navmesh = None;
        self.roster.presences.fill(None);
        for player in self.roster.players.values_mut() {
            player.break_path();
            player.goals.change_level();
        }
    }

    /// Stops or resumes learning. A frozen tracker still follows players and forecasts them.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.commit();
        self.is_frozen = is_frozen;
        self.actions.set_frozen(is_frozen);
        self.declared.with(|declared| declared.set_frozen(is_frozen));
    }

    /// Adds the cases of `other`, evicting to stay within this tracker's capacity. Both need the same up axis.
    ///
    /// Levels are matched by name, or else by their ground. Cases are brought to this tracker's horizon. If the horizons
    /// are the same, the online learners come from whichever has seen more play.
    pub fn merge(&mut self, other: &Self) -> Result<(), SettingError> {
        let (config, theirs) = (self.config().clone(), &other.shared);
        if theirs.config.up != config.up {
            return Err(SettingError::new("up", theirs.config.up, "the same in both models"));
        }
        let too_many =
            |error: &dyn std::fmt::Display| SettingError::new("labels", error.to_string(), "at most 4,096 in all");
        self.actions.check_merge(&other.actions).map_err(|error| too_many(&error))?;
        let declared = self.declared.merged(&other.declared, self.is_frozen)?;
        self.commit();
        let ours = &mut self.shared;
        ours.goals.merge(&theirs.goals).map_err(|error| too_many(&error))?;
        self.actions.merge(&other.actions, |player| player).map_err(|error| too_many(&error))?;
        let (knots, is_same_horizon) = (ours.knots, theirs.config.horizon == config.horizon);
        if theirs.clock > ours.clock && is_same_horizon {
            (ours.learners, ours.mixture) = (theirs.learners.clone(), theirs.mixture.clone());
            (ours.speeds, ours.camera) = (theirs.speeds.clone(), theirs.camera);
        }
        let convert = |case: &Case| {
            if is_same_horizon {
                return *case;
            }
            let (state, outcome) = (case.state(), case.outcome(&theirs.knots));
            // What was expected beyond linear lead grows about as the square root of the horizon.
            let growth = (knots.time(HORIZON) / theirs.knots.time(HORIZON)).sqrt();
            let expected = state.velocity.lerp(state.expected, growth.min(1.5));
            let state = State { expected, agility: state.agility * growth, ..state };
            Case::new(&state, &outcome.resampled(&theirs.knots, &knots, state.velocity), &knots)
        };
        ours.motion_cases.merge(&theirs.motion_cases, &Kind::MOTION_METRIC, |_, case, ()| {
            let case = convert(case);
            Some((case.state().key(Kind::Motion, &knots), case, ()))
        })?;
        for level in theirs.levels.all().filter(|level| !level.cases.is_empty()) {
            let twin = ours.levels.twin_of(level, &config);
            twin.goals.make_room(&ours.goals);
            twin.goals.merge(&level.goals, &ours.goals, &theirs.goals, level.newest().map_or(1.0, |case| case.pace))?;
            twin.name = twin.name.take().or_else(|| level.name.clone());
            twin.merge(level, &knots, convert)?;
        }
        ours.levels.keep_at_most(config.levels);
        ours.clock = ours.clock.max(theirs.clock);
        self.roster.players.values_mut().for_each(|player| player.drop_pending());
        self.names.extend(other.names.clone());
        self.declared = declared;
        Ok(())
    }
}
