//! The index's workload: a sliding window over recorded play. Shared with the crate in `benches/peers`.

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
/// Untimed steps that wear the tree in.
const WARM_UP: usize = 4_000;
/// Timed steps in a lap.
pub const LAP: usize = 2_000;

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
        // kiddo refuses a key when a full leaf cannot be split. Skipping it only makes kiddo's job smaller.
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
    has_lapped: bool,
}

impl<const D: usize, C: Contender<D>> Churn<D, C> {
    pub fn new(play: &Play, size: usize) -> Self {
        let mut churn =
            Self { contender: C::new(size), keys: play.keys(size + WARM_UP + LAP + DELAY), size, has_lapped: false };
        (0..).zip(&churn.keys[..size]).for_each(|(id, key)| churn.contender.insert(id, key));
        (0..WARM_UP).for_each(|row| churn.swap(row, row + size));
        churn
    }

    fn swap(&mut self, old: usize, new: usize) {
        let id = (old % self.size) as u32;
        self.contender.remove(id, &self.keys[old]);
        self.contender.insert(id, &self.keys[new]);
    }

    /// Times [`LAP`] steps of a removal, an insert and a query, and gives their mean reach. Every lap has the same steps.
    pub fn lap(&mut self) -> (Duration, f32) {
        if std::mem::replace(&mut self.has_lapped, true) {
            (WARM_UP..WARM_UP + LAP).rev().for_each(|row| self.swap(row + self.size, row));
        }
        let (start, mut reach) = (Instant::now(), 0.0);
        for row in WARM_UP..WARM_UP + LAP {
            self.swap(row, row + self.size);
            reach += self.contender.reach(&self.keys[row + self.size + DELAY]);
        }
        (start.elapsed(), black_box(reach) / LAP as f32)
    }
}
