//! Where learning starts, so that the first seconds of play are already predicted sensibly.

use super::contexts::Question;
use super::evidence::{BELIEVED, EVIDENCE, WEIGHT};

/// The weight of each piece of evidence on a ballot for the action at some time, with a row for each of its parts.
#[rustfmt::skip]
const TIMED: [f32; EVIDENCE] = [
    0.25, 0.15, 0.55, 0.15, 0.2, 0.1, 0.1, 0.3, 0.15, 0.25, 0.15, 0.2, 0.15, 0.4, 0.25,
    -3.05, 0.2, 0.05, 0.25, -0.2, 0.75, -0.05,
    0.9, -0.5, -0.45, 0.65, -0.4, -0.2, 0.3, 0.55, 0.25, 0.4, -0.4, 0.25, 0.75,
    0.45, 0.0, 0.25, -0.3, 0.3,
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
    0.15, 0.0, 0.2, 0.0, 0.2, 0.25, 0.3, 0.25, 0.5, 0.25, 0.0, 0.2, 0.0, 0.2, 0.35,
    -2.85, 0.3, 0.2, 0.0, -0.05, 0.9, 0.0,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    0.65, 0.25, 0.7, -0.55, 0.05,
];

/// In a sequence of choices, the contexts that have foretold the player best decide alone at first.
const CHOICE: [f32; EVIDENCE] = {
    let mut weights = [0.0; EVIDENCE];
    weights[BELIEVED] = 2.0;
    weights
};

/// By [`Style::family`](super::scene::Style::family) and [`Question::kind`].
pub(super) const JUDGES: [[[f32; EVIDENCE]; Question::KINDS]; 3] =
    [[TIMED, TIMED, BETWEEN, CHANGE], [CHOICE, TIMED, BETWEEN, CHANGE], [CHOICE, CHOICE, BETWEEN, CHOICE]];
