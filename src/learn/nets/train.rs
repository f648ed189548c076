//! Back-propagation over small batches, with Adam.
//!
//! Each value is a fixed-size vector with one lane for each sample of the batch. That keeps the sums
//! in registers, and in an order that no platform or Cargo feature of the matrix library can change.

use nalgebra::SVector;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::learner::LearnerConfig;
use super::loss::Loss;
use super::network::{Layer, Network};
use super::samples::{Rows, Shape};

const BATCH: usize = 32;
/// Samples between weight updates are `BATCH` times this; an update costs as much as half a batch.
const BATCHES_PER_UPDATE: usize = 2;
/// A small set is passed over more often than `epochs`, until it has had this many updates.
const MIN_UPDATES: usize = 200;
/// The share of training over which the rate climbs to its peak. It then falls to zero.
const WARM_UP: f32 = 0.05;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// Added to each squared gradient, so that a dead unit neither divides by zero nor goes subnormal.
const VARIANCE_FLOOR: f32 = 1e-12;

/// One value for each sample of a batch.
pub(super) type Lanes = SVector<f32, BATCH>;
/// The rows in one batch.
pub(super) type Batch = [usize; BATCH];

/// Trains one network from scratch.
pub(super) fn fit(inputs: &Rows, targets: &Rows, config: &LearnerConfig, rng: &mut Pcg32) -> Network {
    let mut trainer = Trainer::new(Network::new(inputs.width, &config.hidden, targets.width, rng));
    for_each_batch(inputs.len(), config, rng, |batch, update| {
        let outputs = trainer.forward(inputs, batch);
        replace_by_slopes(config.loss, outputs, targets, batch);
        trainer.backward(update);
    });
    trainer.network
}

/// One step of the optimiser.
#[derive(Clone, Copy)]
pub(super) struct Update {
    rate: f32,
    decay: f32,
}

/// Deals shuffled batches for the whole of training, each with the update due after it, if any.
pub(super) fn for_each_batch(
    rows: usize,
    config: &LearnerConfig,
    rng: &mut Pcg32,
    mut learn: impl FnMut(&Batch, Option<Update>),
) {
    let updates = (rows * config.epochs / (BATCH * BATCHES_PER_UPDATE)).max(MIN_UPDATES);
    let mut order: Vec<usize> = (0..rows).collect();
    let mut dealt = rows;
    for update in 0..updates {
        let done = (update as f32 + 0.5) / updates as f32;
        let rate = config.rate * (done / WARM_UP).min(1.0 - done);
        for part in 1..=BATCHES_PER_UPDATE {
            let batch = std::array::from_fn(|_| {
                if dealt == rows {
                    order.shuffle(rng);
                    dealt = 0;
                }
                dealt += 1;
                order[dealt - 1]
            });
            learn(&batch, (part == BATCHES_PER_UPDATE).then_some(Update { rate, decay: config.decay }));
        }
    }
}

/// Replaces each sample's raw outputs by the slope of its loss.
pub(super) fn replace_by_slopes(loss: Loss, outputs: &mut [Lanes], targets: &Rows, batch: &Batch) {
    for_each_sample(outputs, |lane, values| loss.slope(values, targets.get(batch[lane])));
}

/// Lets `change` edit one sample's outputs at a time.
pub(super) fn for_each_sample(outputs: &mut [Lanes], mut change: impl FnMut(usize, &mut [f32])) {
    let mut values = [0.0; Shape::MAX_OUTPUTS];
    let values = &mut values[..outputs.len()];
    for lane in 0..BATCH {
        values.iter_mut().zip(&*outputs).for_each(|(value, output)| *value = output[lane]);
        change(lane, values);
        values.iter().zip(&mut *outputs).for_each(|(value, output)| output[lane] = *value);
    }
}

