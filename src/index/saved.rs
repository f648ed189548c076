//! The saved form of an index: its keys by id, and nothing of the tree.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Index, IndexError};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Key<const D: usize>(#[serde(with = "serde_arrays")] [f32; D]);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Index")]
struct Saved<const D: usize> {
    metric: Key<D>,
    /// One entry for each id, used or not, so that a small file cannot claim a huge capacity.
    keys: Vec<Option<Key<D>>>,
}

impl<const D: usize> Saved<D> {
    fn rebuild(self) -> Result<Index<D>, IndexError> {
        if self.keys.len() > Index::<D>::MAX_CAPACITY {
            return Err(IndexError::BeyondCapacity {
                id: self.keys.len() as u32 - 1,
                capacity: Index::<D>::MAX_CAPACITY,
            });
        }
        let mut index = Index::new(self.keys.len());
        index.set_metric(&self.metric.0);
        for (id, key) in (0..).zip(&self.keys) {
            if let Some(Key(key)) = key {
                index.insert(id, key)?;
            }
        }
        Ok(index)
    }
}

impl<const D: usize> Serialize for Index<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = (0..self.capacity() as u32).map(|id| self.key(id).map(Key)).collect();
        Saved { metric: Key(self.tree.metric), keys }.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for Index<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        Saved::deserialize(deserializer)?.rebuild().map_err(de::Error::custom)
    }
}
