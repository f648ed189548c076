//! The network core: layers of rectified units, each of which sees the inputs and all earlier layers.
//!
//! The output layer's direct view of the inputs carries the linear part of the function, which leaves
//! the few hidden units free for the rest.

use nalgebra::DMatrix;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::samples::Shape;
use crate::learn::lanes::wide;
use crate::learn::vectors::{all_finite, dot};

/// The most hidden units in one network, over all layers.
pub(super) const MAX_HIDDEN: usize = 192;
/// Room for the inputs and every unit's value.
const MAX_VALUES: usize = Shape::MAX_INPUTS + MAX_HIDDEN + Shape::MAX_OUTPUTS;

/// An affine map: `bias + weightsᵀ · input`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<(f32, Vec<f32>)>", into = "Vec<(f32, Vec<f32>)>")]
pub(super) struct Layer {
    /// One column for each unit.
    pub weights: DMatrix<f32>,
    pub bias: Vec<f32>,
}

impl Layer {
    pub fn zeros(inputs: usize, units: usize) -> Self {
        Self { weights: DMatrix::zeros(inputs, units), bias: vec![0.0; units] }
    }

    pub fn inputs(&self) -> usize {
        self.weights.nrows()
    }

    pub fn units(&self) -> usize {
        self.weights.ncols()
    }

    /// Each unit's weights.
    #[inline(always)]
    pub fn columns(&self) -> impl Iterator<Item = &[f32]> {
        self.weights.as_slice().chunks_exact(self.inputs())
    }

    pub fn apply(&self, input: &[f32], out: &mut [f32]) {
        let input = &input[..self.inputs()];
        wide(
            #[inline(always)]
            || {
                for ((out, weights), bias) in out.iter_mut().zip(self.columns()).zip(&self.bias) {
                    *out = bias + dot(weights, input);
                }
            },
        );
    }
}

impl From<Layer> for Vec<(f32, Vec<f32>)> {
    fn from(layer: Layer) -> Self {
        layer.bias.into_iter().zip(layer.weights.column_iter().map(|unit| unit.iter().copied().collect())).collect()
    }
}

impl TryFrom<Vec<(f32, Vec<f32>)>> for Layer {
    type Error = &'static str;

    fn try_from(units: Vec<(f32, Vec<f32>)>) -> Result<Self, Self::Error> {
        let inputs = units.first().map_or(0, |(_, weights)| weights.len());
        let is_valid =
            |(bias, weights): &(f32, Vec<f32>)| bias.is_finite() && weights.len() == inputs && all_finite(weights);
        if inputs == 0 || !units.iter().all(is_valid) {
            return Err("a network layer is ragged or not finite");
        }
        Ok(Self {
            weights: DMatrix::from_fn(inputs, units.len(), |input, unit| units[unit].1[input]),
            bias: units.iter().map(|(bias, _)| *bias).collect(),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Network {
    /// The hidden layers, then the output layer.
    pub layers: Vec<Layer>,
}

impl Network {
    /// Random hidden weights that keep the inputs' variance, and outputs that start at zero.
    pub fn new(inputs: usize, hidden: &[usize], outputs: usize, rng: &mut Pcg32) -> Self {
        let mut layers = Vec::new();
        let mut seen = inputs;
        for &units in hidden {
            let mut layer = Layer::zeros(seen, units);
            let reach = (1.0 / seen as f32).sqrt();
            layer.weights.apply(|weight| *weight = rng.random_range(-reach..reach));
            layers.push(layer);
            seen += units;
        }
        layers.push(Layer::zeros(seen, outputs));
        Self { layers }
    }

    /// Whether this maps `inputs` numbers to `outputs` numbers, within the scratch space.
    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        let seen =
            self.layers.iter().try_fold(inputs, |seen, layer| (layer.inputs() == seen).then(|| seen + layer.units()));
        seen.is_some_and(|values| values <= MAX_VALUES)
            && self.layers.last().is_some_and(|last| last.units() == outputs)
    }

    /// Writes the raw outputs.
    pub fn run(&self, input: &[f32], out: &mut [f32]) {
        let Some((last, hidden)) = self.layers.split_last() else { return };
        let mut values = [0.0; MAX_VALUES];
        values[..input.len()].copy_from_slice(input);
        for layer in hidden {
            let (seen, units) = values.split_at_mut(layer.inputs());
            layer.apply(seen, units);
            units[..layer.units()].iter_mut().for_each(|unit| *unit = unit.max(0.0));
        }
        last.apply(&values, out);
    }
}