/// A network in training.
pub(super) struct Trainer {
    pub network: Network,
    /// The inputs, then every unit's value.
    values: Vec<Lanes>,
    /// The loss's slope along each of `values`.
    slopes: Vec<Lanes>,
    /// For each layer: the gradient so far, its running mean, and its running mean square.
    moments: Vec<[Layer; 3]>,
    inputs: usize,
    first_output: usize,
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        let inputs = network.layers.first().map_or(0, Layer::inputs);
        let first_output = network.layers.last().map_or(0, Layer::inputs);
        let values = vec![Lanes::zeros(); inputs + network.layers.iter().map(Layer::units).sum::<usize>()];
        let zeros = |layer: &Layer| std::array::from_fn(|_| Layer::zeros(layer.inputs(), layer.units()));
        let moments = network.layers.iter().map(zeros).collect();
        Self { network, slopes: values.clone(), values, moments, inputs, first_output }
    }

    /// Runs a batch. The caller replaces the outputs by the loss's slopes before [`Self::backward`].
    pub fn forward(&mut self, inputs: &Rows, batch: &Batch) -> &mut [Lanes] {
        for (lane, &row) in batch.iter().enumerate() {
            self.values.iter_mut().zip(inputs.get(row)).for_each(|(value, &input)| value[lane] = input);
        }
        for layer in &self.network.layers {
            let (seen, units) = self.values.split_at_mut(layer.inputs());
            let floor = if layer.inputs() == self.first_output { f32::MIN } else { 0.0 };
            let columns = layer.weights.as_slice().chunks_exact(layer.inputs());
            for ((unit, weights), &bias) in units.iter_mut().zip(columns).zip(&layer.bias) {
                let mut sum = Lanes::repeat(bias);
                seen.iter().zip(weights).for_each(|(value, &weight)| add_scaled(&mut sum, value, weight));
                *unit = sum.map(|value| value.max(floor));
            }
        }
        self.outputs()
    }

    pub fn outputs(&mut self) -> &mut [Lanes] {
        &mut self.values[self.first_output..]
    }

    /// Adds the batch's gradient, and applies the sum if an update is due.
    pub fn backward(&mut self, update: Option<Update>) {
        self.slopes[self.inputs..self.first_output].fill(Lanes::zeros());
        self.slopes[self.first_output..].copy_from_slice(&self.values[self.first_output..]);
        for (layer, [gradient, ..]) in self.network.layers.iter().zip(&mut self.moments).rev() {
            let width = layer.inputs();
            let columns = layer.weights.as_slice().chunks_exact(width);
            let gradients = gradient.weights.as_mut_slice().chunks_exact_mut(width).zip(&mut gradient.bias);
            for (unit, (weights, (gradients, bias))) in (width..).zip(columns.zip(gradients)) {
                let mut slope = self.slopes[unit];
                if unit < self.first_output {
                    slope = slope.zip_map(&self.values[unit], |slope, value| if value > 0.0 { slope } else { 0.0 });
                }
                *bias += slope.sum();
                gradients.iter_mut().zip(&self.values).for_each(|(gradient, value)| *gradient += value.dot(&slope));
                let earlier = self.slopes[self.inputs..width].iter_mut().zip(&weights[self.inputs..]);
                earlier.for_each(|(earlier, &weight)| add_scaled(earlier, &slope, weight));
            }
        }
        let Some(update) = update else { return };
        for (layer, moments) in self.network.layers.iter_mut().zip(&mut self.moments) {
            adam(layer.weights.as_mut_slice(), moments.each_mut().map(|of| of.weights.as_mut_slice()), update);
            adam(&mut layer.bias, moments.each_mut().map(|of| &mut of.bias[..]), Update { decay: 0.0, ..update });
        }
    }
}

#[inline(always)]
fn add_scaled(sum: &mut Lanes, value: &Lanes, scale: f32) {
    sum.data.0[0].iter_mut().zip(&value.data.0[0]).for_each(|(sum, value)| *sum += value * scale);
}

/// Adam with decoupled weight decay. The warm-up stands in for its bias correction.
fn adam(weights: &mut [f32], [gradients, means, squares]: [&mut [f32]; 3], Update { rate, decay }: Update) {
    for (((weight, gradient), mean), square) in weights.iter_mut().zip(gradients).zip(means).zip(squares) {
        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * (*gradient + VARIANCE_FLOOR);
        *square = VARIANCE_MEMORY * *square + (1.0 - VARIANCE_MEMORY) * (*gradient * *gradient + VARIANCE_FLOOR);
        *weight -= rate * (*mean / square.sqrt() + decay * *weight);
        *gradient = 0.0;
    }
}
