//! The numbers that a network reads.

use smallvec::SmallVec;

use crate::learn::nets::Shape;

/// A network's input, built on the stack.
#[derive(Clone, Debug, Default)]
pub(crate) struct Input(SmallVec<[f32; Shape::MAX_INPUTS]>);

impl Input {
    /// No game's numbers come near this; it keeps a corrupt one finite.
    const LARGEST: f64 = 1e6;

    pub fn add(&mut self, values: impl IntoIterator<Item = f64>) -> &mut Self {
        let bound = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-Self::LARGEST, Self::LARGEST) as f32 };
        self.0.extend(values.into_iter().map(bound));
        self
    }

    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut input = Self::default();
        input.add(values);
        input
    }
}

impl std::ops::Deref for Input {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.0
    }
}

/// Linear near zero and logarithmic beyond 1, so that a learner sees a tremor as clearly as a flick.
pub(crate) fn compress(value: f64) -> f64 {
    libm::log(1.0 + value.abs()).copysign(value)
}
