//! A matrix whose size is part of its type, for learners that run on every frame.

use std::ops::{Deref, DerefMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lanes::{Lanes, add_scaled, products};

#[derive(Clone, Debug)]
pub(crate) struct Matrix<const ROWS: usize, const COLUMNS: usize>(Box<Aligned<[[f32; COLUMNS]; ROWS]>>);

/// Starts on a cache line, so that no SIMD load or store straddles two.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Aligned<T>(T);

impl<const ROWS: usize, const COLUMNS: usize> Matrix<ROWS, COLUMNS> {
    pub fn zeros() -> Self {
        Self(Box::new(Aligned([[0.0; COLUMNS]; ROWS])))
    }

    /// The sum of the rows, each scaled by its input.
    #[inline(always)]
    pub fn mix(&self, input: &[f32; ROWS]) -> [f32; COLUMNS] {
        let mut sum = [0.0; COLUMNS];
        for (row, &scale) in self.iter().zip(input) {
            add_scaled(&mut sum, row, scale);
        }
        sum
    }

    /// The dot product of each row with `input`.
    #[inline(always)]
    pub fn dots(&self, input: &[f32; COLUMNS]) -> [f32; ROWS] {
        let mut partial = [Lanes::ZERO; ROWS];
        for (partial, row) in partial.iter_mut().zip(self.iter()) {
            *partial = products(row, input);
        }
        // Unless the two passes are kept apart, the compiler vectorises across rows, which is three times slower.
        let mut sums = [0.0; ROWS];
        for (sum, partial) in sums.iter_mut().zip(std::hint::black_box(&partial)) {
            *sum = partial.sum();
        }
        sums
    }

    /// Adds the outer product of `down` and `across`, times `scale`.
    #[inline(always)]
    pub fn add_outer(&mut self, down: &[f32; ROWS], across: &[f32; COLUMNS], scale: f32) {
        let mut across = *across;
        across.iter_mut().for_each(|value| *value *= scale);
        for (row, &scale) in self.iter_mut().zip(down) {
            add_scaled(row, &across, scale);
        }
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Deref for Matrix<ROWS, COLUMNS> {
    type Target = [[f32; COLUMNS]; ROWS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0.0
    }
}

impl<const ROWS: usize, const COLUMNS: usize> DerefMut for Matrix<ROWS, COLUMNS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.0
    }
}

/// As runs, each a count of zeros and the values after them, since a young learner is mostly zeros.
impl<const ROWS: usize, const COLUMNS: usize> Serialize for Matrix<ROWS, COLUMNS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_zero = |value: &f32| value.to_bits() == 0;
        let runs = self.as_flattened().chunk_by(|value, next| is_zero(value) || !is_zero(next)).map(|run| {
            let zeros = run.iter().take_while(|value| is_zero(value)).count();
            (zeros, &run[zeros..])
        });
        runs.collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, const ROWS: usize, const COLUMNS: usize> Deserialize<'de> for Matrix<ROWS, COLUMNS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut matrix, wrong_size) = (Self::zeros(), || D::Error::custom("a matrix has the wrong size"));
        let mut rest = matrix.as_flattened_mut();
        for (zeros, values) in Vec::<(usize, Vec<f32>)>::deserialize(deserializer)? {
            let run = rest.split_off_mut(..zeros.saturating_add(values.len())).ok_or_else(wrong_size)?;
            run[zeros..].copy_from_slice(&values);
        }
        if rest.is_empty() { Ok(matrix) } else { Err(wrong_size()) }
    }
}
