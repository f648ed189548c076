//! Appraises each recalled case: how much its future should count, and how it should be moved to fit the present.
//!
//! A small network does this from how the case differs from now. It sees nothing of any one level or player, so it is
//! fitted once, by `data/fit_appraisal.py`. Eight cases go through it at a time, one in each lane.

#[cfg(all(test, feature = "trace"))]
mod examples;
mod features;
mod query;
mod weights;

pub(crate) use features::Batch;
use features::{CLUES, LEVERS, RerankFeatures};
pub(crate) use query::Query;

use crate::learn::lanes::{LANES, Lanes, add_scaled};
use crate::tracker::forecast::futures::Future;
use crate::tracker::path::Path;

const HIDDEN: usize = 24;
/// The logarithm of a weight half way to the horizon and at it; then each lever's pull, level and upwards.
const OUTPUTS: usize = 2 + 2 * LEVERS;
/// Limits, which hold for play unlike any that was fitted.
const LARGEST_CLUE: f32 = 4.0;
const LARGEST_LOG_WEIGHT: f32 = 20.0;
const LARGEST_PULL: f32 = 1.5;
/// How much of a future's shift applies at each knot.
const SHIFT_BY_KNOT: Lanes = Lanes([0.14, 0.4, 0.7, 1.0, 1.0, 1.0, 1.0, 1.0]);
/// How far each knot's weight is from the one half way towards the one at the horizon.
const LATENESS: Lanes = Lanes([0.0, 0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0]);

/// The network, primed with what is the same for every case.
pub(crate) struct Reranker<'a> {
    pub present: Query<'a>,
    /// For cases of motion, and of place.
    biases: [[f32; HIDDEN]; 2],
}

impl<'a> Reranker<'a> {
    pub fn new(present: Query<'a>) -> Self {
        let (context, mut shared, mut biases) = (present.context(), [0.0; HIDDEN], weights::LIBRARY);
        for (row, value) in weights::CONTEXT.iter().zip(context) {
            add_scaled(&mut shared, row, value);
        }
        biases.iter_mut().for_each(|bias| add_scaled(bias, &shared, 1.0));
        Self { present, biases }
    }

    /// Weighs and shifts the `futures` that `batch` describes.
    #[inline(always)]
    pub fn appraise(&self, batch: &Batch, is_place: bool, futures: &mut [Future]) {
        let clues = RerankFeatures::new(&self.present, batch, is_place);
        #[cfg(all(test, feature = "trace"))]
        examples::note(&self.present, is_place, &clues, futures);

        let hidden =
            layer::<CLUES, HIDDEN, 12>(&clues.values, &weights::CLUES, &self.biases[usize::from(is_place)], bounded);
        let outputs = layer::<HIDDEN, OUTPUTS, 9>(&hidden, &weights::OUTPUTS, &weights::OUTPUT_BIAS, rectified);
        let early = outputs[0].within(LARGEST_LOG_WEIGHT).rough_exp2();
        let late = outputs[1].within(LARGEST_LOG_WEIGHT).rough_exp2();
        let mut shift = Path::default();
        for (lever, &[level, upwards]) in clues.levers.iter().zip(outputs[2..].as_chunks().0) {
            let level = level.within(LARGEST_PULL);
            shift = shift + lever.times(&Path([level, level, upwards.within(LARGEST_PULL)]));
        }
        let shift = self.present.frame.world_path(&shift) * self.present.horizon;
        for (lane, future) in futures.iter_mut().enumerate().take(LANES) {
            future.path = future.path + Path::splat(shift.at(lane)) * SHIFT_BY_KNOT;
            future.weight = future.weight * (LATENESS * late.0[lane] + (Lanes::splat(1.0) - LATENESS) * early.0[lane]);
        }
    }
}

#[inline(always)]
fn bounded(clue: Lanes) -> Lanes {
    clue.within(LARGEST_CLUE)
}

#[inline(always)]
fn rectified(unit: Lanes) -> Lanes {
    unit.max(Lanes::ZERO)
}

/// One layer, whose inputs go through `activate`. `GROUP` sums are worked on together: as many as fit in registers.
#[inline(always)]
fn layer<const FROM: usize, const TO: usize, const GROUP: usize>(
    inputs: &[Lanes; FROM],
    weights: &[[f32; TO]; FROM],
    bias: &[f32; TO],
    activate: impl Fn(Lanes) -> Lanes,
) -> [Lanes; TO] {
    const { assert!(TO.is_multiple_of(GROUP)) };
    let mut outputs = [Lanes::ZERO; TO];
    for (group, outputs) in outputs.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
        let mut sums = [Lanes::ZERO; GROUP];
        for (sum, &bias) in sums.iter_mut().zip(&bias[group * GROUP..]) {
            *sum = Lanes::splat(bias);
        }
        for (&input, row) in inputs.iter().zip(weights) {
            let input = activate(input);
            for (sum, &weight) in sums.iter_mut().zip(&row.as_chunks::<GROUP>().0[group]) {
                *sum += input * weight;
            }
        }
        *outputs = sums;
    }
    outputs
}
