//! Where learning starts, so that the first seconds of play are already predicted sensibly.

use super::ballot::{BELIEVED, EVIDENCE, WEIGHT};
use super::contexts::Question;
use super::scene::DIFFERENCES;

/// The weight of each of [`Scene::differences`](super::scene::Scene::differences): the body's, then the rest.
///
/// The constant term is so high that some case is always believed, and only their relative weights are learned.
#[rustfmt::skip]
pub(super) const LIKENESS: [f32; DIFFERENCES] = [
    -0.7, -0.4, -0.6, -0.5, -0.6, -0.4, -0.1, 0.4, -0.2, -0.1, -0.6, -0.3, -0.1, -0.1, -1.2, -0.2,
    17.1, -2.8, -0.7, -0.7, -1.8, -3.0, -3.0, -0.6, -0.7, -0.3, 0.2, 0.5, -0.3, -1.3, -0.6, -0.1,
];

/// The weight of each piece of evidence on a ballot for the action at some time.
///
/// The rows are the shares, the rest of the evidence for any action, and the evidence for keeping the current one.
#[rustfmt::skip]
const TIMED: [f32; EVIDENCE] = [
    0.1, 0.1, 0.4, 0.0, 0.3, 0.3, -0.2, -0.3, 0.3, 0.3, 0.2, 0.3, 0.2, 0.6, 0.3,
    -3.1, 0.2, 0.3, 0.4, 0.0, 0.2, 0.1, 0.2,
    1.2, -0.6, -0.5, -0.4, -0.6, -0.4, 0.5, 0.1, 0.5,
];

/// The same where there are no counts, so the cases weigh more.
const BETWEEN: [f32; EVIDENCE] = {
    let mut weights = TIMED;
    weights[WEIGHT] += 0.6;
    weights
};

/// The same for the next different action.
#[rustfmt::skip]
const CHANGE: [f32; EVIDENCE] = [
    0.0, 0.2, 0.2, 0.1, 0.2, 0.1, 0.1, 0.1, 0.3, 0.2, 0.2, 0.2, 0.0, 0.6, 0.5,
    -2.9, 0.3, 0.1, 0.2, 0.0, 0.6, 0.1, 0.0,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
];

/// In a sequence of choices, the contexts that have foretold the player best decide alone at first.
const CHOICE: [f32; EVIDENCE] = {
    let mut weights = [0.0; EVIDENCE];
    weights[BELIEVED] = 2.0;
    weights
};

/// By [`Style::family`](super::scene::Style::family) and [`Question::kind`].
pub(super) const EVIDENCE_WEIGHTS: [[[f32; EVIDENCE]; Question::KINDS]; 3] =
    [[TIMED, TIMED, BETWEEN, CHANGE], [CHOICE, TIMED, BETWEEN, CHANGE], [CHOICE, CHOICE, BETWEEN, CHOICE]];
