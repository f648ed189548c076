//! What format version 1 saved differently.

use serde::Deserialize;

use super::approaches::Key;
use super::candidates::Candidates;
use super::features::{self, Features};
use super::lesson::{self, LESSONS};
use crate::Label;
use crate::behaviour::{ConditionalLogit, Ranking};
use crate::learn::ring::Ring;

const FEATURES: usize = 32;

/// For each feature, its weight before any lesson, and its place now, if it still has one.
#[rustfmt::skip]
const THEN: [(f32, Option<usize>); FEATURES] = [
    (-0.8, Some(12)),
    (-0.95, Some(0)), (-0.5, Some(2)), (-0.25, Some(3)), (0.2, None), (-0.3, Some(5)), (0.3, Some(6)),
    (0.5, Some(8)), (0.6, Some(9)), (0.2, Some(10)), (-0.4, Some(11)),
    (0.15, Some(13)), (0.45, Some(14)), (0.15, Some(15)), (0.35, Some(16)), (0.3, Some(17)), (0.05, Some(18)),
    (0.25, Some(19)), (0.5, Some(21)), (0.45, Some(22)), (0.3, Some(23)), (-0.35, Some(24)),
    (0.75, Some(25)), (0.45, Some(26)), (0.2, Some(27)), (0.05, None), (0.3, Some(31)), (0.5, Some(32)), (0.6, None),
    (-1.7, Some(35)), (0.5, Some(36)), (0.0, Some(37)),
];

#[derive(Deserialize)]
pub(super) struct Chooser(ConditionalLogit<FEATURES>);

impl From<Chooser> for features::Chooser {
    fn from(Chooser(old): Chooser) -> Self {
        let mut chooser = features::CHOOSER;
        chooser.inherit(&old, &THEN.map(|(first, _)| first), THEN.map(|(_, place)| place));
        chooser
    }
}

/// The sightings since a guess, and whether the sighting before the latest brought one.
#[derive(Deserialize)]
pub(super) struct Cadence(#[expect(dead_code, reason = "only skipped")] u8, bool);

impl From<Cadence> for bool {
    fn from(cadence: Cadence) -> Self {
        cadence.1
    }
}

/// The ranking stands until the next guess.
impl From<Ranking> for Candidates {
    fn from(ranking: Ranking) -> Self {
        let unknown = (1.0 - ranking.into_iter().map(|(_, chance)| chance).sum::<f32>()).max(1e-3);
        let mut candidates = Self::default();
        ranking.into_iter().for_each(|(tag, chance)| candidates.push_tag(tag, libm::logf(chance / unknown)));
        candidates
    }
}

#[derive(Deserialize)]
struct Lesson {
    time: f64,
    key: Option<Key>,
    candidates: [(Label, [f32; FEATURES]); 10],
    count: u8,
}

/// When the pool last stepped, and the lessons.
#[derive(Deserialize)]
pub(super) struct Lessons(#[expect(dead_code, reason = "only skipped")] Option<f64>, Ring<Lesson>);

impl From<Lessons> for Ring<lesson::Lesson> {
    fn from(Lessons(_, old): Lessons) -> Self {
        // All must stay, since outcomes are paired with the oldest.
        let mut lessons = Self::new(LESSONS.max(old.len()));
        for Lesson { time, key, candidates, count } in old.iter() {
            let mut lesson = lesson::Lesson::new(*time, *key);
            for (tag, old) in candidates.iter().take(usize::from(*count)) {
                let mut features: Features = [0.0; _];
                THEN.iter().zip(old).for_each(|((_, place), &value)| place.iter().for_each(|&at| features[at] = value));
                lesson.push(*tag, features);
            }
            lessons.push(lesson);
        }
        lessons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chooser_keeps_what_it_learned_of_each_feature_that_remains() {
        for (feature, (_, place)) in THEN.into_iter().enumerate() {
            let mut weights = THEN.map(|(first, _)| first);
            weights[feature] += 2.0;
            let new = features::Chooser::from(Chooser(ConditionalLogit::new(weights)));
            for (at, (new, first)) in new.weights().iter().zip(features::CHOOSER.weights()).enumerate() {
                assert!((new - first - if Some(at) == place { 2.0 } else { 0.0 }).abs() < 1e-5);
            }
        }
    }
}
