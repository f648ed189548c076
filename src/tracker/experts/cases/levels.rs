//! The levels that a tracker remembers, and finding out which one is being played.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::level::Level;
use crate::tracker::TrackerConfig;
use crate::{SettingError, memory};

/// Moving steps watched before the level is decided.
const STEPS_TO_RECOGNISE: u32 = 120;
/// Play is on a known level when at least this share of it is on that level's ground.
const SAME_LEVEL: f32 = 0.6;
/// A share this far to either side of that decides it in a third of the steps. More decides it in a sixth.
const CLEAR_MARGIN: f32 = 0.35;

#[derive(Clone, Debug)]
pub(crate) struct Levels {
    pub current: Level,
    /// The most recently played is last.
    pub others: Vec<Level>,
    pub search: Option<Search>,
}

/// The first steps on a level that has no name, or a new one. No place is learned until it is known where they belong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    steps: u32,
    /// Steps on known ground: for each of the other levels, and then the current one.
    familiar: Vec<u32>,
}

impl Search {
    fn among(others: &[Level]) -> Self {
        Self { steps: 0, familiar: vec![0; others.len() + 1] }
    }
}

/// What a search for the level has found.
#[derive(Clone, Copy)]
pub(crate) struct Recognised {
    pub has_changed: bool,
    pub is_new: bool,
}

impl Levels {
    pub fn new(config: &TrackerConfig) -> Result<Self, SettingError> {
        Ok(Self { current: Level::new(config)?, others: Vec::new(), search: None })
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Level> {
        self.others.iter().chain([&self.current])
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Level> {
        self.others.iter_mut().chain([&mut self.current])
    }

    pub fn is_settled(&self) -> bool {
        self.search.is_none()
    }

    /// Makes the level called `name` current. A new name may turn out to belong to a level that has none.
    pub fn change(&mut self, name: &str, config: &TrackerConfig) {
        let known = self.all().position(|level| level.name.as_deref() == Some(name));
        let level = known.unwrap_or_else(|| self.blank(config));
        self.enter(level);
        self.current.name = Some(name.to_owned());
        let is_any_unnamed = self.others.iter().any(|level| level.name.is_none() && !level.cases.is_empty());
        // Even with no level to find, play is watched first, since it may be of another game and unit.
        let is_watched = self.current.cases.is_empty() && self.is_anything_known();
        if !(is_watched && is_any_unnamed) {
            self.keep_at_most(config.levels);
        }
        self.search = is_watched.then(|| Search::among(&self.others));
    }

    /// Starts watching for which level this is.
    pub fn begin_search(&mut self) {
        self.search = self.is_anything_known().then(|| Search::among(&self.others));
    }

    fn is_anything_known(&self) -> bool {
        self.all().any(|level| !level.cases.is_empty())
    }

    /// Counts a moving step towards the search, and says what it found if that has ended it. A new level allocates.
    pub fn step(&mut self, position: DVec3, pace: f32, config: &TrackerConfig) -> Option<Recognised> {
        let search = self.search.as_mut()?;
        let is_named = self.current.name.is_some() && self.current.cases.is_empty();
        search.steps = search.steps.saturating_add(1);
        for (familiar, level) in search.familiar.iter_mut().zip(self.others.iter().chain([&self.current])) {
            let is_known = level.ground.visits(level.local(position), pace) > 0 && !(is_named && level.name.is_some());
            *familiar = familiar.saturating_add(is_known.into());
        }
        let best = search.familiar.iter().enumerate().max_by_key(|&(_, familiar)| familiar);
        let share = best.map_or(0.0, |(_, &familiar)| familiar as f32 / search.steps as f32);
        let margin = CLEAR_MARGIN * 1.5 * (1.0 - search.steps as f32 / STEPS_TO_RECOGNISE as f32);
        if search.steps < STEPS_TO_RECOGNISE / 6 || (share - SAME_LEVEL).abs() < margin {
            return None;
        }
        let known = best.filter(|_| share >= SAME_LEVEL).map(|(level, _)| level);
        let name = self.current.name.take_if(|_| is_named);
        let level = known.unwrap_or_else(|| if is_named { self.others.len() } else { self.blank(config) });
        let has_changed = self.enter(level);
        (self.search, self.current.name) = (None, name.or(self.current.name.take()));
        self.keep_at_most(config.levels);
        Some(Recognised { has_changed, is_new: known.is_none() })
    }

    /// The level that has `other`'s name, or else its ground, or else a blank one.
    pub fn twin_of(&mut self, other: &Level, config: &TrackerConfig) -> &mut Level {
        let likeness = |level: &Level| match (&level.name, &other.name) {
            (Some(name), Some(other)) => f32::from(name == other),
            _ => level.overlap(other).max(other.overlap(level)),
        };
        let best = self.all().map(likeness).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let level = match best {
            Some((level, likeness)) if likeness >= SAME_LEVEL => level,
            _ => self.blank(config),
        };
        self.search = None;
        self.others.get_mut(level).unwrap_or(&mut self.current)
    }

    /// Forgets the levels played longest ago.
    pub fn keep_at_most(&mut self, levels: usize) {
        self.others.retain(|level| !level.is_blank());
        self.others.drain(..(self.others.len() + 1).saturating_sub(levels));
    }

    /// The number of a level that holds nothing, which is made if there is none.
    fn blank(&mut self, config: &TrackerConfig) -> usize {
        if let Some(level) = self.all().position(Level::is_blank) {
            return level;
        }
        // When the system has no memory for another level, the one played longest ago makes way.
        while !memory::is_available(config.level_bytes(), config.bytes(self.others.len() + 1)) {
            if self.others.is_empty() {
                self.current.cases.retain(|_, _| false);
                self.current.ground.clear();
                (self.current.name, self.current.origin) = (None, None);
                return 0;
            }
            self.others.remove(0);
        }
        self.others.push(Level::new(config).expect("the settings were checked"));
        self.others.len() - 1
    }

    fn enter(&mut self, level: usize) -> bool {
        let Some(entered) = self.others.get_mut(level) else { return false };
        std::mem::swap(entered, &mut self.current);
        self.others[level..].rotate_left(1);
        true
    }
}
