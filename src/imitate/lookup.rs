//! Indexes of keys that never change.

use glam::Vec3;

use crate::index::{Index, Neighbour};

/// An index of finite `keys`, whose ids count from 0.
pub(super) fn index_of<const D: usize>(
    keys: impl ExactSizeIterator<Item = Option<[f32; D]>>,
    weights: &[f32; D],
) -> Index<D> {
    Index::from_keys(keys.take(Index::<D>::MAX_CAPACITY), weights).expect("`Scale` keeps keys finite")
}

/// Finite points in space, whose ids count from 0.
#[derive(Clone, Debug)]
pub(super) struct Points(Index<3>);

impl Points {
    /// Distances along each axis are multiplied by its weight.
    pub fn new(points: &[Vec3], weights: Vec3) -> Self {
        Self(index_of(points.iter().map(|point| Some(point.to_array())), &weights.to_array()))
    }

    /// `None` if there are no points, or `point` is not finite.
    pub fn nearest(&self, point: Vec3) -> Option<Neighbour> {
        self.0.nearest(&point.to_array(), &self.0.metric(), &mut [Neighbour::default()]).first().copied()
    }
}
