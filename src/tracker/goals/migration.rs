//! From format version 2 to the saved form. The learners start again from the fitted weights.

use super::saved::{SavedApproach, SavedBehaviour, SavedLevelGoals, SavedSite, SavedTag, SavedTags};
use crate::cases::{Stored, StoredCase};
use crate::v2;
use crate::v2::goals::{Behaviour, Goals, Landmarks, Site, Tag};

impl From<Goals> for SavedTags {
    fn from(old: Goals) -> Self {
        let tag = |(name, tag): (String, Tag)| SavedTag {
            name,
            first_seen: 0,
            last_seen: 0,
            returns: tag.returns.into(),
            intervals: tag.intervals.into(),
            health: tag.health.into(),
            weapons: tag.weapons.into(),
            repeats: tag.repeats.into(),
            successors: tag.successors.into(),
            heals: tag.heals.into(),
            early: tag.early.into(),
        };
        Self { tags: old.names.into_iter().zip(old.tags).map(tag).collect(), latest: old.latest.into(), seen: 0 }
    }
}

impl From<Landmarks> for SavedLevelGoals {
    fn from(old: Landmarks) -> Self {
        let site = |Site { tag, position, visits, stops, visitors, successors, .. }| {
            let (stops, visitors, successors) = (stops.into(), visitors.into(), successors.into());
            SavedSite { tag, position, visits, taken: None, passed: None, stops, visitors, successors }
        };
        let approaches = old.approaches.cases.into_iter().filter_map(|case| {
            let v2::Case { usage, key, pairs, .. } = case;
            let &(player, arrival) = pairs.first()?;
            Some(StoredCase { usage, case: SavedApproach::new(key, player, arrival) })
        });
        let step = |view: Vec<(u16, u16, f32)>| {
            std::array::from_fn(|at| view.iter().find(|each| usize::from(each.0) == at).map_or(0, |each| each.1))
        };
        let behaviour = |Behaviour { slot, steps, usage, serial, player }| {
            let steps = Vec::into_iter(steps).map(step).collect();
            let case = SavedBehaviour { player, tag: slot / 6, slot: (slot % 6) as u8, serial, steps };
            StoredCase { usage, case }
        };
        Self {
            grid: old.grid,
            tags_seen: 0,
            sites: old.sites.into_iter().map(site).collect(),
            approaches: Stored { clock: old.approaches.clock, cases: approaches.collect(), layout: None },
            behaviours: old.behaviours.into_iter().map(behaviour).collect(),
            newest_behaviour: old.newest_behaviour,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use serde::de::DeserializeOwned;

    use super::*;
    use crate::tracker::goals::{GoalModel, LevelGoals};
    use crate::{Label, Tracker};

    /// The part of a released model that lies exactly at `bytes`.
    fn part<T: DeserializeOwned>(bytes: Range<usize>) -> T {
        let model = include_bytes!("../../../tests/fixtures/v2/tracker.model");
        let (part, rest) = postcard::take_from_bytes(&model[bytes]).unwrap();
        assert!(rest.is_empty());
        part
    }

    const LEVEL: Range<usize> = 265_694..271_814;

    fn restored() -> (GoalModel, LevelGoals) {
        let model = SavedTags::from(part::<Goals>(475_655..477_283)).restore(None).unwrap();
        let level = SavedLevelGoals::from(part::<Landmarks>(LEVEL)).restore(&model, 16).unwrap();
        (model, level)
    }

    #[test]
    fn every_tag_site_and_case_of_version_2_is_kept() {
        let (model, level) = restored();
        assert_eq!((model.tags().len(), model.tags().name(Label(4))), (5, "pickup:mega_health"));
        assert!(model.tags.stats.iter().all(|stats| !stats.returns.values().is_empty()));
        assert_eq!((level.sites(), level.approaches.len()), (5, 48));
        assert!(level.sites.all().iter().all(|site| level.is_current(site.tag, &model.tags)));

        let old = part::<Landmarks>(LEVEL);
        let keys = level.approaches.ids().filter_map(|id| level.approaches.state(id));
        assert!(keys.eq(old.approaches.cases.iter().map(|case| case.key)));
        assert_eq!(old.behaviours.len(), 7);
        for case in old.behaviours {
            let steps = level.behaviours.slots[usize::from(case.slot)].as_ref().unwrap().steps();
            let plain = |(literal, weight): (crate::cases::Literal, f32)| (literal.predicate, literal.value, weight);
            assert!(steps.iter().map(|(view, ())| view.iter().map(plain).collect::<Vec<_>>()).eq(case.steps));
        }
    }

    #[test]
    fn a_player_of_version_2_is_skipped_exactly() {
        part::<v2::goals::Intent>(616_458..633_231);
        part::<v2::goals::Intent>(664_565..681_510);
    }

    #[test]
    fn a_level_keeps_nothing_of_a_forgotten_player() {
        let (_, mut level) = restored();
        for player in ["p1", "p2"].map(Tracker::player_number) {
            let id = postcard::to_stdvec(&player).unwrap();
            let is_mentioned = |level: &_| {
                postcard::to_stdvec(&SavedLevelGoals::of(level)).unwrap().windows(id.len()).any(|bytes| bytes == id)
            };
            assert!(is_mentioned(&level));
            level.forget(player);
            assert!(!is_mentioned(&level));
        }
    }
}
