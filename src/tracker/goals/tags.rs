//! The tags that have been goals.

use super::recent::Recent;
use super::site::Site;
use super::tag_stats::TagStats;
use crate::{Label, LabelError, Labels};

/// Each tag's name and statistics. When there are too many, the one unused longest gives up its number.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags {
    pub names: Labels,
    /// One for each name.
    pub stats: Vec<TagStats>,
    /// The latest tags of any player, for when nothing is known to follow a player's own.
    pub latest: Recent<u16, 16>,
    /// How many goals there have been.
    pub seen: u64,
}

impl Tags {
    pub fn get(&self, tag: Label) -> &TagStats {
        self.stats.get(tag.index()).unwrap_or(&TagStats::UNKNOWN)
    }

    /// Whether a site's goal would still be missing if a player set out for it `now`.
    pub fn is_empty_site(&self, site: &Site, now: f64) -> bool {
        self.get(site.tag).overdue(site.since_taken(now)) < 0.0
    }

    /// Whether `tag` has had its number only since there had been `seen` goals.
    pub fn is_newer(&self, tag: Label, seen: u64) -> bool {
        self.get(tag).first_seen > seen
    }

    /// Counts a goal, and gives its tag's number. Only a name that is too long has none.
    pub fn count(&mut self, name: &str) -> Option<Label> {
        self.seen = self.seen.saturating_add(1);
        let tag = match self.names.intern(name) {
            Err(LabelError::TooMany) => self.replace_oldest(name)?,
            tag => tag.ok()?,
        };
        self.stats.resize(self.names.len(), TagStats { first_seen: self.seen, ..TagStats::UNKNOWN });
        self.stats[tag.index()].last_seen = self.seen;
        Some(tag)
    }

    /// Adds what `other` knows. An error changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabelError> {
        self.names.has_room_for(other.names.iter().map(|(_, name)| name))?;
        let labels: Vec<Label> = other.names.iter().filter_map(|(_, name)| self.count(name)).collect();
        for (label, stats) in labels.iter().zip(&other.stats) {
            self.stats[label.index()].merge(stats, |theirs| labels.get(theirs.index()).copied());
        }
        self.latest.merge(&other.latest, |theirs| Some(labels.get(usize::from(theirs))?.0));
        Ok(())
    }

    /// Levels drop what they know of the old tag when they are next used.
    fn replace_oldest(&mut self, name: &str) -> Option<Label> {
        let (oldest, _) = self.names.iter().min_by_key(|&(tag, _)| self.get(tag).last_seen)?;
        let mut names = Labels::default();
        for (tag, known) in self.names.iter() {
            names.intern(if tag == oldest { name } else { known }).ok()?;
        }
        self.names = names;
        self.stats[oldest.index()] = TagStats { first_seen: self.seen, ..TagStats::UNKNOWN };
        let lists = self.stats.iter_mut().map(|stats| &mut stats.successors).chain([&mut self.latest]);
        lists.for_each(|tags| tags.retain(|tag| tag != oldest.0));
        Some(oldest)
    }
}
