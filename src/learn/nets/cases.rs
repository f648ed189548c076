//! The case library as a learner: the answer is the mean of the nearest cases' answers.

use serde::{Deserialize, Serialize};

use super::linear::{least_squares, principal_axes};
use super::network::Layer;
use super::samples::Rows;
use crate::SettingError;
use crate::cases::{Library, LibraryConfig, Maintenance};
use crate::index::Neighbour;

/// Axes in a case's state.
const AXES: usize = 12;
const NEIGHBOURS: usize = 24;
/// Cases kept. A larger set of samples is thinned evenly.
const MAX_CASES: usize = 16_384;
/// The weight of a typical input in the metric, beside the linear guess's 1.
const INPUT_WEIGHT: f32 = 0.5;
/// Added to squared distances, so that an exact match does not silence the other neighbours.
const SOFTENING: f32 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cases {
    /// From an input to its state.
    axes: Layer,
    /// Each case's action is its row of `answers`.
    library: Library<AXES, (), u32>,
    answers: Vec<f32>,
}

impl Cases {
    pub fn fit(inputs: &Rows, targets: &Rows) -> Result<Self, SettingError> {
        let axes = relevant_axes(inputs, targets);
        let stride = inputs.len().div_ceil(MAX_CASES);
        let capacity = inputs.len().div_ceil(stride);
        let config = LibraryConfig { capacity, views_per_case: 1, novelty: 0.0, ..Default::default() };
        let mut cases = Self { axes, library: Library::new(config, Maintenance::default())?, answers: Vec::new() };
        for (row, (input, target)) in (0..).zip(inputs.iter().zip(targets.iter()).step_by(stride)) {
            // Repeats are evidence here, so each is offered without its neighbours and counts as novel.
            cases.library.offer(f64::from(row), &cases.state(input), (), row, &[])?;
            cases.answers.extend_from_slice(target);
        }
        Ok(cases)
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        let rows = self.answers.len() / outputs;
        self.axes.inputs() == inputs
            && self.library.ids().flat_map(|id| self.library.views(id)).all(|&((), row)| (row as usize) < rows)
    }

    pub fn run(&self, input: &[f32], out: &mut [f32]) {
        let mut found = [Neighbour::default(); NEIGHBOURS];
        let mut total = 0.0;
        out.fill(0.0);
        for neighbour in self.library.nearest(&self.state(input), &[1.0; AXES], &mut found) {
            let weight = 1.0 / (neighbour.distance_squared + SOFTENING);
            for &((), row) in self.library.views(neighbour.id) {
                let answer = &self.answers[row as usize * out.len()..];
                out.iter_mut().zip(answer).for_each(|(out, answer)| *out += weight * answer);
                total += weight;
            }
        }
        out.iter_mut().for_each(|out| *out /= total);
    }

    fn state(&self, input: &[f32]) -> [f32; AXES] {
        let mut state = [0.0; AXES];
        self.axes.apply(input, &mut state);
        state
    }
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
