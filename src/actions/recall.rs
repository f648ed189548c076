//! The cases that resemble a scene: the index shortlists them, and a learned likeness weighs them.

use serde::{Deserialize, Serialize};

use super::future::{Future, When};
use super::knowledge::Knowledge;
use super::scene::{DIFFERENCES, KEY, NOTHING, Scene};
use crate::Label;
use crate::cases::CaseId;
use crate::index::Neighbour;

/// The cases in each recall.
pub(super) const WITNESSES: usize = 32;
const LEARNING_RATE: f32 = 0.03;

/// A case, with a copy of its future, as the case itself may be evicted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Witness {
    pub case: CaseId,
    /// The weights of a recall sum to 1; an unused place has none.
    pub weight: f32,
    pub future: Future,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Recall {
    pub scene: Scene,
    /// The player's clock at the search.
    pub made: f64,
    pub witnesses: [Witness; WITNESSES],
    /// The sum of their likenesses, which is about a million for a few good matches.
    pub odds: f32,
}

impl Recall {
    pub fn new(scene: Scene, made: f64, knowledge: &Knowledge) -> Self {
        let (cases, likeness) = (&knowledge.cases, &knowledge.judgement(scene.style).likeness);
        let mut witnesses = [Witness { case: CaseId::default(), weight: 0.0, future: Future::UNKNOWN }; WITNESSES];
        let mut found = [Neighbour::default(); WITNESSES];
        for (witness, neighbour) in witnesses.iter_mut().zip(cases.nearest(&scene.key(), &[1.0; KEY], &mut found)) {
            if let [(then, future), ..] = cases.views(neighbour.id) {
                let weight = likeness.odds(&scene.differences(then));
                *witness = Witness { case: cases.handle(neighbour.id), weight, future: *future };
            }
        }
        let odds: f32 = witnesses.iter().map(|witness| witness.weight).sum();
        witnesses.iter_mut().for_each(|witness| witness.weight /= odds.max(f32::MIN_POSITIVE));
        Self { scene, made, witnesses, odds }
    }
}

/// Learns which differences matter, from the `cases` that were recalled for `scene` and the action that came.
pub(super) fn learn_likeness(knowledge: &mut Knowledge, scene: &Scene, cases: &[CaseId], when: When, answer: Label) {
    let mut options = [([0.0; DIFFERENCES], false); WITNESSES];
    let testimony = cases.iter().filter_map(|&case| {
        let (then, future) = knowledge.cases.views(knowledge.cases.resolve(case)?).first()?;
        Some((scene.differences(then), future.at(when, scene.action()).unwrap_or(NOTHING) == answer))
    });
    let count = options.iter_mut().zip(testimony).map(|(option, given)| *option = given).count();
    let likeness = &knowledge.judgement(scene.style).likeness;
    let (mut right, mut all) = (0.0, f32::MIN_POSITIVE);
    for (differences, is_right) in &options[..count] {
        let odds = likeness.odds(differences);
        (right, all) = (right + f32::from(*is_right) * odds, all + odds);
    }
    if right == 0.0 {
        return;
    }
    // An answer that only a slight witness gave was mostly luck, and learning from it would flatten the weights.
    let rate = LEARNING_RATE * right / (right + 0.2 * all);
    let options = options[..count].iter().map(|(differences, is_right)| (differences, *is_right));
    knowledge.judgement_mut(scene.style).likeness.learn(options, rate);
}
