//! How much of a trace a predictor is shown.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::trace::{Row, Trace};

/// Seconds between cold starts.
const COLD_PERIOD: f64 = 30.0;
/// Seconds for which an entity is seen, and then hidden.
const SEEN: Range<f64> = 0.4..2.0;
const HIDDEN: Range<f64> = 1.0..10.0;
const SEED: u64 = 1;

/// How much of a trace a predictor is shown. By default it is all; with less, only movement is scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exposure {
    /// The predictor is built anew every 30 s, and with each match.
    pub cold: bool,
    /// Each entity is seen for 0.4 to 2 s, then hidden for 1 to 10 s. Seen rows are scored against the whole trace.
    pub glimpses: bool,
}

impl Exposure {
    pub(super) fn is_whole(self) -> bool {
        self == Self::default()
    }

    /// The rows that each predictor lasts for.
    pub(super) fn periods(self, trace: &Trace) -> Vec<Range<usize>> {
        let period = |row: &Row| self.cold.then(|| (row.match_index, (row.time / COLD_PERIOD).floor()));
        let mut start = 0;
        let periods = trace.rows().chunk_by(|a, b| period(a) == period(b));
        periods
            .map(|rows| {
                start += rows.len();
                start - rows.len()..start
            })
            .collect()
    }

    /// Whether each row is seen. Every predictor gets the same glimpses.
    pub(super) fn seen(self, trace: &Trace) -> Vec<bool> {
        let mut random = Pcg32::seed_from_u64(SEED);
        // Each entity's match, and when it hides and comes back.
        let mut absences = vec![None; trace.entities().len()];
        let seen = trace.rows().iter().map(|row| {
            let absence: &mut Option<(u32, Range<f64>)> = &mut absences[row.entity.index()];
            absence.take_if(|(match_index, hidden)| *match_index != row.match_index || row.time >= hidden.end);
            let (_, hidden) = absence.get_or_insert_with(|| {
                let hides = row.time + random.random_range(SEEN);
                (row.match_index, hides..hides + random.random_range(HIDDEN))
            });
            !self.glimpses || row.time < hidden.start
        });
        seen.collect()
    }
}
