//! The retrieved futures of one player, and their median.

use serde::{Deserialize, Serialize};

use super::path::Path;
use crate::learn::lanes::{Lanes, wide};

pub(super) const MOST_NEIGHBOURS: usize = 24;
pub(super) const MOST_FUTURES: usize = 2 * MOST_NEIGHBOURS;

/// Steps of Weiszfeld's method. More change the forecast by less than its noise.
const MEDIAN_STEPS: usize = 2;
/// Futures nearer than this share of the time ahead, in paces, pull on the median no harder.
const MEDIAN_SOFTNESS: f32 = 0.08;

/// One thing that the player might do. Lengths are in seconds of travel at the pace.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Future {
    pub path: Path,
    /// Its weight at each knot: zero where its case ended sooner.
    pub weight: Lanes,
}

/// The case that a future came from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Source {
    pub player: u64,
    pub id: u32,
    pub age: f32,
    pub is_place: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Futures {
    #[serde(with = "serde_arrays")]
    futures: [Future; MOST_FUTURES],
    #[serde(with = "serde_arrays")]
    sources: [Source; MOST_FUTURES],
    count: u8,
}

impl Futures {
    pub fn new() -> Self {
        Self { futures: [Future::default(); MOST_FUTURES], sources: [Source::default(); MOST_FUTURES], count: 0 }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, future: Future, source: Source) {
        let index = usize::from(self.count);
        if index < MOST_FUTURES {
            (self.futures[index], self.sources[index]) = (future, source);
            self.count += 1;
        }
    }

    pub fn len(&self) -> usize {
        usize::from(self.count).min(MOST_FUTURES)
    }

    pub fn all(&self) -> &[Future] {
        &self.futures[..self.len()]
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources[..self.len()]
    }

    pub fn all_mut(&mut self) -> &mut [Future] {
        let count = self.len();
        &mut self.futures[..count]
    }
}

/// The middle of some futures at each knot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Median {
    pub path: Path,
    /// The mean distance of the futures from it.
    pub spread: Lanes,
    /// The futures' total weight.
    pub weight: Lanes,
}

impl Median {
    /// The weighted geometric median, or `fallback` at knots that no future reaches.
    pub fn of(futures: &[Future], fallback: &Path, times: Lanes) -> Self {
        /// The fallback's weight: too little to matter beside any future.
        const TRACE: f32 = 1e-12;
        wide(
            #[inline(always)]
            || {
                let (mut sum, mut weight) = (*fallback * TRACE, Lanes::splat(TRACE));
                for future in futures {
                    sum = sum + future.path * future.weight;
                    weight += future.weight;
                }
                let mut median = Self { path: sum * (Lanes::splat(1.0) / weight), spread: Lanes::ZERO, weight };
                let softness = times * times * (MEDIAN_SOFTNESS * MEDIAN_SOFTNESS);
                for _ in 0..MEDIAN_STEPS {
                    let (mut sum, mut pulls, mut spread) = (*fallback * TRACE, Lanes::splat(TRACE), Lanes::ZERO);
                    for future in futures {
                        let distance = ((future.path - median.path).length_squared() + softness).sqrt();
                        let pull = future.weight / distance;
                        sum = sum + future.path * pull;
                        pulls += pull;
                        spread += future.weight * distance;
                    }
                    median.path = sum * (Lanes::splat(1.0) / pulls);
                    median.spread = spread / weight;
                }
                median
            },
        )
    }
}
