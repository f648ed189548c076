//! The saved form of goals. Changing [`SavedTags`] or [`SavedLevelGoals`] needs a migration.
//!
//! A tag is known by its place in [`SavedTags`], and a site by its place in its level. Short lists are newest first.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::approaches::{self, Arrival};
use super::features::{self, CalibratorFeatures};
use super::goal_model::GoalModel;
use super::level_goals::{Grid, LevelGoals};
use super::pool_step::{CASES_PER_BEHAVIOUR, PoolStep};
use super::site::Site;
use super::tag_stats::TagStats;
use crate::Label;
use crate::behaviour::{BehaviourCase, ConditionalLogit, LoadedCase};
use crate::cases::{Stored, StoredCase, check_time};

/// What has been observed of goals on any level.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTags {
    pub(super) tags: Vec<SavedTag>,
    pub(super) latest: Vec<u16>,
    pub(super) seen: u64,
}

/// A name, and the fields of [`TagStats`] that were observed.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedTag {
    pub name: String,
    pub first_seen: u64,
    pub last_seen: u64,
    pub returns: Vec<bool>,
    pub intervals: Vec<f32>,
    pub health: Vec<f32>,
    pub weapons: Vec<u16>,
    pub repeats: Vec<bool>,
    pub successors: Vec<u16>,
    pub heals: Vec<bool>,
    pub early: Vec<bool>,
}

impl SavedTags {
    pub fn of(GoalModel { tags, .. }: &GoalModel) -> Self {
        let tag = |((_, name), stats): ((_, &str), &TagStats)| SavedTag {
            name: name.to_owned(),
            first_seen: stats.first_seen,
            last_seen: stats.last_seen,
            returns: stats.returns.into(),
            intervals: stats.intervals.into(),
            health: stats.health.into(),
            weapons: stats.weapons.into(),
            repeats: stats.repeats.into(),
            successors: stats.successors.into(),
            heals: stats.heals.into(),
            early: stats.early.into(),
        };
        let saved = tags.names.iter().zip(&tags.stats).map(tag).collect();
        Self { tags: saved, latest: tags.latest.into(), seen: tags.seen }
    }

    /// Without `learners`, they start from the fitted weights.
    pub fn restore(self, learners: Option<SavedGoalLearners>) -> Result<GoalModel, String> {
        let mut model = GoalModel::new();
        (model.tags.latest, model.tags.seen) = (self.latest.into(), self.seen);
        for tag in self.tags {
            let label = model.tags.names.intern(&tag.name).map_err(|error| error.to_string())?;
            let are_times = tag.intervals.iter().all(|&seconds| seconds > 0.0);
            if label.index() != model.tags.stats.len() || !are_times || tag.first_seen > self.seen {
                return Err(format!("the goal {:?} is listed twice, or is out of range", tag.name));
            }
            let mut stats = TagStats {
                first_seen: tag.first_seen,
                last_seen: tag.last_seen,
                returns: tag.returns.into(),
                intervals: tag.intervals.into(),
                health: tag.health.into(),
                weapons: tag.weapons.into(),
                repeats: tag.repeats.into(),
                successors: tag.successors.into(),
                heals: tag.heals.into(),
                early: tag.early.into(),
                ..TagStats::UNKNOWN
            };
            stats.estimate_respawn();
            model.tags.stats.push(stats);
        }
        if let Some(learners) = learners {
            restore_weights(&mut model.ranker, &features::names(), learners.ranker)?;
            restore_weights(&mut model.calibrator.0, CalibratorFeatures::NAMES, learners.calibrator)?;
            model.samples = learners.samples;
        }
        Ok(model)
    }
}

/// The weights that were learned online. A feature that has gone is ignored, and a new one has its fitted weight.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGoalLearners {
    ranker: Vec<SavedWeight>,
    calibrator: Vec<SavedWeight>,
    samples: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedWeight {
    feature: String,
    weight: f32,
    squared_gradients: f32,
}

impl SavedGoalLearners {
    pub fn of(model: &GoalModel) -> Self {
        Self {
            ranker: save_weights(&model.ranker, &features::names()),
            calibrator: save_weights(&model.calibrator.0, CalibratorFeatures::NAMES),
            samples: model.samples,
        }
    }
}

fn save_weights<const F: usize>(logit: &ConditionalLogit<F>, names: &[&str]) -> Vec<SavedWeight> {
    let named = names.iter().map(|&name| name.to_owned()).zip(logit.parameters());
    named.map(|(feature, (weight, squared_gradients))| SavedWeight { feature, weight, squared_gradients }).collect()
}

fn restore_weights<const F: usize>(
    logit: &mut ConditionalLogit<F>,
    names: &[&str],
    saved: Vec<SavedWeight>,
) -> Result<(), String> {
    for SavedWeight { feature, weight, squared_gradients } in saved {
        if let Some(at) = names.iter().position(|&name| name == feature) {
            let set = logit.set_parameter(at, weight, squared_gradients);
            set.ok_or_else(|| format!("the weight of the goal feature `{feature}` is out of range"))?;
        }
    }
    Ok(())
}

/// What has been observed of goals on one level. Positions are from its origin, in the game's unit, with z up.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLevelGoals {
    /// The origin, and the speed that sizes the behaviour cases' cells.
    pub(super) grid: Option<(DVec3, f64)>,
    pub(super) tags_seen: u64,
    pub(super) sites: Vec<SavedSite>,
    pub(super) approaches: Stored<SavedApproach>,
    pub(super) behaviours: Vec<StoredCase<SavedBehaviour>>,
    /// The newest behaviour case's serial number and time.
    pub(super) newest_behaviour: (u32, f64),
}

