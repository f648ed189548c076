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

    /// Removes every value that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        *self = self.values().iter().copied().filter(|&value| keep(value)).collect();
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

/// Takes the first `N` values, newest first.
impl<T: Copy + Default, const N: usize> FromIterator<T> for Recent<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut recent = Self::default();
        for (slot, value) in recent.values.iter_mut().zip(values) {
            *slot = value;
            recent.len += 1;
        }
        recent
    }
}

impl<T: Copy + Default, const N: usize> From<Vec<T>> for Recent<T, N> {
    fn from(values: Vec<T>) -> Self {
        values.into_iter().collect()
    }
}

impl<T: Copy + Default, const N: usize> From<Recent<T, N>> for Vec<T> {
    fn from(recent: Recent<T, N>) -> Self {
        recent.values().to_vec()
    }
}
