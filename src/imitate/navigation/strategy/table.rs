//! Learned numbers with one column for each objective or prototype, which a planner superimposes.

use serde::{Deserialize, Serialize};

use crate::learn::lanes::LANES;
use crate::learn::vectors::dot;

/// Rows are padded to a multiple of [`LANES`], so that their sums vectorise in a fixed order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PolicyTable {
    width: usize,
    values: Vec<f32>,
}

impl PolicyTable {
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
        dot(&self.values[row * self.width..][..self.width], weights)
    }

    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        self.width == Self::width_for(columns)
            && self.values.len() == rows * self.width
            && self.values.iter().all(|value| (0.0..=1e12).contains(value))
    }
}
