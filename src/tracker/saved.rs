//! A tracker's saved form. `docs/formats.md` lists the sections.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use super::experts::cases::{ACTION_AGE, Case, Identity, Outcome, State};
use super::experts::cases::{Cases, Ground, Kind, Level, Search};
use super::experts::{CaseSignals, Learners, PriorInputs, RegressionInputs};
pub(crate) use super::frame::Camera;
use super::goals::saved::{SavedGoalLearners, SavedLevelGoals, SavedTags};
use super::intake::{CameraDetector, Speeds};
use super::mixture::{ExpertOutputs, Mixture};
pub(crate) use super::path::{Knots, Path};
use super::player::Player;
use super::roster::Roster;
use super::world::World;
use super::{Tracker, TrackerConfig, names};
use crate::actions::ActionPredictor;
use crate::cases::Stored;
use crate::memory::{self, MEMORY_LIMIT};
use crate::navmesh::Navmesh;
use crate::sections::{Saved, Sections};

/// Each section's name and version. A change to one of the first five needs a migration.
pub(crate) const SETTINGS: (&str, u16) = ("settings", 1);
pub(crate) const MOTION: (&str, u16) = ("motion", 1);
pub(crate) const LEVELS: (&str, u16) = ("levels", 1);
pub(crate) const GOALS: (&str, u16) = ("goals", 1);
pub(crate) const ACTIONS: (&str, u16) = ("actions", 1);
/// Present if behaviours were declared. A change to it needs a migration too.
const BEHAVIOURS: (&str, u16) = ("behaviours", 1);
/// A change to these needs only a higher version, and they are then learned again.
pub(crate) const GOAL_LEARNERS: (&str, u16) = ("goal learners", 1);
const LEARNERS: (&str, u16) = ("learners", 1);
/// A change to this needs only a higher version, and the match in progress then ends.
const SESSION: (&str, u16) = ("session", 1);

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSettings {
    pub config: TrackerConfig,
    pub names: BTreeMap<u64, String>,
    /// Seconds of play.
    pub clock: f64,
    /// The usual speed of the players who were watched most.
    pub pace: Option<f64>,
    pub is_frozen: bool,
}

pub(crate) type SavedCases = Stored<Case>;

/// The most recently played is saved last.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLevel {
    pub name: Option<String>,
    pub origin: Option<DVec3>,
    pub cases: SavedCases,
    pub goals: SavedLevelGoals,
}

/// After the tag of their features: the online learners, and each level's ground with the next case to put back on it.
type SavedLearners = (u64, Speeds, CameraDetector, Learners, Mixture, Vec<(Ground, u32)>);
/// After the count of players: the roster, the time, the checksum, the world, the navmesh, and any search for the level.
type Session = (usize, Roster, Option<f64>, u64, World, Option<(Navmesh, DVec3)>, Option<Search>);

/// The learners build on named features and on the prior's hidden layer, and mean nothing with others.
fn features_tag() -> u64 {
    let names = [PriorInputs::NAMES, RegressionInputs::NAMES, CaseSignals::NAMES, ExpertOutputs::NAMES];
    names.into_iter().map(names::hash).fold(super::experts::Prior::fingerprint(), names::mix)
}

impl Tracker {
    fn sections(&self) -> Result<Sections, String> {
        let (shared, mut sections) = (&self.shared, Sections::default());
        let stored = |cases: &Cases| cases.stored(|_, &case, ()| case);
        let level = |level: &Level| SavedLevel {
            name: level.name.clone(),
            origin: level.origin,
            cases: stored(&level.cases),
            goals: SavedLevelGoals::of(&level.goals),
        };
        let (config, names, pace) = (shared.config.clone(), self.names.clone(), shared.speeds.paces().first().copied());
        let settings = SavedSettings { config, names, clock: shared.clock, pace, is_frozen: self.is_frozen };
        let grounds: Vec<_> = shared.levels.all().map(|level| (&level.ground, level.redraw)).collect();
        let learners = (features_tag(), &shared.speeds, shared.camera, &shared.learners, &shared.mixture, grounds);
        let (roster, search) = (&self.roster, &shared.levels.search);
        let session = (roster.players.len(), roster, self.now, self.checksum, shared.world, &shared.navmesh, search);

        sections.put(SETTINGS.0, SETTINGS.1, &settings)?;
        sections.put(MOTION.0, MOTION.1, &stored(&shared.motion_cases))?;
        sections.put(LEVELS.0, LEVELS.1, &shared.levels.all().map(level).collect::<Vec<_>>())?;
        sections.put(GOALS.0, GOALS.1, &SavedTags::of(&shared.goals))?;
        sections.put(ACTIONS.0, ACTIONS.1, &self.actions)?;
        self.declared.0.iter().try_for_each(|declared| sections.put(BEHAVIOURS.0, BEHAVIOURS.1, declared))?;
        sections.put(GOAL_LEARNERS.0, GOAL_LEARNERS.1, &SavedGoalLearners::of(&shared.goals))?;
        sections.put(LEARNERS.0, LEARNERS.1, &learners)?;
        sections.put(SESSION.0, SESSION.1, &session)?;
        Ok(sections)
    }

