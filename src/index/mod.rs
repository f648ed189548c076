//! Exact nearest neighbours among keys that come and go.

mod bounds;
mod branch;
mod distance;
mod frontier;
mod leaves;
mod partition;
mod planes;
mod pool;
mod ranking;
mod saved;
mod search;
mod simd;
mod sorting;
#[cfg(test)]
mod tests;
mod tree;

pub use simd::at_each_simd_level;
#[cfg(target_feature = "simd128")]
pub(crate) use simd::by_halves;
pub(crate) use simd::{prefetch, simd_level};

use distance::Query;
use ranking::Rank;
use tree::Tree;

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
///
/// Search is exact, and its answer depends on the keys alone: not on the order in which they came, nor on the
/// processor. Inserting and removing do bounded work, and nothing allocates.
///
/// ```
/// use forecase::index::{Index, Neighbour};
///
/// let mut index = Index::<2>::new(100);
/// index.insert(7, &[0.0, 3.0])?;
/// index.insert(8, &[2.0, 0.0])?;
///
/// let mut out = [Neighbour::default(); 1];
/// assert_eq!(index.nearest(&[0.0, 0.0], &[1.0, 1.0], &mut out)[0].id, 8);
/// // Weights belong to the query. Here the first axis counts double.
/// assert_eq!(index.nearest(&[0.0, 0.0], &[2.0, 1.0], &mut out)[0].id, 7);
/// # Ok::<(), forecase::index::IndexError>(())
/// ```
#[derive(Debug)]
pub struct Index<const D: usize> {
    tree: Tree<D>,
    len: usize,
}

impl<const D: usize> Clone for Index<D> {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), len: self.len }
    }

    /// Does not allocate if the capacities are equal.
    fn clone_from(&mut self, source: &Self) {
        self.tree.copy_from(&source.tree);
        self.len = source.len;
    }
}

impl<const D: usize> Index<D> {
    /// The largest capacity.
    pub const MAX_CAPACITY: usize = 1 << 24;

    /// An empty index for the ids below `capacity`, which is cut to [`Self::MAX_CAPACITY`]. Nothing later allocates.
    pub fn new(capacity: usize) -> Self {
        const { assert!(D >= 1 && D <= 256, "an index has from 1 to 256 dimensions") };
        Self { tree: Tree::new(capacity.min(Self::MAX_CAPACITY)), len: 0 }
    }

    /// An index with an id for each of `keys`, used or not, laid out for `weights`.
    pub(crate) fn from_keys(
        keys: impl ExactSizeIterator<Item = Option<[f32; D]>>,
        weights: &[f32; D],
    ) -> Result<Self, IndexError> {
        if keys.len() > Self::MAX_CAPACITY {
            return Err(IndexError::BeyondCapacity { id: keys.len() as u32 - 1, capacity: Self::MAX_CAPACITY });
        }
        let mut index = Self::new(keys.len());
        index.set_metric(weights);
        (0..).zip(keys).try_for_each(|(id, key)| key.map_or(Ok(()), |key| index.insert(id, &key)))?;
        Ok(index)
    }

    /// Tells the index the weights that queries usually have. This changes its speed, and never an answer.
    pub fn set_metric(&mut self, weights: &[f32; D]) {
        self.tree.metric = weights.map(|weight| if weight.is_finite() { weight.abs() } else { 0.0 });
    }

    /// The weights that the index is laid out for.
    pub(crate) fn metric(&self) -> [f32; D] {
        self.tree.metric
    }

    /// Adds `key` under an id that is below the capacity and not in use.
    pub fn insert(&mut self, id: u32, key: &[f32; D]) -> Result<(), IndexError> {
        if id as usize >= self.capacity() {
            return Err(IndexError::BeyondCapacity { id, capacity: self.capacity() });
        } else if self.contains(id) {
            return Err(IndexError::InUse(id));
        } else if let Some(axis) = key.iter().position(|value| !value.is_finite()) {
            return Err(IndexError::NotFinite { axis, value: key[axis] });
        }
        self.tree.insert(id, key);
        self.len += 1;
        Ok(())
    }

    /// Removes the key under `id`, and says whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        let Some(location) = self.tree.leaves.location_of(id) else { return false };
        self.tree.remove(id, location);
        self.len -= 1;
        true
    }

    /// Whether `id` has a key.
    pub fn contains(&self, id: u32) -> bool {
        self.tree.leaves.location_of(id).is_some()
    }

    /// The key under `id`.
    #[inline(always)]
    pub fn key(&self, id: u32) -> Option<[f32; D]> {
        Some(self.tree.leaves.get(self.tree.leaves.location_of(id)?).1)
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
        self.tree.leaves.capacity()
    }

    /// Writes the `out.len()` keys nearest to `query` into `out`, by distance and then id, and returns the filled part.
    ///
    /// A query or a weight that is not finite finds nothing. Does not allocate.
    pub fn nearest<'a>(&self, query: &[f32; D], weights: &[f32; D], out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        if !query.iter().chain(weights).fold(true, |finite, value| finite & value.is_finite()) {
            return &[];
        }
        let query = Query { point: *query, weights: *weights };
        let (mut total, mut after) = (0, Rank::FIRST);
        for part in out.chunks_mut(ranking::BATCH) {
            let found =
                fearless_simd::dispatch!(simd_level(), simd => search::run(simd, &self.tree, query, after, part));
            total += found;
            if found < part.len() {
                break;
            }
            after = Rank::new(part[found - 1]);
        }
        &out[..total]
    }
}
