//! A case as it is stored and saved: 16-bit steps, in a unit that follows its player's agility.

use std::array::from_fn;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::case::{Identity, Outcome, State};
use crate::learn::lanes::{Lanes, low_bits, within};
use crate::tracker::frame::Camera;
use crate::tracker::path::{KNOTS, Knots, ORDER, Path};

/// A velocity's step is this share of an agility. An agility counts as at least that, so that the fastest path fits.
const STEP: f32 = 1.0 / 1024.0;
const LEAST_AGILITY: f32 = 0.4;
/// The step of a change of velocity, as a share of a velocity's.
const CHANGE_STEP: f32 = 0.25;
/// The steps of the facing, the pitch, the turns, and the offset to the focus.
const BEARING_STEPS: Lanes = {
    let [fine, coarse] = [1.0 / 1024.0, 1.0 / 256.0];
    Lanes([fine, fine, coarse, fine, fine, coarse, coarse, coarse])
};

/// Part of the saved format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub who: Identity,
    pub camera: Camera,
    pub pace: f32,
    agility: f32,
    pub position: Vec3,
    age: f32,
    is_mirrored: bool,
    /// The velocity and its change, then how far the two past velocities and the expected one are from it.
    motion: [[i16; 8]; 2],
    bearings: [i16; 8],
    /// How far the mean velocity to each knot is from the one at the start. Knots that were not reached hold zero.
    path: [[i16; KNOTS]; 3],
    knots: u8,
    /// In 255ths.
    seen: u8,
}

fn steps(value: f32) -> i16 {
    low_bits(within(value, i16::MAX.into())) as i16
}

#[inline(always)]
fn lanes(steps: &[i16; 8]) -> Lanes {
    let mut lanes = Lanes::ZERO;
    for (lane, &step) in lanes.0.iter_mut().zip(steps) {
        *lane = step.into();
    }
    lanes
}

impl Case {
    pub fn new(state: &State, outcome: &Outcome, knots: &Knots) -> Self {
        let State { who, camera, pace, agility, position, age, is_mirrored, forward, pitch, turn, focus, .. } = *state;
        let per_unit = unit(pace, agility).recip();
        let velocity = (state.velocity * per_unit).map(|speed| steps(speed).into());
        let [recent, older, expected] =
            [state.past[0], state.past[1], state.expected].map(|other| other * per_unit - velocity);
        let motion = [velocity, state.change * (per_unit / CHANGE_STEP), recent, older, expected, Vec3::ZERO];
        let bearings = Lanes([forward.x, forward.y, pitch, turn[0], turn[1], focus.x, focus.y, focus.z]);
        let mut case = Self {
            who,
            camera,
            pace,
            agility,
            position,
            age,
            is_mirrored,
            motion: [0, 8].map(|first| from_fn(|at| steps(motion[(first + at) / 3][(first + at) % 3]))),
            bearings: (bearings / BEARING_STEPS).0.map(steps),
            path: Default::default(),
            knots: 0,
            seen: 0,
        };
        case.set_outcome(outcome, knots);
        case
    }

    pub fn set_outcome(&mut self, outcome: &Outcome, knots: &Knots) {
        let mean = outcome.path * (Lanes::splat(unit(self.pace, self.agility).recip()) / knots.0);
        let gaps = (mean - Path::splat(self.velocity())).0;
        self.path = gaps.map(|axis| from_fn(|knot| if knot < outcome.knots.into() { steps(axis.0[knot]) } else { 0 }));
        (self.knots, self.seen) = (outcome.knots, steps(outcome.seen * 255.0) as u8);
    }

    /// In steps.
    #[inline(always)]
    fn velocity(&self) -> Vec3 {
        Vec3::from_slice(&lanes(&self.motion[0]).0)
    }

    #[inline(always)]
    pub fn state(&self) -> State {
        let Self { who, camera, pace, agility, position, age, is_mirrored, .. } = *self;
        let unit = unit(pace, agility);
        let motion = [(lanes(&self.motion[0]) * unit).0, (lanes(&self.motion[1]) * unit).0];
        let vector = |number: usize| Vec3::from_slice(&motion.as_flattened()[3 * number..]);
        let velocity = vector(0);
        let [x, y, pitch, turn, slow_turn, focus @ ..] = (lanes(&self.bearings) * BEARING_STEPS).0;
        State {
            who,
            position,
            velocity,
            change: vector(1) * CHANGE_STEP,
            past: [velocity + vector(2), velocity + vector(3)],
            expected: velocity + vector(4),
            forward: Vec2::new(x, y),
            pitch,
            turn: [turn, slow_turn],
            age,
            focus: focus.into(),
            pace,
            agility,
            camera,
            is_mirrored,
        }
    }

    /// The path stays put after the last knot that it reached.
    #[inline(always)]
    pub fn outcome(&self, knots: &Knots) -> Outcome {
        let gaps = Path([lanes(&self.path[0]), lanes(&self.path[1]), lanes(&self.path[2])]);
        let mut path = (gaps + Path::splat(self.velocity())) * (knots.0 * unit(self.pace, self.agility));
        let last = usize::from(self.knots).clamp(1, KNOTS) - 1;
        for axis in &mut path.0 {
            let end = axis.0[last];
            *axis = axis.zip(ORDER, |own, knot| if knot > last as f32 { end } else { own });
        }
        Outcome { path, knots: self.knots, seen: f32::from(self.seen) / 255.0 }
    }

    /// Whether a loaded case can be used.
    pub fn is_sound(&self) -> bool {
        self.pace > 0.0 && self.agility > 0.0 && (unit(self.pace, self.agility) * 1e7).is_finite()
    }
}

/// One step of velocity, in the game's unit.
#[inline(always)]
fn unit(pace: f32, agility: f32) -> f32 {
    pace * STEP * if agility > LEAST_AGILITY { agility } else { LEAST_AGILITY }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_case_comes_back_within_a_step_and_then_stays_the_same(
            pace in 1e-3_f32..1e5, agility in 0.002_f32..3.0, speeds in prop::array::uniform9(-6.0_f32..6.0),
        ) {
            let [velocity, expected, mean] = [0, 3, 6].map(|at| Vec3::from_slice(&speeds[at..]) * pace);
            let (state, knots) = (State { velocity, expected, pace, agility, ..State::default() }, Knots::new(0.5));
            let outcome = Outcome { path: knots.straight(mean), knots: 6, seen: 1.0 };
            let case = Case::new(&state, &outcome, &knots);
            let (step, path) = (unit(pace, agility), case.outcome(&knots).path);
            prop_assert!(case.state().velocity.distance(velocity) <= step);
            prop_assert!(case.state().expected.distance(expected) <= step);
            prop_assert!(path.at(5).distance(outcome.path.at(5)) <= step * knots.time(5));
            prop_assert_eq!(path.at(7), path.at(5));
            prop_assert_eq!(Case::new(&case.state(), &case.outcome(&knots), &knots), case);
        }
    }
}
