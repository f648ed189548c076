//! The index, through its public interface.

mod exactness;
mod promises;

use forecase::index::{Index, Neighbour};

fn nearest<const D: usize>(index: &Index<D>, query: &[f32; D], weights: &[f32; D], count: usize) -> Vec<Neighbour> {
    index.nearest(query, weights, &mut vec![Neighbour::default(); count]).to_vec()
}

/// What the documentation says that `nearest` returns, for these keys by id.
fn brute_force<const D: usize>(
    keys: &[Option<[f32; D]>],
    query: &[f32; D],
    weights: &[f32; D],
    count: usize,
) -> Vec<Neighbour> {
    let measure = |(id, key): (u32, &Option<[f32; D]>)| {
        let key = key.as_ref()?;
        let gaps = (0..D).map(|axis| (query[axis] - key[axis]) * weights[axis]);
        Some(Neighbour { id, distance_squared: gaps.map(|gap| gap * gap).sum() })
    };
    let mut all: Vec<_> = (0..).zip(keys).filter_map(measure).filter(|n| !n.distance_squared.is_nan()).collect();
    all.sort_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared));
    all.truncate(count);
    all
}