/// The fields of a [`Site`].
#[derive(Serialize, Deserialize)]
pub(super) struct SavedSite {
    pub tag: u16,
    pub position: Vec3,
    pub visits: f32,
    pub taken: Option<f64>,
    pub passed: Option<f64>,
    pub stops: Vec<bool>,
    pub visitors: Vec<u64>,
    pub successors: Vec<u8>,
}

/// A player's state, and the goal that they reached `seconds` later.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedApproach {
    pub player: u64,
    pub position: Vec3,
    /// Along the ground.
    pub velocity: [f32; 2],
    pub facing: Vec3,
    pub tag: u16,
    pub site: u8,
    pub seconds: f32,
}

impl SavedApproach {
    pub fn new([x, y, z, vx, vy, facing @ ..]: [f32; 8], player: u64, (tag, site, seconds): (u16, u8, f32)) -> Self {
        Self { player, position: Vec3::new(x, y, z), velocity: [vx, vy], facing: facing.into(), tag, site, seconds }
    }
}

/// The steps that led a player to `tag`.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedBehaviour {
    pub player: u64,
    pub tag: u16,
    /// Its place among the tag's cases, and the number by which a player's pool knows it.
    pub slot: u8,
    pub serial: u32,
    /// Oldest first: the hash of a cell, the octants of heading and facing, whether hurt, the hash of the weapon, and
    /// one more than the last goal's tag.
    pub steps: Vec<[u16; 6]>,
}

impl SavedLevelGoals {
    pub fn of(level: &LevelGoals) -> Self {
        let site = |&Site { tag, position, visits, taken, passed, stops, visitors, successors }| {
            let (stops, visitors, successors) = (stops.into(), visitors.into(), successors.into());
            SavedSite { tag: tag.0, position, visits, taken, passed, stops, visitors, successors }
        };
        let behaviour = |(at, case): (usize, &Option<BehaviourCase<()>>)| {
            let case = case.as_ref()?;
            let usage = case.usage;
            let (tag, slot) = ((at / CASES_PER_BEHAVIOUR) as u16, (at % CASES_PER_BEHAVIOUR) as u8);
            let steps = case.steps().iter().map(|(view, ())| PoolStep::of_view(view).0).collect();
            let case = SavedBehaviour { player: case.player(), tag, slot, serial: case.serial, steps };
            Some(StoredCase { usage, case })
        };
        Self {
            grid: level.grid.map(|grid| (grid.origin, grid.pace)),
            tags_seen: level.tags_seen,
            sites: level.sites.all().iter().map(site).collect(),
            approaches: level.approaches.stored(|&key, &player, &Arrival { tag, site, seconds }| {
                SavedApproach::new(key, player, (tag.0, site, seconds))
            }),
            behaviours: level.behaviours.slots.iter().enumerate().filter_map(behaviour).collect(),
            newest_behaviour: (level.behaviours.serial, level.behaviours.clock),
        }
    }

    /// `cases` is the level's capacity.
    pub fn restore(self, model: &GoalModel, cases: usize) -> Result<LevelGoals, String> {
        let site = |SavedSite { tag, position, visits, taken, passed, stops, visitors, successors }| {
            let (stops, visitors, successors) = (stops.into(), visitors.into(), successors.into());
            Site { tag: Label(tag), position, visits, taken, passed, stops, visitors, successors }
        };
        let mut level = LevelGoals {
            grid: self.grid.map(|(origin, pace)| Grid { origin, pace }),
            tags_seen: self.tags_seen,
            sites: self.sites.into_iter().map(site).collect::<Vec<_>>().try_into()?,
            ..LevelGoals::new(cases)
        };
        // Version 2 kept the most approaches whatever the capacity.
        level.capacity = self.approaches.slots().clamp(level.capacity, approaches::CAPACITY[1]);
        level.make_room(model);
        if let Some(grid) = level.grid {
            if !(grid.origin.is_finite() && grid.pace >= 0.0) {
                return Err("the origin or scale of a level's goals is out of range".into());
            }
            level.approaches.set_metric(&approaches::metric(grid.pace as f32));
        }
        level.approaches.restore(self.approaches, |case| {
            let SavedApproach { player, position, velocity: [x, y], facing, tag, site, seconds } = case;
            (
                approaches::key(position, Vec3::new(x, y, 0.0), facing),
                player,
                Arrival { tag: Label(tag), site, seconds },
            )
        })?;
        (level.behaviours.serial, level.behaviours.clock) = self.newest_behaviour;
        check_time(level.behaviours.clock).map_err(|error| error.to_string())?;
        for StoredCase { usage, case } in self.behaviours {
            let SavedBehaviour { player, tag, slot, serial, steps } = case;
            let steps = steps.into_iter().map(|step| (PoolStep(step).view(), ())).collect();
            let case = LoadedCase { steps, usage, serial, player };
            let slot = usize::from(tag) * CASES_PER_BEHAVIOUR + usize::from(slot);
            level.behaviours.restore(slot, case).map_err(|error| error.to_string())?;
        }
        Ok(level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_follow_their_features_names() {
        let saved = save_weights(&ConditionalLogit::new([1.0, 2.0, 3.0]), &["near", "gone", "ready"]);
        let mut logit = ConditionalLogit::new([-1.0; 3]);
        restore_weights(&mut logit, &["ready", "new", "near"], saved).unwrap();
        assert_eq!(logit.weights(), &[3.0, -1.0, 1.0]);

        let saved = save_weights(&ConditionalLogit::new([f32::NAN]), &["near"]);
        assert!(restore_weights(&mut logit, &["near"], saved).unwrap_err().contains("`near`"));
    }
}
