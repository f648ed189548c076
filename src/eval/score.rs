//! The figures of one method on one trace.

use super::{Guesses, Paths};

/// How well positions were forecast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// Rows scored.
    pub rows: usize,
    /// The mean miss, in the trace's unit of length.
    pub miss: f64,
    /// The mean miss as a share of linear lead's, unless that never misses.
    pub error: Option<f64>,
    /// The share of aim points within the hit radius.
    pub hit: f64,
    /// Hits as a multiple of linear lead's, unless that never hits.
    pub hit_multiple: Option<f64>,
    /// The share of outcomes within the radius that claims to hold 90%, if the method states one.
    pub cover: Option<f64>,
}

/// How one method did on one trace. What the trace lacks, or the method never answers, is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The position at the horizon.
    pub movement: Option<Movement>,
    /// Whole paths, in a study of [`Windows`](super::Windows).
    pub paths: Option<Paths>,
    /// The action at the horizon.
    pub action: Guesses,
    /// The next different action, asked at every row.
    pub next_action: Guesses,
    /// The next different action, asked once, as the current one starts.
    pub next_action_at_start: Guesses,
    /// The next goal, asked one second before it is reached.
    pub goal: Guesses,
    /// The next goal, asked at every row that has one before its run ends.
    pub behaviour: Guesses,
}

/// The misses at one row.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub is_given: bool,
    pub miss: f64,
    pub aim_miss: f64,
    pub lead_miss: f64,
}

#[derive(Default)]
pub(super) struct Sums {
    rows: usize,
    miss: f64,
    lead_miss: f64,
    hits: usize,
    lead_hits: usize,
    covered: usize,
    has_position: bool,
    has_radius: bool,
}

impl Sums {
    pub fn add(&mut self, answer: &Answer, hit_radius: f64, stated_radius: Option<f64>) {
        self.rows += 1;
        self.miss += answer.miss;
        self.lead_miss += answer.lead_miss;
        self.hits += usize::from(answer.aim_miss < hit_radius);
        self.lead_hits += usize::from(answer.lead_miss < hit_radius);
        self.covered += usize::from(stated_radius.is_some_and(|radius| answer.miss <= radius));
        self.has_position |= answer.is_given;
        self.has_radius |= stated_radius.is_some();
    }

    pub fn movement(&self) -> Option<Movement> {
        let rows = self.rows as f64;
        self.has_position.then(|| Movement {
            rows: self.rows,
            miss: self.miss / rows,
            error: (self.lead_miss > 0.0).then(|| self.miss / self.lead_miss),
            hit: self.hits as f64 / rows,
            hit_multiple: (self.lead_hits > 0).then(|| self.hits as f64 / self.lead_hits as f64),
            cover: self.has_radius.then(|| self.covered as f64 / rows),
        })
    }
}
