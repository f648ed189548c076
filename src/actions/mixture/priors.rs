//! Where the models' learning starts, so that the first seconds of play are already predicted sensibly.

use crate::actions::experts::features::{AVERAGED, FEATURES, WEIGHT};
use crate::actions::intake::scene::Mode;
use crate::actions::memory::profiles::Profiles;
use crate::actions::memory::question::Question;

/// A game with at most this many actions is taken to name what players press, and not their animations.
const FEW: usize = 16;

/// Kinds of play that are judged differently.
#[derive(Clone, Copy)]
pub enum Family {
    /// Placed play with many actions. Most are rare and run their course, so the body says much about them.
    Animations,
    Unplaced,
    Turns,
    /// Placed play with few actions, each of which soon has plenty of cases and counts.
    Controls,
}

impl Family {
    pub const COUNT: usize = 4;

    pub fn of(mode: Mode, profiles: &Profiles) -> Self {
        match mode {
            Mode::Placed if profiles.len() <= FEW => Self::Controls,
            Mode::Placed => Self::Animations,
            Mode::Unplaced => Self::Unplaced,
            Mode::Turn | Mode::Reply => Self::Turns,
        }
    }
}

/// The weight of each piece of features. The tables have a row for each of its parts.
type Weights = [f32; FEATURES];

/// For the animation at some time, and for the next different one.
#[rustfmt::skip]
const ANIMATION: Weights = [
    0.17, 0.1, 0.33, 0.03, 0.3, 0.0, 0.0, 0.3, 0.09, 0.42, -0.08, 0.21, 0.15, 0.51, 0.42,
    -2.98, 0.0, 0.21, 0.28, 0.06, 0.29, -0.02,
    0.7, -0.55, -0.56, 0.08, -0.3, -0.31, 0.13, 0.66, 0.31,
    0.41, 0.16, -0.45, 0.32, 0.58, 0.64, -0.25, 0.05, -0.34,
    0.5, 0.11, -0.08, 0.33, -0.26, 0.23, 0.44, -0.38,
    0.54, 0.25, -0.16, -0.24,
];
#[rustfmt::skip]
const NEXT_ANIMATION: Weights = [
    0.09, 0.02, 0.34, -0.01, 0.2, 0.24, 0.11, 0.19, 0.4, 0.22, 0.09, 0.14, 0.0, 0.09, 0.34,
    -2.73, 0.0, 0.42, 0.02, 0.13, 0.4, -0.09,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    0.65, 0.4, -0.25, 1.06, -0.55, 0.25, 0.16, -0.21,
    -0.09, 0.24, 0.09, 0.09,
];

/// The same for controls.
#[rustfmt::skip]
const CONTROL: Weights = [
    0.23, 0.29, 0.34, 0.27, 0.14, 0.0, 0.0, 0.3, 0.09, 0.3, 0.17, 0.14, 0.18, 0.25, 0.24,
    -3.03, 0.0, -0.04, 0.11, -0.32, 1.26, -0.08,
    0.76, -0.42, -0.07, 0.66, -0.24, -0.24, 0.16, 0.44, 0.18,
    0.4, 0.05, -0.3, 0.01, 0.5, 1.09, -0.01, 0.23, -0.37,
    0.32, 0.05, -0.02, 0.18, -0.26, 0.21, 0.03, -0.07,
    0.09, -0.08, 0.08, -0.01,
];
#[rustfmt::skip]
const NEXT_CONTROL: Weights = [
    0.17, 0.0, 0.16, 0.07, 0.13, 0.3, 0.38, 0.2, 0.45, 0.16, 0.15, 0.22, 0.0, 0.15, 0.16,
    -2.61, 0.0, 0.33, -0.01, 0.17, 1.13, 0.07,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    0.62, 0.28, -0.05, 0.38, -0.55, 0.13, 0.14, -0.23,
    -0.47, -0.22, 0.25, 0.25,
];

/// The same in real-time play without positions, which has only the first three parts.
#[rustfmt::skip]
const UNPLACED: Weights = padded([
    0.1, 0.1, 0.4, 0.0, 0.3, 0.3, -0.2, -0.3, 0.3, 0.3, 0.2, 0.3, 0.2, 0.6, 0.3,
    -3.1, 0.2, 0.3, 0.4, 0.0, 0.2, 0.1,
    1.2, -0.6, -0.5, -0.4, -0.6, -0.4, 0.5, 0.1, 0.5,
]);
#[rustfmt::skip]
const NEXT_UNPLACED: Weights = padded([
    0.0, 0.2, 0.2, 0.1, 0.2, 0.1, 0.1, 0.1, 0.3, 0.2, 0.2, 0.2, 0.0, 0.6, 0.5,
    -2.9, 0.3, 0.1, 0.2, 0.0, 0.6, 0.1,
]);

/// In a sequence of choices, the contexts that have foretold the player best decide alone at first.
const CHOICE: Weights = raised([0.0; _], AVERAGED, 2.0);

/// Between lookaheads there are no counts, so the cases weigh more.
const fn between(weights: Weights) -> Weights {
    raised(weights, WEIGHT, 0.6)
}

const fn padded<const N: usize>(first: [f32; N]) -> Weights {
    let mut weights: Weights = [0.0; _];
    weights.split_at_mut(N).0.copy_from_slice(&first);
    weights
}

const fn raised(mut weights: Weights, which: usize, by: f32) -> Weights {
    weights[which] += by;
    weights
}

/// By [`Family`] and [`Question::kind`].
pub const WEIGHTS: [[Weights; Question::KINDS]; Family::COUNT] = [
    [ANIMATION, ANIMATION, between(ANIMATION), NEXT_ANIMATION],
    [CHOICE, UNPLACED, between(UNPLACED), NEXT_UNPLACED],
    [CHOICE, CHOICE, between(UNPLACED), CHOICE],
    [CONTROL, CONTROL, between(CONTROL), NEXT_CONTROL],
];
