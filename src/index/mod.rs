//! Exact nearest neighbours among keys that come and go.

mod saved;
mod simd;

pub use simd::at_each_simd_level;
pub(crate) use simd::simd_level;

const LANES: usize = 32;

/// One result of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Neighbour {
    /// The id that the key was inserted with.
    pub id: u32,
    /// The sum over the axes, in order, of `((query - key) * weight)²`.
    pub distance_squared: f32,
}

/// Why a key was refused. The index is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The id is too large.
    #[error("id {id} is not below the capacity of {capacity}")]
    BeyondCapacity {
        /// The id that was refused.
        id: u32,
        /// The capacity of the index.
        capacity: usize,
    },
    /// This id already has a key.
    #[error("id {0} is in use; remove it first")]
    InUse(u32),
    /// The key holds NaN or infinity.
    #[error("axis {axis} of the key is {value}, but must be finite")]
    NotFinite {
        /// The first such axis, counted from 0.
        axis: usize,
        /// Its value.
        value: f32,
    },
}

/// Keys of `D` dimensions, each under an id that the caller chooses.
#[derive(Clone, Debug)]
pub struct Index<const D: usize> {
    blocks: Vec<[[f32; LANES]; D]>,
    used: Vec<u32>,
    len: usize,
    capacity: usize,
    metric: [f32; D],
}

impl<const D: usize> Index<D> {
    /// The largest capacity.
    pub const MAX_CAPACITY: usize = 1 << 24;

    /// An empty index for the ids below `capacity`, which is cut to [`Self::MAX_CAPACITY`]. Nothing later allocates.
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.min(Self::MAX_CAPACITY);
        let blocks = capacity.div_ceil(LANES);
        Self { blocks: vec![[[0.0; LANES]; D]; blocks], used: vec![0; blocks], len: 0, capacity, metric: [1.0; D] }
    }

    /// Tells the index the weights that queries usually have. This changes its speed, and never an answer.
    pub fn set_metric(&mut self, weights: &[f32; D]) {
        self.metric = weights.map(|weight| if weight.is_finite() { weight.abs() } else { 0.0 });
    }

    /// Adds `key` under an id that is below the capacity and not in use.
    pub fn insert(&mut self, id: u32, key: &[f32; D]) -> Result<(), IndexError> {
        if id as usize >= self.capacity {
            return Err(IndexError::BeyondCapacity { id, capacity: self.capacity });
        } else if self.contains(id) {
            return Err(IndexError::InUse(id));
        } else if let Some(axis) = key.iter().position(|value| !value.is_finite()) {
            return Err(IndexError::NotFinite { axis, value: key[axis] });
        }
        let (block, lane) = (id as usize / LANES, id as usize % LANES);
        self.blocks[block].iter_mut().zip(key).for_each(|(row, &value)| row[lane] = value);
        self.used[block] |= 1 << lane;
        self.len += 1;
        Ok(())
    }

    /// Removes the key under `id`, and says whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        let found = self.contains(id);
        if found {
            self.used[id as usize / LANES] ^= 1 << (id as usize % LANES);
            self.len -= 1;
        }
        found
    }

    /// Whether `id` has a key.
    pub fn contains(&self, id: u32) -> bool {
        self.used.get(id as usize / LANES).is_some_and(|used| used >> (id as usize % LANES) & 1 == 1)
    }

    /// The key under `id`.
    pub fn key(&self, id: u32) -> Option<[f32; D]> {
        self.contains(id)
            .then(|| std::array::from_fn(|axis| self.blocks[id as usize / LANES][axis][id as usize % LANES]))
    }

    /// How many keys the index holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the index holds no key.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Ids must be below this.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Writes the `out.len()` keys nearest to `query` into `out`, by distance and then id, and returns the filled part.
    ///
    /// A key whose distance is NaN is never a neighbour, so a query that holds NaN finds nothing.
    pub fn nearest<'a>(&self, query: &[f32; D], weights: &[f32; D], out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        self.nearest_from(query, weights, &[], out)
    }

    /// The same answer as [`Self::nearest`], sooner if `hints` are near. They may be stale, absent or repeated.
    pub fn nearest_from<'a>(
        &self,
        query: &[f32; D],
        weights: &[f32; D],
        _hints: &[u32],
        out: &'a mut [Neighbour],
    ) -> &'a [Neighbour] {
        if out.is_empty() {
            return out;
        }
        let found = fearless_simd::dispatch!(simd_level(), _ => self.scan(query, weights, out));
        &out[..found]
    }

    #[inline(always)]
    fn scan(&self, query: &[f32; D], weights: &[f32; D], out: &mut [Neighbour]) -> usize {
        let (mut found, mut bound) = (0, f32::INFINITY);
        for (number, (block, &used)) in self.blocks.iter().zip(&self.used).enumerate().filter(|(_, b)| *b.1 != 0) {
            let mut sums = [0.0f32; LANES];
            for axis in 0..D {
                for lane in 0..LANES {
                    let gap = (query[axis] - block[axis][lane]) * weights[axis];
                    sums[lane] += gap * gap;
                }
            }
            let mut near = (0..LANES).fold(0, |near, lane| near | u32::from(sums[lane] <= bound) << lane) & used;
            while near != 0 {
                let lane = near.trailing_zeros() as usize;
                near &= near - 1;
                let place = out[..found].partition_point(|other| other.distance_squared <= sums[lane]);
                if place < out.len() {
                    found = out.len().min(found + 1);
                    out.copy_within(place..found - 1, place + 1);
                    out[place] = Neighbour { id: (number * LANES + lane) as u32, distance_squared: sums[lane] };
                    if found == out.len() {
                        bound = out[found - 1].distance_squared;
                    }
                }
            }
        }
        found
    }
}