    /// Builds a tracker that reserves at most about `limit` bytes.
    fn restore(saved: Saved<crate::v2::tracker::Tracker>, limit: usize) -> Result<Self, LoadError> {
        let sections = match saved {
            Saved::Sections(sections) => sections,
            Saved::Version2 { horizon, rest } => rest.into_sections(horizon)?,
        };
        let SavedSettings { config, names, clock, pace, is_frozen } = sections.require(SETTINGS.0, SETTINGS.1)?;
        let levels: Vec<SavedLevel> = sections.require(LEVELS.0, LEVELS.1)?;
        config.check().map_err(|error| error.to_string())?;
        let players = sections.first::<usize>(SESSION.0, SESSION.1).unwrap_or(0);
        let needed = config
            .bytes(levels.len())
            .saturating_add(players.saturating_mul(Player::bytes(&Knots::new(config.horizon))));
        memory::check(needed, limit).map_err(LoadError::TooLarge)?;
        if levels.is_empty() || !clock.is_finite() {
            return Err("it has no level, or no clock".to_owned().into());
        }

        let mut tracker = Self { names, is_frozen, ..Self::new(config).map_err(|error| error.to_string())? };
        tracker.shared.clock = clock;
        tracker.restore_actions(&sections)?;
        tracker.restore_memory(&sections, levels)?;
        let has_learners = sections.first(LEARNERS.0, LEARNERS.1) == Some(features_tag());
        if !(has_learners && tracker.restore_learners(&sections)?) {
            let pace = pace.filter(|pace| pace.is_normal());
            tracker.shared.speeds = pace.map_or_else(Speeds::default, Speeds::with_pace);
            tracker.shared.levels.all_mut().for_each(Level::rebuild_ground);
        }
        if !(has_learners && tracker.restore_session(&sections, players)?) {
            tracker.end_match();
        }
        Ok(tracker)
    }

    // These steps are not inlined, so that a small stack need hold only the largest.
    #[inline(never)]
    fn restore_actions(&mut self, sections: &Sections) -> Result<(), String> {
        self.actions = sections.require::<ActionPredictor>(ACTIONS.0, ACTIONS.1)?;
        self.declared.0 = sections.get(BEHAVIOURS.0, BEHAVIOURS.1)?;
        Ok(())
    }

    #[inline(never)]
    fn restore_memory(&mut self, sections: &Sections, levels: Vec<SavedLevel>) -> Result<(), String> {
        let (shared, tags) = (&mut self.shared, sections.require::<SavedTags>(GOALS.0, GOALS.1)?);
        shared.goals = tags.restore(sections.get(GOAL_LEARNERS.0, GOAL_LEARNERS.1)?)?;
        restore_cases(&mut shared.motion_cases, sections.require(MOTION.0, MOTION.1)?, Kind::Motion, &shared.knots)?;
        for (number, SavedLevel { name, origin, cases, goals }) in levels.into_iter().enumerate() {
            if number > 0 {
                let blank = Level::new(&shared.config).map_err(|error| error.to_string())?;
                shared.levels.others.push(std::mem::replace(&mut shared.levels.current, blank));
            }
            let level = &mut shared.levels.current;
            (level.name, level.origin, level.goals) = (
                name,
                origin.filter(|origin| origin.is_finite()),
                goals.restore(&shared.goals, shared.config.capacity)?,
            );
            restore_cases(&mut level.cases, cases, Kind::Place, &shared.knots)?;
        }
        Ok(())
    }

