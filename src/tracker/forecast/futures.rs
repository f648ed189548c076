//! The retrieved futures of one player, and their median.

use std::array::from_fn;

use serde::{Deserialize, Serialize, Serializer};

use crate::learn::lanes::{Lanes, wide};
use crate::tracker::path::{HORIZON, Path};

pub(crate) const MOST_NEIGHBOURS: usize = 24;
pub(crate) const MOST_FUTURES: usize = MOST_NEIGHBOURS + MOST_NEIGHBOURS / 2;

/// Steps of Weiszfeld's method. More change the forecast by less than its noise.
const MEDIAN_STEPS: usize = 2;

/// One thing that the player might do. Lengths are in seconds of travel at the pace.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Future {
    pub path: Path,
    /// Its weight at each knot: zero where its case ended sooner.
    pub weight: Lanes,
}

/// The case that a future came from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Source {
    pub player: u64,
    pub age: f32,
    pub is_place: bool,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "Vec<(Future, Source)>")]
pub(crate) struct Futures {
    futures: [Future; MOST_FUTURES],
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

    /// Leaves no source that names `player`. Their futures stay, as no one's, until the next search.
    pub fn forget(&mut self, player: u64) {
        self.sources.iter_mut().filter(|source| source.player == player).for_each(|source| source.player = 0);
    }

    pub fn len(&self) -> usize {
        usize::from(self.count).min(MOST_FUTURES)
    }

    pub fn all(&self) -> &[Future] {
        &self.futures[..self.len()]
    }

    pub fn total_weight(&self) -> Lanes {
        self.all().iter().fold(Lanes::splat(1e-12), |total, future| total + future.weight)
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources[..self.len()]
    }

    pub fn all_mut(&mut self) -> &mut [Future] {
        let count = self.len();
        &mut self.futures[..count]
    }
}

impl Serialize for Futures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.all().iter().zip(self.sources()))
    }
}

impl From<Vec<(Future, Source)>> for Futures {
    fn from(saved: Vec<(Future, Source)>) -> Self {
        // Filling an empty one would put two more copies on the stack.
        let at = |index: usize| saved.get(index).copied().unwrap_or_default();
        let count = saved.len().min(MOST_FUTURES) as u8;
        Self { futures: from_fn(|index| at(index).0), sources: from_fn(|index| at(index).1), count }
    }
}

/// The middle of some futures at each knot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Median {
    pub path: Path,
    /// The mean distance of the futures from it.
    pub spread: Lanes,
    /// The futures' total weight.
    pub weight: Lanes,
    /// Where the first group pulls it, and that group's share of the pull.
    pub first_pull: Path,
    pub first_share: Lanes,
}

/// A weighted sum of paths.
#[derive(Clone, Copy)]
struct Sum {
    path: Path,
    weight: Lanes,
}

impl Sum {
    /// Holds only `fallback`, with too little weight to matter beside any future.
    #[inline(always)]
    fn new(fallback: &Path) -> Self {
        const TRACE: f32 = 1e-12;
        Self { path: *fallback * TRACE, weight: Lanes::splat(TRACE) }
    }

    #[inline(always)]
    fn add(&mut self, path: Path, weight: Lanes) {
        self.path = self.path + path * weight;
        self.weight += weight;
    }

    #[inline(always)]
    fn mean(&self) -> Path {
        self.path * (Lanes::splat(1.0) / self.weight)
    }
}

impl Median {
    /// From 0 to 1: how far the futures that reach each knot can stand in for those that reach the horizon.
    pub fn reach(&self) -> Lanes {
        let share = (self.weight / (self.weight.0[HORIZON] + 1e-6)).min(Lanes::splat(1.0));
        share * 1.15 / (share + 0.15)
    }

    /// The weighted geometric median of both groups of futures; or `fallback` where none reaches.
    ///
    /// Futures nearer than `softness` pull on it no harder.
    pub fn of(groups: [&[Future]; 2], fallback: &Path, softness: Lanes) -> Self {
        wide(
            #[inline(always)]
            || {
                let softness = softness * softness;
                let mut total = Sum::new(fallback);
                for futures in groups {
                    for future in futures {
                        total.add(future.path, future.weight);
                    }
                }
                let (mut path, mut spread, mut sums) = (total.mean(), Lanes::ZERO, [total; 2]);
                for _ in 0..MEDIAN_STEPS {
                    spread = Lanes::ZERO;
                    for (sum, futures) in sums.iter_mut().zip(groups) {
                        let mut pulled = Sum::new(fallback);
                        for future in futures {
                            let square = (future.path - path).length_squared() + softness;
                            let pull = future.weight * square.rough_inverse_sqrt();
                            pulled.add(future.path, pull);
                            spread += pull * square;
                        }
                        *sum = pulled;
                    }
                    path = Sum { path: sums[0].path + sums[1].path, weight: sums[0].weight + sums[1].weight }.mean();
                }
                Self {
                    path,
                    spread: spread / total.weight,
                    weight: total.weight,
                    first_pull: sums[0].mean(),
                    first_share: sums[0].weight / (sums[0].weight + sums[1].weight),
                }
            },
        )
    }
}
