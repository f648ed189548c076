//! Refusals, saving and memory.

use forecase::index::{Index, IndexError, Neighbour};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::nearest;

fn scattered(capacity: usize, keys: u32) -> Index<16> {
    let (mut index, mut random) = (Index::new(capacity), Pcg32::seed_from_u64(3));
    (0..keys).for_each(|id| index.insert(id, &random.random()).unwrap());
    index
}

#[test]
fn a_refused_key_changes_nothing() {
    let mut index = Index::<3>::new(2);
    index.insert(0, &[1.0; 3]).unwrap();
    assert_eq!(index.insert(0, &[2.0; 3]), Err(IndexError::InUse(0)));
    assert_eq!(index.insert(2, &[2.0; 3]), Err(IndexError::BeyondCapacity { id: 2, capacity: 2 }));
    let error = index.insert(1, &[0.0, f32::NAN, 0.0]).unwrap_err();
    assert_eq!(error.to_string(), "axis 1 of the key is NaN, but must be finite");
    assert!(!index.remove(1) && !index.remove(u32::MAX));
    assert_eq!((index.len(), index.key(0)), (1, Some([1.0; 3])));
}

#[test]
fn a_query_that_is_not_finite_finds_nothing() {
    let index = scattered(100, 100);
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(nearest(&index, &[bad; 16], &[1.0; 16], 5), []);
        assert_eq!(nearest(&index, &[0.0; 16], &[bad; 16], 5), []);
    }
    assert_eq!(nearest(&scattered(0, 0), &[0.0; 16], &[1.0; 16], 5), []);
}

#[test]
fn a_loaded_index_gives_the_same_answers() {
    let mut index = scattered(3000, 2500);
    (0..2500).step_by(3).for_each(|id| assert!(index.remove(id)));
    let loaded: Index<16> = postcard::from_bytes(&postcard::to_stdvec(&index).unwrap()).unwrap();
    assert_eq!((loaded.len(), loaded.capacity()), (index.len(), 3000));
    assert_eq!(nearest(&loaded, &[0.5; 16], &[1.0; 16], 3000), nearest(&index, &[0.5; 16], &[1.0; 16], 3000));
}

#[test]
fn a_saved_key_that_is_not_finite_is_refused() {
    let error = serde_json::from_str::<Index<3>>(r#"{"metric":[1,1,1],"keys":[null,[0,0,1e39]]}"#).unwrap_err();
    assert!(error.to_string().contains("must be finite"), "{error}");
}

#[test]
fn nothing_allocates_even_after_cloning_or_loading() {
    let original = scattered(5000, 10);
    let loaded = postcard::from_bytes(&postcard::to_stdvec(&original).unwrap()).unwrap();
    let mut snapshot = original.clone();
    for mut index in [original.clone(), loaded, original] {
        let mut random = Pcg32::seed_from_u64(4);
        let allocations = allocation_counter::measure(|| {
            for step in 0..20_000 {
                let (id, key) = (if step < 5000 { step } else { random.random_range(0..5000) }, random.random());
                index.remove(id);
                index.insert(id, &key).unwrap();
            }
            assert_eq!(index.nearest(&[0.5; 16], &[1.0; 16], &mut [Neighbour::default(); 100]).len(), 100);
            snapshot.clone_from(&index);
        });
        assert_eq!(allocations.count_total, 0);
        assert_eq!(nearest(&snapshot, &[0.5; 16], &[1.0; 16], 50), nearest(&index, &[0.5; 16], &[1.0; 16], 50));
    }
}

#[test]
fn sixteen_dimensions_reserve_under_200_bytes_a_key() {
    let reserved = allocation_counter::measure(|| drop(scattered(24_000, 24_000))).bytes_max;
    assert!(reserved < 200 * 24_000, "{reserved}");
}