    /// Returns whether the section was there.
    #[inline(never)]
    fn restore_learners(&mut self, sections: &Sections) -> Result<bool, String> {
        let Some(learners) = sections.get::<SavedLearners>(LEARNERS.0, LEARNERS.1)? else { return Ok(false) };
        let shared = &mut *self.shared;
        let grounds;
        (_, shared.speeds, shared.camera, shared.learners, shared.mixture, grounds) = learners;
        shared.levels.all_mut().zip(grounds).for_each(|(level, ground)| (level.ground, level.redraw) = ground);
        Ok(true)
    }

    /// Returns whether the section was there.
    #[inline(never)]
    fn restore_session(&mut self, sections: &Sections, players: usize) -> Result<bool, String> {
        let Some(session) = sections.get::<Session>(SESSION.0, SESSION.1)? else { return Ok(false) };
        let shared = &mut *self.shared;
        (_, self.roster, self.now, self.checksum, shared.world, shared.navmesh, shared.levels.search) = session;
        if (self.roster.players.len(), self.roster.presences.len()) != (players, players) {
            return Err("the players do not match their tracks".into());
        }
        self.roster.reserve();
        Ok(true)
    }
}

fn restore_cases(cases: &mut Cases, saved: SavedCases, kind: Kind, knots: &Knots) -> Result<(), String> {
    if !saved.cases.iter().all(|case| case.case.is_sound()) {
        return Err("a case is out of range".into());
    }
    if let Some(newest) = saved.cases.last().map(|newest| &newest.case) {
        cases.set_metric(&kind.metric(knots, newest.pace, newest.camera));
    }
    cases.restore(saved, |case| (case.state().key(kind, knots), case, ()))
}

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    TooLarge(memory::TooLarge),
}

impl From<String> for LoadError {
    fn from(reason: String) -> Self {
        Self::Invalid(reason)
    }
}

impl Serialize for Tracker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sections().map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// Refuses a tracker that would reserve more than [`MEMORY_LIMIT`](crate::MEMORY_LIMIT).
impl<'de> Deserialize<'de> for Tracker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(Saved::deserialize(deserializer)?, MEMORY_LIMIT).map_err(D::Error::custom)
    }
}

#[cfg(feature = "save")]
impl crate::model::Model for Tracker {
    const KIND: &'static str = "tracker";

    fn decode(payload: &[u8], memory_limit: usize) -> Result<Self, crate::model::ModelError> {
        Self::restore(crate::model::decode(payload)?, memory_limit).map_err(|error| match error {
            LoadError::Invalid(reason) => crate::model::ModelError::Invalid(reason),
            LoadError::TooLarge(error) => error.into(),
        })
    }

    fn describe(&self) -> Vec<(String, String)> {
        let (config, shared) = (self.config(), &self.shared);
        let mut names: Vec<_> = self.names.values().map(String::as_str).collect();
        names.sort_unstable();
        let speeds: Vec<_> = shared.speeds.paces().into_iter().map(|pace| (pace as f32).to_string()).collect();
        let mut lines = vec![
            ("horizon".to_owned(), format!("{} s", config.horizon)),
            ("up axis".to_owned(), format!("{:?}", config.up)),
            ("play learned from".to_owned(), format!("{:.0} s", shared.clock)),
            (
                "usual speed".to_owned(),
                format!("{} units/s", if speeds.is_empty() { "0".into() } else { speeds.join(", ") }),
            ),
            ("action cases".to_owned(), self.actions.len().to_string()),
            ("goals".to_owned(), shared.goals.tags().iter().map(|(_, tag)| tag).collect::<Vec<_>>().join(", ")),
            ("named players".to_owned(), names.join(", ")),
            ("motion cases".to_owned(), format!("{} of {}", shared.motion_cases.len(), config.capacity / 4)),
        ];
        lines.extend(self.declared.0.iter().map(|declared| {
            ("declared behaviours".to_owned(), Vec::from_iter(declared.names().iter().map(|(_, name)| name)).join(", "))
        }));
        lines.extend(shared.levels.all().rev().filter(|level| !level.cases.is_empty()).map(|level| {
            let name = level.name.as_deref().unwrap_or("(unnamed)");
            let (cases, sites) = (level.cases.len(), level.goals.sites());
            (format!("level {name}"), format!("{cases} of {} place cases, {sites} goal sites", config.capacity))
        }));
        lines
    }
}
