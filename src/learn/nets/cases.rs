//! The case library as a learner: the answer is the mean of the nearest cases' answers.

use serde::{Deserialize, Serialize};

use super::examples::{Examples, thinned};
use super::linear::{least_squares, principal_axes};
use super::network::Layer;
use super::rows::Rows;
use crate::SettingError;
use crate::index::Neighbour;

/// Axes in a case's state.
const AXES: usize = 12;
const NEIGHBOURS: usize = 24;
const EVEN: [f32; AXES] = [1.0; AXES];
/// The weight of a typical input in the metric, beside the linear guess's 1.
const INPUT_WEIGHT: f32 = 0.5;
/// Added to squared distances, so that an exact match does not silence the other neighbours.
const SOFTENING: f32 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cases {
    /// From an input to its state.
    axes: Layer,
    /// Each case's row of `answers`.
    examples: Examples<AXES, u32>,
    answers: Vec<f32>,
}

impl Cases {
    pub fn fit(inputs: &Rows, targets: &Rows) -> Result<Self, SettingError> {
        let axes = relevant_axes(inputs, targets);
        let keys = thinned(inputs.iter()).enumerate().map(|(row, input)| (row as f64, state(&axes, input), row as u32));
        let examples = Examples::new(keys, &EVEN)?;
        Ok(Self { axes, examples, answers: thinned(targets.iter()).flatten().copied().collect() })
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        let rows = self.answers.len() / outputs;
        self.axes.inputs() == inputs && self.examples.answers().all(|&row| (row as usize) < rows)
    }

    pub fn run(&self, input: &[f32], out: &mut [f32]) {
        let mut found = [Neighbour::default(); NEIGHBOURS];
        let mut total = 0.0;
        out.fill(0.0);
        for case in self.examples.nearest(&state(&self.axes, input), &EVEN, &mut found) {
            let Some(&row) = self.examples.answer(case) else { continue };
            let (weight, answer) =
                (1.0 / (case.distance_squared + SOFTENING), &self.answers[row as usize * out.len()..]);
            out.iter_mut().zip(answer).for_each(|(out, answer)| *out += weight * answer);
            total += weight;
        }
        out.iter_mut().for_each(|out| *out /= total);
    }
}

fn state(axes: &Layer, input: &[f32]) -> [f32; AXES] {
    let mut state = [0.0; AXES];
    axes.apply(input, &mut state);
    state
}

/// A metric for the task: the principal axes of the linear guess and of the inputs, weighted by their part in it.
fn relevant_axes(inputs: &Rows, targets: &Rows) -> Layer {
    let guess = least_squares(inputs, targets).weights;
    let (width, outputs) = guess.shape();
    let mut spread = Layer::zeros(width, outputs + width);
    spread.weights.columns_mut(0, outputs).copy_from(&guess);
    for (input, part) in guess.row_iter().enumerate() {
        spread.weights[(input, outputs + input)] = INPUT_WEIGHT * part.norm().sqrt();
    }
    let principal = principal_axes(&inputs.map(spread.units(), |row, out| spread.apply(row, out)), 1.0, AXES);
    let mut axes = Layer::zeros(width, principal.units());
    for (mut axis, principal) in axes.weights.column_iter_mut().zip(principal.weights.column_iter()) {
        axis.gemv(1.0, &spread.weights, &principal, 0.0);
    }
    axes
}
