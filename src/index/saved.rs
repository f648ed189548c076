//! The saved form of an index: its keys by id, and nothing of the tree.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Index, IndexError};
use crate::allowance;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Key<const D: usize>(#[serde(with = "serde_arrays")] [f32; D]);

/// An id's entry, which claims its memory as it is read if it is empty.
#[derive(Serialize)]
#[serde(transparent)]
struct Entry<const D: usize>(Option<Key<D>>);

impl<'de, const D: usize> Deserialize<'de> for Entry<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let key = Option::deserialize(deserializer)?;
        allowance::claim(usize::from(key.is_none()), size_of::<Self>() + Index::<D>::BYTES_PER_KEY)?;
        Ok(Self(key))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Index")]
struct Saved<const D: usize> {
    metric: Key<D>,
    /// One for each id, used or not.
    keys: Vec<Entry<D>>,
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
        for (id, entry) in (0..).zip(&self.keys) {
            if let Entry(Some(Key(key))) = entry {
                index.insert(id, key)?;
            }
        }
        Ok(index)
    }
}

impl<const D: usize> Serialize for Index<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = (0..self.capacity() as u32).map(|id| Entry(self.key(id).map(Key))).collect();
        Saved { metric: Key(self.metric()), keys }.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for Index<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        Saved::deserialize(deserializer)?.rebuild().map_err(de::Error::custom)
    }
}
