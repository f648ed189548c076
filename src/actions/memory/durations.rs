//! How long an action lasts.

use serde::{Deserialize, Serialize};

const BINS: usize = 32;
/// The histogram fades over about this many actions.
const MEMORY: f32 = 500.0;

/// A histogram on a logarithmic scale. At 60 Hz each of the first few frames has a bin of its own.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Durations {
    /// How many lengths fell in each bin or a later one.
    reached: [f32; BINS],
    /// The sum of the lengths. One counts for at most a few seconds, so that an idle spell does not outweigh play.
    total: f32,
}

/// Two ages, as places in the histogram.
#[derive(Clone, Copy)]
pub struct Span(f32, f32);

impl Span {
    pub fn new(from: f32, to: f32) -> Self {
        Self(place(from), place(to))
    }
}

impl Durations {
    pub fn add(&mut self, beats: f32) {
        self.total = self.total * (1.0 - 1.0 / MEMORY) + beats.min(60.0);
        let bin = place(beats) as usize;
        for (at, count) in self.reached.iter_mut().enumerate() {
            *count = *count * (1.0 - 1.0 / MEMORY) + f32::from(at <= bin);
        }
    }

    /// The mean length in beats, starting from a quarter of a second.
    pub fn mean(&self) -> f32 {
        (self.total + 5.0) / (self.reached[0] + 1.0)
    }

    /// The chance of lasting through a span, leaning on a `prior`; and how many reached its start.
    pub fn survival(&self, Span(from, to): Span, prior: f32) -> (f32, f32) {
        let reached = |place: f32| {
            let [this, next] = [0, 1].map(|step| self.reached[(place as usize + step).min(BINS - 1)]);
            this + (next - this) * place.fract()
        };
        ((reached(to) + prior) / (reached(from) + 1.0), reached(from))
    }
}

fn place(beats: f32) -> f32 {
    // The offset puts whole frames inside their bins, where rounding cannot move them.
    (5.0 * libm::log2f(1.0 + 3.0 * beats) + 0.04).min(BINS as f32 - 1.0)
}
