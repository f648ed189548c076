//! The saved form of an index: its keys by id, and nothing of the tree.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Index;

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

impl<const D: usize> Serialize for Index<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = (0..self.capacity() as u32).map(|id| self.key(id).map(Key)).collect();
        Saved { metric: Key(self.tree.metric), keys }.serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for Index<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved { metric, keys } = Saved::deserialize(deserializer)?;
        Self::from_keys(keys.into_iter().map(|key| Some(key?.0)), &metric.0).map_err(de::Error::custom)
    }
}
