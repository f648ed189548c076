//! A network with one hidden layer that learns on every frame, in bounded work, by replaying recent examples.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::dense::rectified;
use super::lanes::{add_scaled, low_bits, wide, within};
use super::matrix::Matrix;
use super::ring::Ring;

pub(crate) const SIGNALS: usize = 96;
const TAGS: usize = 3;
const HIDDEN: usize = 48;
/// The outputs are this many vectors in three dimensions: each x, then each y, then each z.
const VECTORS: usize = 4;
const OUTPUTS: usize = 3 * VECTORS;
const EMBEDDINGS: usize = 1 << u8::BITS;

const MOST_REMEMBERED: usize = 4096;
/// Old examples replayed with each new one.
const REPLAYS: usize = 3;
const FIRST_WEIGHTS: f32 = 0.12;
/// No weight grows past this, so that no input can make the network diverge.
const LARGEST_WEIGHT: f32 = 4.0;
const INPUT_RATE: f32 = 0.01;
const OUTPUT_RATE: f32 = 0.002;
const EMBEDDING_RATE: f32 = 0.03;
/// How much each vector's miss counts.
const IMPORTANCE: [f32; 4] = [0.5, 0.5, 0.5, 1.0];
/// Misses larger than this all pull equally hard, so that the fit is a median.
const NETWORK_SMALL_MISS: f32 = 0.025;
/// Predictions use a running mean of the weights, which moves this share of the way after each few examples.
const AVERAGING: f32 = 0.02;
const EXAMPLES_PER_AVERAGE: u32 = 4;
/// Inputs and outcomes have 16 bits, and saturate at ±8. A remembered input keeps the upper eight.
const FIXED_POINT: f32 = 4096.0;

/// What the network sees: numbers of about unit size, and hashes of labels, each with a learned meaning.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct NetworkInput {
    #[serde(with = "serde_arrays")]
    signals: [i16; SIGNALS],
    tags: [u8; TAGS],
}

impl NetworkInput {
    pub fn new(signals: &[f32; SIGNALS], tags: [u8; TAGS]) -> Self {
        Self { signals: pack(signals), tags }
    }

    pub fn signals(&self) -> [f32; SIGNALS] {
        unpack(&self.signals, 1.0)
    }
}

fn pack<const N: usize>(values: &[f32; N]) -> [i16; N] {
    values.map(|value| low_bits(within(value, 7.99) * FIXED_POINT) as i16)
}

#[inline(always)]
fn unpack<const N: usize>(packed: &[impl Copy + Into<f32>; N], scale: f32) -> [f32; N] {
    let mut values = [0.0; N];
    for index in 0..N {
        values[index] = packed[index].into() * (scale / FIXED_POINT);
    }
    values
}

/// An input and its outcome, kept for replaying.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Example {
    #[serde(with = "serde_arrays")]
    signals: [i8; SIGNALS],
    tags: [u8; TAGS],
    outcome: [i16; OUTPUTS],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layers {
    input: Matrix<SIGNALS, HIDDEN>,
    output: Matrix<OUTPUTS, HIDDEN>,
}

impl Layers {
    /// The hidden units and the outputs.
    #[inline(always)]
    fn forward(&self, signals: &[f32; SIGNALS], bias: [&[f32; HIDDEN]; TAGS]) -> ([f32; HIDDEN], [f32; OUTPUTS]) {
        let mut hidden = self.input.mix(signals);
        for row in bias {
            add_scaled(&mut hidden, row, 1.0);
        }
        let hidden = rectified(hidden);
        (hidden, self.output.dots(&hidden))
    }
}

/// Starts by predicting zero.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OnlineNetwork {
    learning: Layers,
    average: Layers,
    embeddings: Matrix<EMBEDDINGS, HIDDEN>,
    examples: Ring<Example, MOST_REMEMBERED>,
    learned: u32,
    random: Pcg32,
}

impl OnlineNetwork {
    /// A network that remembers so many `examples`, up to a limit.
    pub fn new(examples: usize) -> Self {
        let [learning, average] = [(); 2].map(|()| Layers { input: Matrix::zeros(), output: Matrix::zeros() });
        let (examples, random) = (Ring::new(examples), Pcg32::seed_from_u64(0));
        let mut network = Self { learning, average, embeddings: Matrix::zeros(), examples, learned: 0, random };
        network.restart();
        network
    }

