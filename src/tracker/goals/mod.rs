//! Which goal each player will reach next. Every event tag but `spawn`, `death` and `teleport` names one.
//!
//! [`Goals`] holds on any level, [`Landmarks`] belongs to one level, and [`Intent`] to one player.
//!
//! A few times a second, `think` finds a player's `candidates` and describes each by its `features`. Reading them adds
//! each site's present `bearing`, and `doubt` calibrates the result. When a goal is reached, `learn` settles the
//! `lesson`s that waited for it.

mod approaches;
mod bearing;
mod candidates;
mod doubt;
mod features;
mod habit;
mod intent;
mod landmarks;
mod learn;
mod lesson;
mod literals;
mod recent;
mod sites;
mod think;
mod v1;

use serde::{Deserialize, Serialize};

use self::doubt::Doubt;
use self::features::Chooser;
use self::habit::Habit;
pub(super) use self::intent::Intent;
pub(super) use self::landmarks::Landmarks;
use self::recent::Recent;
use self::sites::Site;
use super::Sighting;
use crate::format::changed;
use crate::{Label, LabelError, Labels};

/// What has been learned about each tag, and about how players choose among goals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Goals {
    tags: Labels,
    /// One for each tag.
    habits: Vec<Habit>,
    /// The latest tags of any player, for when nothing is known to follow a player's own.
    latest: Recent<u16, 16>,
    #[serde(deserialize_with = "changed::<2, v1::Chooser, _, _>")]
    chooser: Chooser,
    lessons: u32,
    doubt: Doubt,
}

impl Goals {
    pub fn new() -> Self {
        Self {
            tags: Labels::default(),
            habits: Vec::new(),
            chooser: features::CHOOSER,
            lessons: 0,
            doubt: doubt::DOUBT,
            latest: Recent::default(),
        }
    }

    /// Refuses sightings whose tags cannot all be labelled.
    pub fn check(&self, sightings: &[Sighting]) -> Result<(), LabelError> {
        self.tags
            .has_room_for(sightings.iter().filter(|sighting| !sighting.events.is_empty()).flat_map(Sighting::goals))
    }

    pub fn tags(&self) -> &Labels {
        &self.tags
    }

    /// Adds what `other` knows. Call it before merging any [`Landmarks`]. An error changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabelError> {
        self.tags.has_room_for(other.tags.iter().map(|(_, name)| name))?;
        let labels: Vec<Label> = other.tags.iter().filter_map(|(_, name)| self.label(name)).collect();
        for (label, habit) in labels.iter().zip(&other.habits) {
            self.habits[label.index()].merge(habit, |theirs| labels.get(theirs.index()).copied());
        }
        self.latest.merge(&other.latest, |theirs| Some(labels.get(usize::from(theirs))?.0));
        self.chooser.merge(&other.chooser);
        self.doubt.merge(&other.doubt);
        Ok(())
    }

    fn habit(&self, tag: Label) -> &Habit {
        self.habits.get(tag.index()).unwrap_or(&Habit::UNKNOWN)
    }

    /// Whether a site's goal would still be missing if a player set out for it `now`.
    fn is_empty(&self, site: &Site, now: f64) -> bool {
        self.habit(site.tag).overdue(site.since_taken(now)) < 0.0
    }

    fn label(&mut self, tag: &str) -> Option<Label> {
        let label = self.tags.intern(tag).ok()?;
        self.habits.resize(self.tags.len(), Habit::UNKNOWN);
        Some(label)
    }
}
