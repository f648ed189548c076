//! Which goal each player will reach next. Every event tag but `spawn`, `death` and `teleport` names one.
//!
//! [`GoalModel`] holds on any level, [`LevelGoals`] belongs to one level, and [`GoalTrack`] to one player.
//!
//! A few times a second, a track finds its `candidates` and scores each by its `features`. Reading them adds each
//! site's present `geometry`, and calibrates the result. When a goal is reached, it labels the samples that waited.

mod approaches;
mod candidates;
#[cfg(feature = "fit")]
mod examples;
mod features;
mod geometry;
mod goal_calibrator;
mod goal_model;
mod goal_track;
mod level_goals;
mod migration;
mod pending_sample;
mod player_state;
mod pool_step;
mod recent;
pub(crate) mod saved;
mod site;
mod sites;
mod tag_stats;
mod tags;
mod weights;

pub(super) use goal_model::GoalModel;
pub(super) use goal_track::GoalTrack;
pub(super) use level_goals::LevelGoals;
