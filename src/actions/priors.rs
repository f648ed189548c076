//! Where learning starts, so that the first seconds of play are already predicted sensibly.

use super::ballot::{BELIEVED, EVIDENCE, WEIGHT};
use super::contexts::Question;
use super::scene::DIFFERENCES;

/// The weight of each of [`Scene::differences`](super::scene::Scene::differences): the body's, then the rest.
#[rustfmt::skip]
pub(super) const LIKENESS: [f32; DIFFERENCES] = [
    -0.7, -0.4, -0.6, -0.5, -0.6, -0.4, -0.1, 0.4, -0.2, -0.1, -0.6, -0.3, -0.1, -0.1, -1.2, -0.2,
    17.1, -2.8, -0.7, -0.7, -1.8, -3.0, -3.0, -0.6, -0.7, -0.3, 0.2, 0.5, -0.3, -1.3, -0.6, -0.1,
];

/// For each kind of question, the weight of each piece of evidence on a ballot, in real-time play with positions.
///
/// The rows are the shares, the rest of the evidence for any action, and the evidence for keeping the current one.
#[rustfmt::skip]
pub(super) const BODILY: [[f32; EVIDENCE]; Question::KINDS] = [
    [
        0.1, 0.1, 0.4, 0.0, 0.3, 0.3, -0.2, -0.3, 0.3, 0.3, 0.1, 0.3, 0.2, 0.6, 0.3,
        -3.1, 0.0, 0.3, 0.4, 0.0, 0.2, 0.1, 0.2,
        1.2, -0.6, -0.5, -0.2, -0.6, -0.4, 0.5, 0.1, 0.5,
    ],
    [
        0.1, 0.1, 0.4, 0.0, 0.3, 0.3, -0.2, -0.3, 0.3, 0.3, 0.1, 0.3, 0.2, 0.6, 0.3,
        -3.1, 0.0, 0.3, 0.4, 0.0, 0.2, 0.1, 0.2,
        1.2, -0.6, -0.5, -0.2, -0.6, -0.4, 0.5, 0.1, 0.5,
    ],
    [
        0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.5, 0.4, 0.0, 0.8, 0.5,
        -2.9, 0.0, 0.3, 0.3, 0.3, 0.4, 0.1, 0.2,
        1.1, -0.1, -0.4, -0.5, -0.5, -0.2, 0.5, 0.0, 0.4,
    ],
    [
        0.0, 0.2, 0.2, 0.1, 0.2, 0.1, 0.1, 0.1, 0.3, 0.2, 0.2, 0.2, 0.2, 0.6, 0.5,
        -2.9, 0.0, 0.1, 0.2, 0.0, 0.6, 0.1, 0.0,
        1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    ],
];

/// The same in real-time play without positions.
#[rustfmt::skip]
pub(super) const UNPLACED: [[f32; EVIDENCE]; Question::KINDS] = [
    [
        -0.1, -0.2, 0.1, -0.1, 0.0, 0.5, 0.0, -0.2, 0.1, 0.0, 0.4, 0.2, -0.4, 0.7, 0.6,
        -2.3, 0.8, 0.2, -0.2, 1.7, 0.8, 0.0, 0.1,
        1.2, -0.1, -0.5, -0.3, -0.3, 0.0, 0.0, 0.2, 0.2,
    ],
    [
        0.1, 0.2, 0.3, 0.1, 0.1, 0.3, 0.0, 0.0, 0.0, 0.1, 0.2, 0.1, -0.1, 0.9, 0.4,
        -2.9, 0.2, 0.0, 0.2, 0.8, 0.4, 0.1, 0.1,
        1.1, -0.3, -0.1, -0.3, -0.5, 0.0, 0.0, 0.1, 0.1,
    ],
    [
        0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.3, 0.2, 0.0, 0.8, 0.5,
        -2.9, 0.0, 0.1, 0.5, 1.0, 0.5, 0.2, 0.1,
        1.1, -0.2, -0.2, -0.3, -0.1, 0.0, 0.0, 0.1, 0.1,
    ],
    [
        0.1, 0.4, 0.0, 0.1, 0.0, 0.3, 0.1, -0.1, 0.0, -0.1, 0.3, 0.2, 0.2, 0.7, 0.3,
        -2.9, 0.3, -0.5, 0.4, 0.9, 0.6, 0.1, 0.1,
        1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    ],
];

/// In turn-based play, the contexts that have foretold the player best decide alone until the rest prove their worth.
pub(super) const TURNS: [[f32; EVIDENCE]; Question::KINDS] = {
    let (mut counted, mut between) = ([0.0; EVIDENCE], [0.0; EVIDENCE]);
    (counted[BELIEVED], between[WEIGHT]) = (2.0, 2.0);
    [counted, counted, between, counted]
};
