//! From values to places on a chart, with round numbers at the ticks.

use serde::Serialize;

/// About how many intervals an axis is cut into.
const INTERVALS: f64 = 5.0;

/// Beyond this, and below its inverse, a label would not fit.
const LARGEST: f64 = 1e12;

/// A labelled place on an axis.
#[derive(Serialize)]
pub(super) struct Tick {
    at: f64,
    label: String,
}

/// A linear map from a range of values onto a range of pixels.
pub(super) struct Axis {
    values: (f64, f64),
    pixels: (f64, f64),
    step: f64,
}

impl Axis {
    /// An axis that spans exactly the finite `values`, or a unit range if they span nothing.
    pub fn spanning(values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let ends = values.filter(|value| value.is_finite()).map(|value| value.clamp(-LARGEST, LARGEST));
        let ends = ends.map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let high = if high - low > 1.0 / LARGEST { high } else { low + low.abs().max(1.0) };
        let rough = (high - low) / INTERVALS;
        let decade = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade).find(|step| step * 1.3 >= rough);
        Self { values: (low, high), pixels, step: step.unwrap_or(10.0 * decade) }
    }

    /// The axis widened to end on ticks.
    pub fn rounded(self) -> Self {
        let (low, high) = self.steps(f64::floor, f64::ceil);
        Self { values: (low * self.step, high * self.step), ..self }
    }

    /// The pixel of `value`, kept on the axis and rounded to keep files small.
    pub fn place(&self, value: f64) -> f64 {
        let share = ((value - self.values.0) / (self.values.1 - self.values.0)).clamp(0.0, 1.0);
        ((self.pixels.0 + share * (self.pixels.1 - self.pixels.0)) * 10.0).round() / 10.0
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let decimals = (-libm::log10(self.step)).ceil().clamp(0.0, 12.0) as usize;
        let (first, last) = self.steps(f64::ceil, f64::floor);
        let values = (0..=(last - first) as u8).map(|index| (first + f64::from(index)) * self.step);
        values.map(|value| Tick { at: self.place(value), label: format!("{value:.decimals$}") }).collect()
    }

    /// Both ends, counted in steps, forgiving the rounding of an end that lies on a tick.
    fn steps(&self, low: fn(f64) -> f64, high: fn(f64) -> f64) -> (f64, f64) {
        let snapped = |value: f64| (value / self.step * 1e6).round() / 1e6;
        (low(snapped(self.values.0)), high(snapped(self.values.1)))
    }
}
