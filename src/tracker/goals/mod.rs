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
pub(super) mod saved;
mod site;
mod sites;
mod tag_stats;
mod tags;
mod weights;

pub(super) use goal_model::GoalModel;
pub(super) use goal_track::GoalTrack;
pub(super) use level_goals::LevelGoals;

// The names and encodings by which the rest of the tracker still calls these types.
pub(super) use {GoalModel as Goals, GoalTrack as Intent, LevelGoals as Landmarks};

impl Goals {
    pub fn learn(&mut self, track: &mut Intent, level: &mut Landmarks, forecast: &super::Forecast, clock: Option<f64>) {
        track.learn(self, level, forecast, clock);
    }
}

impl Intent {
    pub fn think(&mut self, model: &Goals, level: &Landmarks, forecast: &super::Forecast) {
        self.update(model, level, forecast);
    }
}

impl serde::Serialize for Goals {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (saved::SavedTags::of(self), saved::SavedGoalLearners::of(self)).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Goals {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (tags, learners) = <(saved::SavedTags, _)>::deserialize(deserializer)?;
        tags.restore(Some(learners)).map_err(serde::de::Error::custom)
    }
}

impl serde::Serialize for Landmarks {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        saved::SavedLevelGoals::of(self).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Landmarks {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        saved::SavedLevelGoals::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
    }
}
