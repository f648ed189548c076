//! The index's workload: a sliding window over recorded play. Shared with the crate in `benches/peers`.
//!
//! Every value is nudged by at most 0.0005, about a thousandth of the distance between neighbours. Recorded play
//! repeats values exactly, and kiddo refuses a key when a full leaf has only one value on its axis.

mod features;

use std::hint::black_box;
use std::num::NonZero;
use std::time::{Duration, Instant};

use forecase::index::{Index, Neighbour};
use kiddo::{MutableKdTree, SquaredEuclidean};

pub use features::Play;

/// The numbers of cases that are tried.
pub const SIZES: [usize; 3] = [1_000, 16_000, 160_000];
/// Neighbours in each query.
pub const WANTED: usize = 24;
/// A case joins only once its future is known, so a query is this many rows ahead of the newest case.
const DELAY: usize = 20;
/// Timed steps in a full lap.
pub const LAP: usize = 2_000;
/// The first row to leave in a lap. Twice as many untimed steps as the lap has come before it, and wear the tree in.
const FIRST_TIMED: usize = 2 * LAP;

/// Anything that does exact search under churn.
pub trait Contender<const D: usize> {
    fn new(capacity: usize) -> Self;
    fn insert(&mut self, id: u32, key: &[f32; D]);
    fn remove(&mut self, id: u32, key: &[f32; D]);
    /// The squared distance to the furthest of the [`WANTED`] nearest keys.
    fn reach(&self, query: &[f32; D]) -> f32;
}

impl<const D: usize> Contender<D> for Index<D> {
    fn new(capacity: usize) -> Self {
        Self::new(capacity)
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        self.insert(id, key).expect("the id is free and the key is finite");
    }

    fn remove(&mut self, id: u32, _: &[f32; D]) {
        self.remove(id);
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        // The keys are already scaled, as peers need, but this index still pays for its weights.
        self.nearest(query, black_box(&[1.0; D]), &mut [Neighbour::default(); WANTED])[WANTED - 1].distance_squared
    }
}

impl<const D: usize> Contender<D> for MutableKdTree<f32, D> {
    fn new(_: usize) -> Self {
        Self::default()
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        // kiddo refuses a key when a full leaf has one value on its axis. Skipping it only makes kiddo's job smaller.
        let _ = self.add(key, id);
    }

    fn remove(&mut self, id: u32, key: &[f32; D]) {
        self.remove(key, id);
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        let wanted = const { NonZero::new(WANTED).unwrap() };
        self.query(query).nearest_n::<SquaredEuclidean<f32>>(wanted).execute().last().map_or(0.0, |last| last.distance)
    }
}

/// A contender that holds a window of `size` cases.
pub struct Churn<const D: usize, C> {
    contender: C,
    keys: Vec<[f32; D]>,
    size: usize,
    steps: usize,
    has_lapped: bool,
}

impl<const D: usize, C: Contender<D>> Churn<D, C> {
    /// Ready for laps of so many `steps`, at most [`LAP`].
    pub fn new(play: &Play, size: usize, steps: usize) -> Self {
        let keys = play.keys(FIRST_TIMED + LAP + size + DELAY);
        let mut churn = Self { contender: C::new(size), keys, size, steps, has_lapped: false };
        let first = FIRST_TIMED - 2 * steps;
        (first..first + size).for_each(|row| churn.contender.insert((row % size) as u32, &churn.keys[row]));
        (first..FIRST_TIMED).for_each(|row| churn.swap(row, row + size));
        churn
    }

    fn swap(&mut self, old: usize, new: usize) {
        let id = (old % self.size) as u32;
        self.contender.remove(id, &self.keys[old]);
        self.contender.insert(id, &self.keys[new]);
    }

    /// Times steps of a removal, an insert and a query, and gives their mean reach. Every lap has the same steps.
    pub fn lap(&mut self) -> (Duration, f32) {
        let rows = FIRST_TIMED..FIRST_TIMED + self.steps;
        if std::mem::replace(&mut self.has_lapped, true) {
            rows.clone().rev().for_each(|row| self.swap(row + self.size, row));
        }
        let (start, mut reach) = (Instant::now(), 0.0);
        for row in rows {
            self.swap(row, row + self.size);
            reach += self.contender.reach(&self.keys[row + self.size + DELAY]);
        }
        (start.elapsed(), black_box(reach) / self.steps as f32)
    }
}
