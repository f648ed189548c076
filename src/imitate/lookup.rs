//! An index of keys that never change.

use crate::index::Index;

/// An index of finite `keys`, each under its place among them.
pub(super) fn index_of<const D: usize>(
    keys: impl ExactSizeIterator<Item = Option<[f32; D]>>,
    weights: &[f32; D],
) -> Index<D> {
    let mut index = Index::new(keys.len());
    index.set_metric(weights);
    for (id, key) in (0..).zip(keys) {
        if let Some(key) = key {
            index.insert(id, &key).expect("keys are bounded, and ids are new and within the capacity");
        }
    }
    index
}