    /// Forgets everything, without allocating.
    pub fn restart(&mut self) {
        (self.random, self.learned) = (Pcg32::seed_from_u64(0), 0);
        self.learning.input.as_flattened_mut().fill_with(|| self.random.random_range(-1.0..1.0) * FIRST_WEIGHTS);
        self.average.input.as_flattened_mut().fill(0.0);
        self.learning.output.as_flattened_mut().fill(0.0);
        self.average.output.as_flattened_mut().fill(0.0);
        self.embeddings.as_flattened_mut().fill(0.0);
        self.examples.clear();
    }

    /// Forgets the examples, and keeps what they taught.
    pub fn forget_examples(&mut self) {
        self.examples.clear();
    }

    /// How many examples it has had.
    pub fn learned(&self) -> u32 {
        self.learned
    }

    pub fn predict(&self, input: &NetworkInput) -> [f32; OUTPUTS] {
        let bias = input.tags.map(|tag| &self.embeddings[usize::from(tag)]);
        wide(
            #[inline(always)]
            || self.average.forward(&unpack(&input.signals, 1.0), bias).1,
        )
    }

    pub fn learn(&mut self, input: &NetworkInput, outcome: &[f32; OUTPUTS]) {
        let signals = input.signals.map(|signal| (signal.saturating_add(128) >> 8) as i8);
        self.examples.push(Example { signals, tags: input.tags, outcome: pack(outcome) });
        self.learned = self.learned.wrapping_add(1);
        let count = self.examples.len();
        // Fetching every example first lets their cache misses overlap.
        let mut batch = [self.examples[count - 1]; 1 + REPLAYS];
        batch[1..].fill_with(|| self.examples[self.random.random_range(0..count as u32) as usize]);
        wide(
            #[inline(always)]
            || {
                for example in &batch {
                    self.descend(example);
                }
                if self.learned.is_multiple_of(EXAMPLES_PER_AVERAGE) {
                    // The first weights are soon outgrown, so a young mean follows closely.
                    self.update_average(AVERAGING.max(20.0 / (self.learned as f32 + 16.0)));
                }
            },
        );
    }

    #[inline(always)]
    fn descend(&mut self, example: &Example) {
        let (signals, tags) = (unpack(&example.signals, 256.0), example.tags);
        let (hidden, said) = self.learning.forward(&signals, tags.map(|tag| &self.embeddings[usize::from(tag)]));
        let mut pull = unpack(&example.outcome, 1.0);
        add_scaled(&mut pull, &said, -1.0);
        for (vector, importance) in IMPORTANCE.into_iter().enumerate() {
            let (x, y, z) = (pull[vector], pull[VECTORS + vector], pull[2 * VECTORS + vector]);
            let scale = importance / ((x * x + y * y + z * z).sqrt() + NETWORK_SMALL_MISS);
            (pull[vector], pull[VECTORS + vector], pull[2 * VECTORS + vector]) = (x * scale, y * scale, z * scale);
        }
        let mut gradient = self.learning.output.mix(&pull);
        for (gradient, unit) in gradient.iter_mut().zip(hidden) {
            *gradient = if unit > 0.0 { *gradient } else { 0.0 };
        }
        self.learning.output.add_outer(&pull, &hidden, OUTPUT_RATE);
        self.learning.input.add_outer(&signals, &gradient, INPUT_RATE);
        for tag in tags {
            add_scaled(&mut self.embeddings[usize::from(tag)], &gradient, EMBEDDING_RATE);
        }
    }

    #[inline(always)]
    fn update_average(&mut self, share: f32) {
        let inputs = (self.average.input.as_flattened_mut(), self.learning.input.as_flattened_mut());
        let outputs = (self.average.output.as_flattened_mut(), self.learning.output.as_flattened_mut());
        for (averages, weights) in [inputs, outputs] {
            for (average, weight) in averages.iter_mut().zip(weights) {
                *weight = within(*weight, LARGEST_WEIGHT);
                *average += (*weight - *average) * share;
            }
        }
    }
}
