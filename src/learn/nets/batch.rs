//! Shuffled batches of samples, laid out so that training's sums vectorise and keep a fixed order.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::config::LearnerConfig;
use super::loss::Loss;
use super::rows::Rows;
use super::samples::Shape;
use crate::learn::lanes::{LANES, Lanes};

pub(super) const BATCH: usize = 32;
/// Samples between weight updates are `BATCH` times this; an update costs as much as half a batch.
const BATCHES_PER_UPDATE: usize = 2;
/// A small set is passed over more often than `epochs`, until it has had this many updates.
const MIN_UPDATES: usize = 200;
/// The share of training over which the rate climbs to its peak. It then falls to zero.
const WARM_UP: f32 = 0.05;

/// One value of each sample in a batch.
pub(super) type PerSample = [f32; BATCH];
/// Eight neighbouring values of each sample in a batch.
pub(super) type Block = [Lanes; BATCH];

/// One step of the optimiser.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub rate: f32,
    pub decay: f32,
}

pub(super) struct Batch {
    rows: [usize; BATCH],
    pub inputs: Vec<PerSample>,
    /// The inputs again, as far as they fill whole blocks.
    pub blocks: Vec<Block>,
    /// The update that is due after this batch.
    pub update: Option<Update>,
}

impl Batch {
    /// Replaces each sample's raw outputs by its loss's derivatives.
    pub fn replace_by_deltas(&self, outputs: &mut [PerSample], loss: Loss, targets: &Rows) {
        for_each_sample(outputs, |sample, values| loss.delta(values, targets.get(self.rows[sample])));
    }

    fn fetch(&mut self, inputs: &Rows) {
        for (sample, &row) in self.rows.iter().enumerate() {
            let row = inputs.get(row);
            self.inputs.iter_mut().zip(row).for_each(|(input, &value)| input[sample] = value);
            self.blocks.iter_mut().zip(row.as_chunks().0).for_each(|(block, &values)| block[sample] = Lanes(values));
        }
    }
}

/// Calls `learn` with every batch of a whole training.
pub(super) fn for_each_batch(inputs: &Rows, config: &LearnerConfig, rng: &mut Pcg32, mut learn: impl FnMut(&Batch)) {
    let updates = (inputs.len() * config.epochs / (BATCH * BATCHES_PER_UPDATE)).max(MIN_UPDATES);
    let mut order: Vec<usize> = (0..inputs.len()).collect();
    let mut used = order.len();
    let mut batch = Batch {
        rows: [0; BATCH],
        inputs: vec![[0.0; BATCH]; inputs.width],
        blocks: vec![[Lanes::ZERO; BATCH]; inputs.width / LANES],
        update: None,
    };
    for update in 0..updates {
        let done = (update as f32 + 0.5) / updates as f32;
        let rate = config.rate * (done / WARM_UP).min(1.0 - done);
        for part in 1..=BATCHES_PER_UPDATE {
            batch.rows.fill_with(|| {
                if used == order.len() {
                    order.shuffle(rng);
                    used = 0;
                }
                used += 1;
                order[used - 1]
            });
            batch.fetch(inputs);
            batch.update = (part == BATCHES_PER_UPDATE).then_some(Update { rate, decay: config.decay });
            learn(&batch);
        }
    }
}

/// Lets `change` edit one sample's outputs at a time.
pub(super) fn for_each_sample(outputs: &mut [PerSample], mut change: impl FnMut(usize, &mut [f32])) {
    let mut values = [0.0; Shape::MAX_OUTPUTS];
    let values = &mut values[..outputs.len()];
    for sample in 0..BATCH {
        values.iter_mut().zip(&*outputs).for_each(|(value, output)| *value = output[sample]);
        change(sample, values);
        values.iter().zip(&mut *outputs).for_each(|(value, output)| output[sample] = *value);
    }
}
