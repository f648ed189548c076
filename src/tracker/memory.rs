//! What a tracker keeps between matches, levels and models.

use std::fmt::Display;

use super::Tracker;
use super::experts::cases::keys;
use super::names;
use super::track::Track;
use crate::SettingError;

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
        self.roster.leave(player);
        self.actions.leave(player);
    }

    /// Stops tracking a player, and removes their name and every case of theirs, on every level.
    ///
    /// The regressions that all players share keep no record of who taught them, and stay.
    pub fn forget(&mut self, player: u64) {
        self.commit();
        self.leave(player);
        self.names.remove(&player);
        self.actions.forget(player);
        let pace = self.knowledge.pace.speed();
        self.knowledge.network.forget_examples();
        self.knowledge.habits.retain(|case, _| case.player != player);
        for places in self.knowledge.levels.all_mut() {
            places.cases.retain(|case, _| case.player != player);
            places.rebuild_ground(pace);
            places.landmarks.forget(player);
        }
    }

    /// Ends every track and keeps what was learned. The clock may then restart.
    ///
    /// Unless the level has a name from [`change_level`](Self::change_level), this calls
    /// [`recognise_level`](Self::recognise_level).
    pub fn end_match(&mut self) {
        self.commit();
        self.roster = Default::default();
        self.now = None;
        self.actions.end_match();
        self.knowledge.levels.all_mut().for_each(|level| level.landmarks.end_match());
        if self.knowledge.levels.current.name.is_none() {
            self.recognise_level();
        }
    }

    /// Finds out from the next few seconds of movement which remembered level is being played, or that it is new.
    pub fn recognise_level(&mut self) {
        self.commit();
        self.knowledge.levels.begin_search();
    }

    /// Swaps in the memory of places for the level called `name`, and keeps habits. It copies no case.
    pub fn change_level(&mut self, name: &str) {
        self.commit();
        let knowledge = &mut self.knowledge;
        knowledge.levels.change(name, &knowledge.config);
        self.roster.tracks.values_mut().for_each(Track::break_path);
        self.roster.presences.fill(None);
        self.roster.tracks.values_mut().for_each(|track| track.intent.change_level());
        self.knowledge.levels.current.landmarks.end_match();
    }

    /// Stops or resumes learning. A frozen tracker still follows players and forecasts them.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.commit();
        self.is_frozen = is_frozen;
        self.actions.set_frozen(is_frozen);
    }

    /// Adds the cases of `other`, evicting to stay within this tracker's capacity. Both need the same horizon and up axis.
    ///
    /// Levels are matched by name, or else by their ground. The regressions come from whichever has seen more play.
    pub fn merge(&mut self, other: &Self) -> Result<(), SettingError> {
        let (config, theirs) = (self.config().clone(), &other.knowledge);
        if theirs.config.horizon != config.horizon {
            return Err(SettingError::new("horizon", theirs.config.horizon, "the same in both models"));
        } else if theirs.config.up != config.up {
            return Err(SettingError::new("up", theirs.config.up, "the same in both models"));
        }
        let too_many = |error: &dyn Display| SettingError::new("labels", error.to_string(), "at most 4,096 in all");
        self.actions.check_merge(&other.actions).map_err(|error| too_many(&error))?;
        self.commit();
        let ours = &mut self.knowledge;
        ours.goals.merge(&theirs.goals).map_err(|error| too_many(&error))?;
        self.actions.merge(&other.actions, |player| player).map_err(|error| too_many(&error))?;
        if theirs.clock > ours.clock {
            ours.adopt_learners(theirs);
        }
        let (pace, metric) = (ours.pace.speed(), ours.place_metric());
        ours.habits.merge(&theirs.habits, &keys::motion_metric(pace), |key, &view, &habit| Some((key, view, habit)))?;
        for level in theirs.levels.all().filter(|level| !level.cases.is_empty()) {
            let twin = ours.levels.twin_of(level, &config);
            twin.landmarks.merge(&level.landmarks, &ours.goals, &theirs.goals, pace)?;
            twin.name = twin.name.take().or_else(|| level.name.clone());
            twin.merge(level, &metric, pace)?;
        }
        ours.levels.keep_at_most(config.levels);
        self.roster.tracks.values_mut().for_each(Track::drop_lessons);
        ours.clock = ours.clock.max(theirs.clock);
        self.names.extend(other.names.clone());
        Ok(())
    }

    /// How much the tracker holds.
    pub fn stats(&self) -> Stats {
        let (places, habits) = (&self.knowledge.levels.current.cases, &self.knowledge.habits);
        Stats {
            players: self.roster.tracks.len(),
            place_cases: places.len(),
            motion_cases: habits.len(),
            evictions: places.counts().evicted.saturating_add(habits.counts().evicted),
            goals: self.knowledge.goals.tags().len(),
            goal_sites: self.knowledge.levels.current.landmarks.sites(),
            levels: self.knowledge.levels.all().filter(|level| !level.cases.is_empty()).count(),
        }
    }
}
