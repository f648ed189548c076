//! Measures how far apart an entity's rows are.

use super::Row;
use crate::learn::stats::quantile;

/// The times from each entity's rows to its next ones.
#[derive(Default)]
pub(super) struct Steps {
    /// Each entity's latest match and time.
    latest: Vec<Option<(u32, f64)>>,
    seconds: Vec<f64>,
}

impl Steps {
    /// Takes rows in time order.
    pub fn note(&mut self, row: &Row) {
        self.latest.resize(self.latest.len().max(row.entity.index() + 1), None);
        let before = self.latest[row.entity.index()].replace((row.match_index, row.time));
        let before = before.filter(|&(match_index, time)| match_index == row.match_index && time < row.time);
        self.seconds.extend(before.map(|(_, time)| row.time - time));
    }

    pub fn count(&self) -> usize {
        self.seconds.len()
    }

    pub fn median(&self) -> Option<f64> {
        quantile(self.seconds.iter().copied(), 0.5)
    }
}
