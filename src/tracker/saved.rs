//! Checks on a loaded tracker, and its description. Queues, matrices and libraries check their own sizes.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::knowledge::Knowledge;
use super::path::Knots;
use super::roster::Roster;
use crate::cases::Policy;

pub(super) fn checked_knowledge<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Knowledge, D::Error> {
    let mut knowledge = Knowledge::deserialize(deserializer)?;
    knowledge.config.check().and_then(|()| knowledge.config.maintenance.check()).map_err(D::Error::custom)?;
    knowledge.knots = Knots::new(knowledge.config.horizon);
    Ok(knowledge)
}

pub(super) fn checked_roster<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Roster, D::Error> {
    let mut roster = Roster::deserialize(deserializer)?;
    if roster.presences.len() != roster.tracks.len() {
        return Err(D::Error::custom("the players do not match their tracks"));
    }
    roster.reserve();
    Ok(roster)
}

#[cfg(feature = "save")]
impl crate::model::Model for super::Tracker {
    const KIND: &'static str = "tracker";

    fn describe(&self) -> Vec<(String, String)> {
        let (config, knowledge) = (self.config(), &self.knowledge);
        let mut names: Vec<_> = self.names.values().map(String::as_str).collect();
        names.sort_unstable();
        let mut lines = vec![
            ("horizon".to_owned(), format!("{} s", config.horizon)),
            ("up axis".to_owned(), format!("{:?}", config.up)),
            ("play learned from".to_owned(), format!("{:.0} s", knowledge.clock)),
            ("usual speed".to_owned(), format!("{} units/s", knowledge.pace.speed())),
            ("action cases".to_owned(), self.actions.len().to_string()),
            ("goals".to_owned(), knowledge.goals.tags().iter().map(|(_, tag)| tag).collect::<Vec<_>>().join(", ")),
            ("named players".to_owned(), names.join(", ")),
            (
                "motion cases".to_owned(),
                format!("{} of {}", knowledge.habits.len(), knowledge.habits.config().capacity),
            ),
        ];
        lines.extend(knowledge.levels.all().rev().filter(|level| !level.cases.is_empty()).map(|level| {
            let name = level.name.as_deref().unwrap_or("(unnamed)");
            let (cases, sites) = (level.cases.len(), level.landmarks.sites());
            (format!("level {name}"), format!("{cases} of {} place cases, {sites} goal sites", config.capacity))
        }));
        lines
    }
}
