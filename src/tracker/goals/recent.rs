//! A short memory of values.

use serde::{Deserialize, Serialize};

/// The latest `N` values of something, newest first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub(super) struct Recent<T, const N: usize> {
    #[serde(with = "serde_arrays")]
    values: [T; N],
    len: u8,
}

impl<T: Copy + Default, const N: usize> Default for Recent<T, N> {
    fn default() -> Self {
        Self::empty(T::default())
    }
}

impl<T: Copy + Default, const N: usize> Recent<T, N> {
    pub const fn empty(filler: T) -> Self {
        Self { values: [filler; N], len: 0 }
    }

    pub fn push(&mut self, value: T) {
        self.values.copy_within(..N - 1, 1);
        self.values[0] = value;
        self.len = (self.values().len() + 1).min(N) as u8;
    }

    pub fn values(&self) -> &[T] {
        &self.values[..usize::from(self.len).min(N)]
    }

    /// The share of the values that pass `test`, as if there had also been one that passed by `prior`.
    pub fn share(&self, prior: f32, test: impl Fn(T) -> bool) -> f32 {
        // A fixed length and no branch make this a few vector instructions.
        let count = |passed: u8, (at, &value): (u8, &T)| passed + u8::from((at < self.len) & test(value));
        (f32::from((0..N as u8).zip(&self.values).fold(0, count)) + prior) / (self.values().len() as f32 + 1.0)
    }

    /// Keeps the latest of both, with `other`'s translated.
    pub fn merge(&mut self, other: &Self, translate: impl Fn(T) -> Option<T>) {
        let ours = std::mem::take(self);
        for age in (0..N).rev() {
            let theirs = other.values().get(age).and_then(|&value| translate(value));
            theirs.into_iter().chain(ours.values().get(age).copied()).for_each(|value| self.push(value));
        }
    }
}
