//! The account of every sighting handed over.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use crossbeam::utils::CachePadded;

/// What became of the sightings handed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All that were handed over: the sum of the others and [`waiting`](Self::waiting).
    pub handed: u64,
    /// Learned from, and answered.
    pub observed: u64,
    /// Left out as late or repeated.
    pub skipped: u64,
    /// Refused by the learner, as when a label is too long. The next `flush` gives the reason.
    pub refused: u64,
    /// Pushed out of a full queue, or abandoned at shutdown. Raise [`queue`](super::BackgroundConfig::queue) if this
    /// grows in bursts; if it grows steadily, the thread cannot keep up.
    pub dropped: u64,
}

impl Counts {
    /// Sightings in the queue, or being worked on.
    pub fn waiting(&self) -> u64 {
        self.handed - self.observed - self.skipped - self.refused - self.dropped
    }
}

/// A count that one thread adds to at a time, on a cache line of its own.
#[derive(Debug, Default)]
pub(super) struct Counter(CachePadded<AtomicU64>);

impl Counter {
    pub fn add(&self, count: usize) {
        self.0.store(self.get() + count as u64, Release);
    }

    fn get(&self) -> u64 {
        self.0.load(Acquire)
    }
}

/// The game adds to `handed` and `dropped`, and the background thread to the rest.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub handed: Counter,
    pub dropped: Counter,
    pub observed: Counter,
    pub skipped: Counter,
    pub refused: Counter,
}

impl Ledger {
    pub fn counts(&self) -> Counts {
        let [observed, skipped, refused, dropped] =
            [&self.observed, &self.skipped, &self.refused, &self.dropped].map(Counter::get);
        // Read last, so that it includes everything counted above.
        Counts { handed: self.handed.get(), observed, skipped, refused, dropped }
    }
}
