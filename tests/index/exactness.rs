//! Answers agree with brute force and with kiddo, whatever came before.

use std::array::from_fn;
use std::num::NonZero;

use forecase::index::{Index, at_each_simd_level};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use proptest::prelude::{ProptestConfig, Strategy, any, prop, prop_oneof, proptest};
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{brute_force, nearest};

#[derive(Clone, Copy, Debug)]
enum Shape {
    Scattered,
    Grid,
    Identical,
    Sorted,
    Extreme,
}

impl Shape {
    fn key<const D: usize>(self, step: u32, random: &mut Pcg32) -> [f32; D] {
        from_fn(|_| match self {
            Self::Scattered => random.random_range(-3.0..3.0),
            Self::Grid => random.random_range(-1..=1) as f32,
            Self::Identical => 0.5,
            Self::Sorted => step as f32 / 100.0,
            Self::Extreme => [f32::MAX, f32::MIN, 1e20, 1e-42, -0.0, 0.0][random.random_range(0..6)],
        })
    }
}

/// A burst of changes to ids that are consecutive or, with a larger stride, scattered.
#[derive(Clone, Debug)]
struct Burst {
    /// What replaces each key; `None` only removes.
    shape: Option<Shape>,
    first: u32,
    stride: u32,
    count: u32,
    wanted: usize,
    seed: u64,
}

fn bursts() -> impl Strategy<Value = Vec<Burst>> {
    let shapes =
        prop::sample::select(&[Shape::Scattered, Shape::Grid, Shape::Identical, Shape::Sorted, Shape::Extreme]);
    let stride = prop_oneof![1..2u32, 2..500u32];
    let fields = (
        prop::option::weighted(0.7, shapes),
        0..5000u32,
        stride,
        0..5000u32,
        prop_oneof![0..35usize, 0..200usize],
        any::<u64>(),
    );
    let burst = fields.prop_map(|(shape, first, stride, count, wanted, seed)| Burst {
        shape,
        first,
        stride,
        count,
        wanted,
        seed,
    });
    prop::collection::vec(burst, 1..12)
}

fn follow<const D: usize>(capacity: u32, bursts: &[Burst]) {
    let mut index = Index::<D>::new(capacity as usize);
    let mut keys = vec![None; capacity as usize];
    for burst in bursts {
        let mut random = Pcg32::seed_from_u64(burst.seed);
        let weights = from_fn(|_| [0.0, 1.0, 1.0, -2.0, 0.37][random.random_range(0..5)]);
        for step in 0..burst.count {
            let id = (burst.first + step * burst.stride) % capacity;
            let key = burst.shape.map(|shape| shape.key(step, &mut random));
            assert_eq!(index.remove(id), std::mem::replace(&mut keys[id as usize], key).is_some());
            key.inspect(|key| index.insert(id, key).unwrap());
        }
        assert_eq!(index.len(), keys.iter().flatten().count());
        assert!((0..).zip(&keys).all(|(id, key)| index.key(id) == *key));
        for shape in [Shape::Scattered, burst.shape.unwrap_or(Shape::Grid)] {
            let query = shape.key(burst.first, &mut random);
            let expected = brute_force(&keys, &query, &weights, burst.wanted);
            for found in at_each_simd_level(|| nearest(&index, &query, &weights, burst.wanted)) {
                assert_eq!(found, expected);
            }
        }
        index.set_metric(&weights);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_brute_force_at_every_simd_level(capacity in prop_oneof![1..100u32, 1..9000u32], bursts in bursts()) {
        follow::<3>(capacity, &bursts);
        follow::<16>(capacity, &bursts);
    }

    #[test]
    fn agrees_with_kiddo_after_churn(capacity in 1..2000usize, wanted in 1..40usize, seed in any::<u64>()) {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut index = Index::<3>::new(capacity);
        let mut keys = vec![[0.0; 3]; capacity];
        for step in 0..3 * capacity {
            let id = if step < capacity { step } else { random.random_range(0..capacity) };
            keys[id] = Shape::Scattered.key(0, &mut random);
            index.remove(id as u32);
            index.insert(id as u32, &keys[id]).unwrap();
        }
        let query = Shape::Scattered.key(0, &mut random);
        let oracle = ImmutableKdTree::<f32, 3>::new_from_slice(&keys).unwrap();
        let expected = oracle.query(&query).nearest_n::<SquaredEuclidean<f32>>(NonZero::new(wanted).unwrap()).execute();
        let found = nearest(&index, &query, &[1.0; 3], wanted);
        assert!(found.iter().map(|neighbour| neighbour.id).eq(expected.iter().map(|neighbour| neighbour.item)));
    }
}

#[test]
fn a_tall_tree_agrees_with_brute_force() {
    const KEYS: u32 = 60_000;
    let burst = |seed: u64, shape, count| Burst { shape, first: 0, stride: 7, count, wanted: 24, seed };
    let scattered = (0..20).map(|seed| burst(seed, Some(Shape::Scattered), if seed == 0 { KEYS } else { 100 }));
    let others = [Some(Shape::Grid), Some(Shape::Identical), Some(Shape::Sorted), None];
    follow::<3>(KEYS, &scattered.chain(others.map(|shape| burst(0, shape, KEYS - 2000))).collect::<Vec<_>>());
}

#[test]
fn asking_for_more_than_there_is_returns_everything_in_order() {
    let keys: Vec<_> = (0..6000u16).map(|id| Some([f32::from(id % 97), f32::from(id % 13), 0.0])).collect();
    let mut index = Index::new(keys.len());
    (0..).zip(keys.iter().flatten()).for_each(|(id, key)| index.insert(id, key).unwrap());
    let (query, weights) = ([40.0, 3.0, 1.0], [1.0; 3]);
    assert_eq!(nearest(&index, &query, &weights, 7000), brute_force(&keys, &query, &weights, 7000));
}
