//! Learned numbers with one column for each objective or prototype, which a planner superimposes.

use serde::{Deserialize, Serialize};

/// Rows are padded to a multiple of this, and summed in this many lanes, so that the sum vectorises in a fixed order.
const LANES: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Table {
    width: usize,
    values: Vec<f32>,
}

impl Table {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let width = Self::width_for(columns);
        Self { width, values: vec![0.0; rows * width] }
    }

    fn width_for(columns: usize) -> usize {
        columns.max(1).next_multiple_of(LANES)
    }

    /// How many weights [`mix`](Self::mix) takes; those past the last column count for nothing.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn at(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.values[row * self.width + column]
    }

    pub fn set_column(&mut self, column: usize, values: &[f32]) {
        values.iter().enumerate().for_each(|(row, &value)| *self.at(row, column) = value);
    }

    /// The weighted sum of one row.
    pub fn mix(&self, row: usize, weights: &[f32]) -> f32 {
        let mut sums = [0.0; LANES];
        let values = self.values[row * self.width..][..self.width].as_chunks::<LANES>().0;
        for (values, weights) in values.iter().zip(weights.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                sums[lane] += values[lane] * weights[lane];
            }
        }
        sums.iter().sum()
    }

    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        self.width == Self::width_for(columns)
            && self.values.len() == rows * self.width
            && self.values.iter().all(|value| (0.0..=1e12).contains(value))
    }
}
