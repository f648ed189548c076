//! The peers that the main crate's benchmarks do not build.

use kdtree::KdTree;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::churn::{Contender, WANTED};

pub type Kdtree<const D: usize> = KdTree<f32, u32, [f32; D]>;

impl<const D: usize> Contender<D> for Kdtree<D> {
    fn new(_: usize) -> Self {
        Self::new(D)
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        self.add(*key, id).expect("the key is finite");
    }

    fn remove(&mut self, id: u32, key: &[f32; D]) {
        self.remove(key, &id).expect("the key is finite");
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        self.nearest(query, WANTED, &kdtree::distance::squared_euclidean).expect("the query is finite")[WANTED - 1].0
    }
}

pub type Rstar<const D: usize> = RTree<GeomWithData<[f32; D], u32>>;

impl<const D: usize> Contender<D> for Rstar<D> {
    fn new(_: usize) -> Self {
        Self::new()
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        self.insert(GeomWithData::new(*key, id));
    }

    fn remove(&mut self, id: u32, key: &[f32; D]) {
        self.remove(&GeomWithData::new(*key, id));
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        self.nearest_neighbor_iter_with_distance_2(*query).nth(WANTED - 1).expect("there are enough keys").1
    }
}
