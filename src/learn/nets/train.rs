//! Back-propagation, with Adam.

use rand_pcg::Pcg32;

use super::batch::{BATCH, Batch, Block, PerSample, Update, for_each_batch};
use super::config::LearnerConfig;
use super::network::{Layer, Network};
use super::rows::Rows;
use crate::learn::lanes::{LANES, Lanes, add_scaled, wide};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// Added to each squared gradient, so that a dead unit neither divides by zero nor goes subnormal.
const VARIANCE_FLOOR: f32 = 1e-12;

/// Trains one network from scratch.
pub(super) fn fit(inputs: &Rows, targets: &Rows, config: &LearnerConfig, rng: &mut Pcg32) -> Network {
    let mut trainer = Trainer::new(Network::new(inputs.width, &config.hidden, targets.width, rng));
    for_each_batch(inputs, config, rng, |batch| {
        batch.replace_by_deltas(trainer.forward(batch), config.loss, targets);
        trainer.backward(batch);
    });
    trainer.network
}

/// A network in training.
pub(super) struct Trainer {
    pub network: Network,
    /// The inputs, then every unit's value.
    values: Vec<PerSample>,
    /// The loss's derivative by each of `values`.
    deltas: Vec<PerSample>,
    /// The `values` that follow a batch's own blocks, up to the outputs.
    blocks: Vec<Block>,
    /// For each layer: the gradient so far, its running mean, and its running mean square.
    moments: Vec<[Layer; 3]>,
    inputs: usize,
    first_output: usize,
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        let inputs = network.layers.first().map_or(0, Layer::inputs);
        let first_output = network.layers.last().map_or(0, Layer::inputs);
        let values = vec![[0.0; BATCH]; inputs + network.layers.iter().map(Layer::units).sum::<usize>()];
        let blocks = vec![[Lanes::ZERO; BATCH]; first_output.div_ceil(LANES) - inputs / LANES];
        let zeros = |layer: &Layer| std::array::from_fn(|_| Layer::zeros(layer.inputs(), layer.units()));
        let moments = network.layers.iter().map(zeros).collect();
        Self { network, deltas: values.clone(), values, blocks, moments, inputs, first_output }
    }

    /// Runs a batch. The caller replaces the outputs by the loss's derivatives before [`Self::backward`].
    pub fn forward(&mut self, batch: &Batch) -> &mut [PerSample] {
        self.values[..self.inputs].copy_from_slice(&batch.inputs);
        for layer in &self.network.layers {
            let (seen, units) = self.values.split_at_mut(layer.inputs());
            let floor = if layer.inputs() == self.first_output { f32::MIN } else { 0.0 };
            wide(
                #[inline(always)]
                || run_layer(layer, seen, floor, units),
            );
        }
        self.outputs()
    }

    pub fn outputs(&mut self) -> &mut [PerSample] {
        &mut self.values[self.first_output..]
    }

    /// Adds the batch's gradient, and applies the sum if an update is due.
    pub fn backward(&mut self, batch: &Batch) {
        self.deltas[self.inputs..self.first_output].fill([0.0; BATCH]);
        self.deltas[self.first_output..].copy_from_slice(&self.values[self.first_output..]);
        for (index, values) in self.values[batch.blocks.len() * LANES..self.first_output].iter().enumerate() {
            let block = &mut self.blocks[index / LANES];
            block.iter_mut().zip(values).for_each(|(lanes, &value)| lanes.0[index % LANES] = value);
        }
        wide(
            #[inline(always)]
            || {
                self.add_gradient(batch);
                if let Some(update) = batch.update {
                    self.descend(update);
                }
            },
        );
    }

    #[inline(always)]
    fn add_gradient(&mut self, batch: &Batch) {
        for (layer, [gradient, ..]) in self.network.layers.iter().zip(&mut self.moments).rev() {
            let width = layer.inputs();
            let gradients = gradient.weights.as_mut_slice().chunks_exact_mut(width).zip(&mut gradient.bias);
            for (unit, (weights, (gradients, bias))) in (width..).zip(layer.columns().zip(gradients)) {
                let mut delta = self.deltas[unit];
                if unit < self.first_output {
                    for (delta, &value) in delta.iter_mut().zip(&self.values[unit]) {
                        *delta = if value > 0.0 { *delta } else { 0.0 };
                    }
                }
                *bias += delta.iter().sum::<f32>();
                let (whole, rest) = gradients.as_chunks_mut();
                let mut blocks = batch.blocks.iter().chain(&self.blocks);
                for (gradients, block) in whole.iter_mut().zip(&mut blocks) {
                    *gradients = (Lanes(*gradients) + weighted_sum(block, &delta)).0;
                }
                if let Some(block) = blocks.next() {
                    rest.iter_mut().zip(weighted_sum(block, &delta).0).for_each(|(gradient, sum)| *gradient += sum);
                }
                for (earlier, &weight) in self.deltas[self.inputs..width].iter_mut().zip(&weights[self.inputs..]) {
                    add_scaled(earlier, &delta, weight);
                }
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, update: Update) {
        for (layer, moments) in self.network.layers.iter_mut().zip(&mut self.moments) {
            adam(layer.weights.as_mut_slice(), moments.each_mut().map(|of| of.weights.as_mut_slice()), update);
            adam(&mut layer.bias, moments.each_mut().map(|of| &mut of.bias[..]), Update { decay: 0.0, ..update });
        }
    }
}

#[inline(always)]
fn run_layer(layer: &Layer, seen: &[PerSample], floor: f32, units: &mut [PerSample]) {
    for ((unit, weights), &bias) in units.iter_mut().zip(layer.columns()).zip(&layer.bias) {
        let mut sum = [bias; BATCH];
        for (value, &weight) in seen.iter().zip(weights) {
            add_scaled(&mut sum, value, weight);
        }
        for (unit, sum) in unit.iter_mut().zip(sum) {
            *unit = if sum > floor { sum } else { floor };
        }
    }
}

/// The sum over the samples of their values times their weights. Several running sums let the additions overlap.
#[inline(always)]
fn weighted_sum(block: &Block, weights: &PerSample) -> Lanes {
    const SUMS: usize = 8;
    let mut sums = [Lanes::ZERO; SUMS];
    for (values, weights) in block.as_chunks::<SUMS>().0.iter().zip(weights.as_chunks::<SUMS>().0) {
        for sum in 0..SUMS {
            sums[sum] += values[sum] * weights[sum];
        }
    }
    (sums[0] + sums[4]) + (sums[1] + sums[5]) + (sums[2] + sums[6]) + (sums[3] + sums[7])
}

/// Adam with decoupled weight decay. The warm-up stands in for its bias correction.
#[inline(always)]
fn adam(weights: &mut [f32], [gradients, means, squares]: [&mut [f32]; 3], Update { rate, decay }: Update) {
    for (((weight, gradient), mean), square) in weights.iter_mut().zip(gradients).zip(means).zip(squares) {
        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * (*gradient + VARIANCE_FLOOR);
        *square = VARIANCE_MEMORY * *square + (1.0 - VARIANCE_MEMORY) * (*gradient * *gradient + VARIANCE_FLOOR);
        *weight -= rate * (*mean / square.sqrt() + decay * *weight);
        *gradient = 0.0;
    }
}
