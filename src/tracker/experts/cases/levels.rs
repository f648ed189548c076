//! The levels that a tracker remembers, and finding out which one is being played.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::level::Level;
use crate::SettingError;
use crate::tracker::TrackerConfig;

/// Moving steps watched before the level is decided.
const STEPS_TO_RECOGNISE: u32 = 120;
/// Play is on a known level when at least this share of it is on that level's ground.
const SAME_LEVEL: f32 = 0.6;
/// A share this far to either side of that decides it in a third of the steps.
const CLEAR_MARGIN: f32 = 0.35;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Levels {
    pub current: Level,
    /// The most recently played is last.
    others: Vec<Level>,
    search: Option<Search>,
}

/// The first steps of a match on an unnamed level. No place is learned until it is known where they belong.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Search {
    steps: u32,
    /// Steps on known ground: for each of the other levels, and then the current one.
    familiar: Vec<u32>,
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

    /// Makes the level called `name` current. An empty unnamed level takes a new name, rather than memory of its own.
    pub fn change(&mut self, name: &str, config: &TrackerConfig) {
        self.search = None;
        let known = self.all().position(|level| level.name.as_deref() == Some(name));
        let level = known.unwrap_or_else(|| self.blank(config));
        self.enter(level);
        self.current.name = Some(name.to_owned());
        self.keep_at_most(config.levels);
    }

    /// Starts watching for which level this is.
    pub fn begin_search(&mut self) {
        let is_anything_known = self.all().any(|level| !level.cases.is_empty());
        self.search = is_anything_known.then(|| Search { steps: 0, familiar: vec![0; self.others.len() + 1] });
    }

    /// Counts a moving step towards the search, and says whether the level has changed. A new one allocates.
    pub fn step(&mut self, position: DVec3, config: &TrackerConfig) -> bool {
        let Some(search) = &mut self.search else { return false };
        search.steps = search.steps.saturating_add(1);
        for (familiar, level) in search.familiar.iter_mut().zip(self.others.iter().chain([&self.current])) {
            *familiar = familiar.saturating_add(u32::from(level.ground.visits(level.local(position)) > 0));
        }
        let best = search.familiar.iter().enumerate().max_by_key(|&(_, familiar)| familiar);
        let share = best.map_or(0.0, |(_, &familiar)| familiar as f32 / search.steps as f32);
        let is_clear = search.steps >= STEPS_TO_RECOGNISE / 3 && (share - SAME_LEVEL).abs() > CLEAR_MARGIN;
        if search.steps < STEPS_TO_RECOGNISE && !is_clear {
            return false;
        }
        let known = best.filter(|_| share >= SAME_LEVEL);
        let level = known.map(|(level, _)| level).unwrap_or_else(|| self.blank(config));
        self.search = None;
        let has_changed = self.enter(level);
        self.keep_at_most(config.levels);
        has_changed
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
        self.others.retain(|level| !is_blank(level));
        self.others.drain(..(self.others.len() + 1).saturating_sub(levels));
    }

    /// The number of a level that holds nothing, which is made if there is none.
    fn blank(&mut self, config: &TrackerConfig) -> usize {
        if let Some(level) = self.all().position(is_blank) {
            return level;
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

fn is_blank(level: &Level) -> bool {
    level.name.is_none() && level.cases.is_empty()
}
