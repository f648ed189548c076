//! What is known of goals on any level.

use super::features::{self, Features, GoalRanker};
use super::goal_calibrator::GoalCalibrator;
use super::pending_sample::{Outcome, PendingSample};
use super::player_state::PlayerState;
use super::site::SAME_VISIT;
use super::tags::Tags;
use super::weights;
use crate::behaviour::Ranking;
use crate::tracker::Sighting;
use crate::{Label, LabelError, Labels};

/// It is low because the samples before one goal are nearly the same.
const RATE: f32 = 0.004;
/// Guesses made this many seconds before their goal leave time to act, and all train the ranker. Few others do.
const TIMELY: std::ops::Range<f32> = 0.6..1.5;
const UNTIMELY_ONE_IN: u32 = 10;

/// What has been learned about each tag, and about how players choose among goals.
#[derive(Clone, Debug)]
pub(crate) struct GoalModel {
    pub(super) tags: Tags,
    pub(super) ranker: GoalRanker,
    /// How many samples have been labelled.
    pub(super) samples: u32,
    pub(super) calibrator: GoalCalibrator,
}

impl GoalModel {
    pub fn new() -> Self {
        let ranker = GoalRanker::new(features::join(weights::GEOMETRY, weights::SITE, weights::TAG));
        Self { tags: Tags::default(), ranker, samples: 0, calibrator: GoalCalibrator::new() }
    }

    /// Refuses a tag that is too long. There is always room for another.
    pub fn check(&self, sightings: &[Sighting]) -> Result<(), LabelError> {
        let long = sightings.iter().filter(|sighting| sighting.events.len() > Labels::MAX_BYTES);
        let too_long = long.flat_map(Sighting::goals).find(|tag| tag.len() > Labels::MAX_BYTES);
        too_long.map_or(Ok(()), |tag| Err(LabelError::TooLong(tag.len())))
    }

    pub fn tags(&self) -> &Labels {
        &self.tags.names
    }

    /// Adds what `other` knows. Call it before merging any level. An error changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), LabelError> {
        self.tags.merge(&other.tags)?;
        self.ranker.merge(&other.ranker);
        self.calibrator.0.merge(&other.calibrator.0);
        Ok(())
    }

    /// The tags likeliest to follow `last` somewhere new, likeliest first.
    pub(super) fn tags_after(&self, last: Option<u16>, is_placed: bool) -> impl Iterator<Item = (Label, Features)> {
        let successors = last.map(|tag| &self.tags.get(Label(tag)).successors);
        let successors = successors.filter(|known| !known.values().is_empty()).unwrap_or(&self.tags.latest);
        let follows = move |tag: Label| successors.share(0.0, |next| next == tag.0);
        let tags = successors.values();
        let distinct = (0..tags.len()).filter(|&at| !tags[..at].contains(&tags[at])).map(|at| Label(tags[at]));
        let scores = distinct.map(|tag| (tag, follows(tag) * (self.tags.get(tag).new_place_share() + 0.05)));
        Ranking::of(scores)
            .into_iter()
            .map(move |(tag, _)| (tag, features::of_tag(self.tags.get(tag), follows(tag), is_placed)))
    }

    pub(super) fn train(&mut self, sample: &PendingSample, outcome: &Outcome) {
        self.samples = self.samples.wrapping_add(1);
        let is_timely = TIMELY.contains(&((outcome.time - sample.time) as f32));
        if sample.key.is_none() || is_timely || self.samples.is_multiple_of(UNTIMELY_ONE_IN) {
            let is_right = |tag: Label| outcome.tags.values().contains(&tag.0);
            self.ranker.learn(sample.candidates().iter().map(|each| (&each.features, is_right(each.tag))), RATE);
        }
    }

    /// Records that a player has reached `tag`, perhaps at a known site, `interval` seconds after anyone last did.
    pub(super) fn record(&mut self, tag: Label, state: &PlayerState, is_known_site: bool, interval: Option<f32>) {
        let Tags { stats, latest, .. } = &mut self.tags;
        latest.push(tag.0);
        if let Some(last) = state.reached.values().first().and_then(|&last| stats.get_mut(usize::from(last))) {
            last.successors.push(tag.0);
        }
        let Some(stats) = stats.get_mut(tag.index()) else { return };
        stats.returns.push(is_known_site);
        stats.repeats.push(state.reached.values().contains(&tag.0));
        let (health, weapon) = state.before;
        stats.weapons.push(weapon);
        stats.early.push(state.has_just_spawned());
        if let Some(health) = health {
            stats.health.push(health);
            stats.heals.push(state.health.is_some_and(|now| now > health));
        }
        if let Some(interval) = interval.filter(|&interval| interval > SAME_VISIT) {
            stats.add_interval(interval);
        }
    }
}
