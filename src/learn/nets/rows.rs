//! A table of numbers, with a row for each sample.

use crate::learn::vectors::distance_squared;

/// Vectors of one length, side by side in memory.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub width: usize,
    values: Vec<f32>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, values: Vec::new() }
    }

    pub fn push(&mut self, row: &[f32]) {
        self.values.extend_from_slice(row);
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    pub fn get(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        self.values.chunks_exact(self.width.max(1))
    }

    /// New rows of length `width`, each written by `convert` from one of these.
    pub fn map(&self, width: usize, mut convert: impl FnMut(&[f32], &mut [f32])) -> Self {
        let mut values = vec![0.0; self.len() * width];
        self.iter().zip(values.chunks_exact_mut(width)).for_each(|(row, out)| convert(row, out));
        Self { width, values }
    }

    /// As [`map`](Self::map), in place. The rows may only shrink.
    pub fn convert(mut self, width: usize, mut convert: impl FnMut(&[f32], &mut [f32])) -> Self {
        let (rows, mut converted) = (self.len(), vec![0.0; width]);
        for row in 0..rows {
            convert(self.get(row), &mut converted);
            self.values[row * width..][..width].copy_from_slice(&converted);
        }
        self.values.truncate(rows * width);
        Self { width, ..self }
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The indices of the `count` rows nearest to `point`.
    pub fn nearest(&self, point: &[f32], count: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..self.len()).collect();
        // The bits of a number that is not negative sort as the number does.
        indices.sort_by_cached_key(|&index| distance_squared(self.get(index), point).to_bits());
        indices.truncate(count);
        indices
    }

    pub fn select(&self, indices: &[usize]) -> Self {
        Self { width: self.width, values: indices.iter().flat_map(|&index| self.get(index)).copied().collect() }
    }

    /// The mean over rows of `term(column, value)`, for each column.
    pub fn column_means(&self, term: impl Fn(usize, f64) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        for row in self.iter() {
            for (column, (sum, &value)) in sums.iter_mut().zip(row).enumerate() {
                *sum += term(column, f64::from(value));
            }
        }
        sums.iter().map(|sum| sum / self.len().max(1) as f64).collect()
    }
}
