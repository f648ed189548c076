//! flannrust's dynamic forest, a port of nanoflann's.

use flannrust::{ConstDim, DynamicKdTree, DynamicKdTreeBuilder, OwnedRows};

use crate::churn::{Contender, WANTED};

pub struct Flann<const D: usize> {
    forest: DynamicKdTree<f32, ConstDim<D>, OwnedRows<f32>>,
    /// The forest's row for each id. It only appends rows, and marks the removed ones.
    rows: Vec<usize>,
}

impl<const D: usize> Contender<D> for Flann<D> {
    fn new(capacity: usize) -> Self {
        let forest = DynamicKdTreeBuilder::new(ConstDim::<D>, OwnedRows::with_capacity(D, 2 * capacity)).build();
        Self { forest, rows: vec![0; capacity] }
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        let row = self.forest.dataset().len();
        self.forest.dataset_mut().push_rows(key);
        self.forest.add_points(row, row);
        self.rows[id as usize] = row;
    }

    fn remove(&mut self, id: u32, _: &[f32; D]) {
        self.forest.remove_point(self.rows[id as usize]);
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        let mut distances = [0.0; WANTED];
        self.forest.knn_search(query, &mut [0; WANTED], &mut distances);
        distances[WANTED - 1]
    }
}
