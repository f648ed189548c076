//! What holds after any sequence of operations.

use std::cell::RefCell;

use forecase::cases::{
    Admission, Candidate, Eviction, Library, LibraryConfig, Maintenance, Policy, Usefulness, leave_one_out,
};
use forecase::index::Neighbour;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Cases, WEIGHTS, bytes};

#[derive(Clone, Debug)]
enum Operation {
    Learn([f32; 2], u8),
    Use(u32),
    Credit(u32, f32),
    Remove(u32),
    DropView(u8),
    /// Merges the library with a copy of itself, moved this far.
    Merge(f32),
}

fn operations() -> impl Strategy<Value = Vec<Operation>> {
    // A coarse grid makes duplicates and ties common.
    let axis = || (0..12_u8).prop_map(|step| f32::from(step) * 0.25);
    let operation = prop_oneof![
        20 => ([axis(), axis()], 0..6_u8).prop_map(|(state, view)| Operation::Learn(state, view)),
        6 => (0..16_u32).prop_map(Operation::Use),
        6 => (0..16_u32, -1.0..1.0_f32).prop_map(|(id, credit)| Operation::Credit(id, credit)),
        2 => (0..16_u32).prop_map(Operation::Remove),
        1 => (0..6_u8).prop_map(Operation::DropView),
        1 => axis().prop_map(Operation::Merge),
    ];
    prop::collection::vec(operation, 1..150)
}

fn settings() -> impl Strategy<Value = (LibraryConfig, Maintenance)> {
    let eviction = prop::sample::select(&[Eviction::Metric, Eviction::Metric, Eviction::Oldest, Eviction::Random]);
    let usefulness = prop::sample::select(&[Usefulness::Credit, Usefulness::UsesPerAge, Usefulness::AgePerUse]);
    (1..14_usize, 1..4_usize, 0.0..0.6_f32, 1..5_usize, eviction, usefulness).prop_map(
        |(capacity, views_per_case, novelty, sweep, eviction, usefulness)| {
            let config = LibraryConfig { capacity, views_per_case, novelty, sweep, ..Default::default() };
            (config, Maintenance { eviction, usefulness, ..Default::default() })
        },
    )
}

fn apply<P: Policy + Clone>(
    library: &mut Library<2, u8, u32, P>,
    tick: usize,
    operation: &Operation,
) -> Option<Admission> {
    let now = tick as f64;
    match *operation {
        Operation::Learn(state, view) => return Some(library.learn(now, &state, &WEIGHTS, view, tick as u32).unwrap()),
        Operation::Use(id) => library.mark_used(id, now),
        Operation::Credit(id, credit) => library.add_credit(library.handle(id), credit),
        Operation::Remove(id) => _ = library.remove(id),
        Operation::DropView(dropped) => library.retain(|&view, _| view != dropped),
        Operation::Merge(shift) => {
            library
                .merge(&library.clone(), &WEIGHTS, |[x, y], &view, &action| Some(([x + shift, y], view, action)))
                .unwrap();
        }
    }
    None
}

/// Every case, nearest first, without the index's search.
fn brute_force<P>(library: &Library<2, u8, u32, P>, [x, y]: [f32; 2]) -> Vec<(f32, u32)> {
    let squared = |[a, b]: [f32; 2]| (x - a) * (x - a) + (y - b) * (y - b);
    let mut all: Vec<_> = library.ids().map(|id| (squared(library.state(id).unwrap()), id)).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

/// The paper's policy, which also writes down each `M` that it is asked for.
#[derive(Clone)]
struct Watched(Maintenance, RefCell<Vec<f32>>);

impl Policy for Watched {
    fn metric(&self, case: &Candidate) -> f32 {
        self.1.borrow_mut().push(self.0.metric(case));
        self.0.metric(case)
    }
    fn threshold(&self) -> f32 {
        self.0.threshold
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn capacity_is_never_exceeded_and_the_counts_add_up((config, policy) in settings(), operations in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        for (tick, operation) in operations.iter().enumerate() {
            apply(&mut library, tick, operation);
            let counts = library.counts();
            prop_assert!(library.len() <= config.capacity);
            prop_assert_eq!(library.len() as u64, counts.added + counts.merged - counts.evicted - counts.removed);
        }
    }

    #[test]
    fn a_case_is_added_exactly_when_it_is_novel((config, policy) in settings(), operations in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        for (tick, operation) in operations.iter().enumerate() {
            let before = library.clone();
            let admission = apply(&mut library, tick, operation);
            let (&Operation::Learn(state, view), Some(admission)) = (operation, admission) else { continue };
            let is_novel = brute_force(&before, state).iter().all(|case| case.0.sqrt() > config.novelty);
            prop_assert_eq!(matches!(admission, Admission::Added { .. }), is_novel);
            if let Some(case) = admission.case() {
                let id = library.resolve(case).unwrap();
                prop_assert_eq!((library.state(id), library.views(id)), (Some(state), &[(view, tick as u32)][..]));
            }
            match admission {
                Admission::Replaced { evicted, .. } => prop_assert!(evicted.metric < policy.threshold),
                Admission::Attached { kept, .. } | Admission::Discarded { kept } => prop_assert!(kept.metric >= policy.threshold),
                _ => {}
            }
        }
    }

    #[test]
    fn each_eviction_is_the_lowest_metric_among_its_candidates((config, policy) in settings(), operations in operations()) {
        let mut library = Library::new(config, Watched(policy, RefCell::default())).unwrap();
        for (tick, operation) in operations.iter().enumerate() {
            library.policy().1.take();
            let before = library.clone();
            let admission = apply(&mut library, tick, operation);
            let (&Operation::Learn(state, _), Some(Admission::Added { evicted: Some(evicted), .. })) = (operation, admission) else { continue };
            prop_assert!(before.resolve(evicted.case).is_some() && library.resolve(evicted.case).is_none());
            let asked = library.policy().1.take();
            prop_assert!(asked.len() <= 8 + config.sweep + 1, "the work is bounded");
            prop_assert_eq!(asked.into_iter().reduce(f32::min), Some(evicted.metric));
            for (squared, id) in brute_force(&before, state).into_iter().take(8) {
                let age = (tick as f64 - before.born(id)) as f32;
                let neighbour = Candidate { age, idle: 0.0, uses: before.uses(id), credit: before.credit(id), distance: squared.sqrt() };
                prop_assert!(evicted.metric <= policy.metric(&neighbour));
            }
        }
    }

    #[test]
    fn credit_equals_leaving_each_vote_out(votes in prop::collection::vec((-9.0..9.0_f32, -12.0..12.0_f32), 2..30), outcome in -9.0..9.0_f32) {
        // Weights differ by up to 24 powers of ten.
        let votes: Vec<_> = votes.into_iter().map(|(value, power)| (value, libm::exp10f(power))).collect();
        let miss_without = |left_out: usize| {
            let rest = votes.iter().enumerate().filter(|&(at, _)| at != left_out).map(|(_, &(value, weight))| (f64::from(value), f64::from(weight)));
            (rest.clone().map(|(value, weight)| value * weight).sum::<f64>() / rest.map(|(_, weight)| weight).sum::<f64>() - f64::from(outcome)).abs()
        };
        let credits: Vec<_> = leave_one_out(votes.iter().copied(), |mean: f32| (mean - outcome).abs()).collect();
        prop_assert_eq!(credits.len(), votes.len());
        for (at, credit) in credits.into_iter().enumerate() {
            prop_assert!((f64::from(credit) - (miss_without(at) - miss_without(usize::MAX))).abs() < 1e-4);
        }
    }

    #[test]
    fn credit_survives_saving_and_merging((config, policy) in settings(), operations in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        operations.iter().enumerate().for_each(|(tick, operation)| _ = apply(&mut library, tick, operation));
        let loaded: Cases = postcard::from_bytes(&bytes(&library)).unwrap();
        let mut merged = Cases::new(config, policy).unwrap();
        merged.merge(&loaded, &WEIGHTS, |state, &view, &action| Some((state, view, action))).unwrap();
        let service = |library: &Cases| Vec::from_iter(library.ids().map(|id| (library.state(id), library.uses(id), library.credit(id))));
        prop_assert_eq!([service(&loaded), service(&merged)], [service(&library), service(&library)]);
    }

    #[test]
    fn views_never_duplicate((config, policy) in settings(), operations in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        for (tick, operation) in operations.iter().enumerate() {
            apply(&mut library, tick, operation);
            for views in library.ids().map(|id| library.views(id)) {
                let distinct: std::collections::BTreeSet<u8> = views.iter().map(|pair| pair.0).collect();
                prop_assert_eq!(distinct.len(), views.len());
                prop_assert!((1..=config.views_per_case).contains(&views.len()));
            }
        }
    }

    #[test]
    fn index_and_library_never_disagree((config, policy) in settings(), operations in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        for (tick, operation) in operations.iter().enumerate() {
            apply(&mut library, tick, operation);
            let mut out = [Neighbour::default(); 16];
            let found = library.nearest(&[1.0, 1.0], &WEIGHTS, &mut out).iter().map(|case| (case.distance_squared, case.id));
            prop_assert_eq!(found.collect::<Vec<_>>(), brute_force(&library, [1.0, 1.0]));
            prop_assert_eq!(library.ids().count(), library.len());
            prop_assert!(library.ids().map(|id| library.born(id)).is_sorted());
        }
    }

    #[test]
    fn a_loaded_or_copied_library_continues_bit_for_bit((config, policy) in settings(), before in operations(), after in operations()) {
        let mut library = Cases::new(config, policy).unwrap();
        let mut copy = library.clone();
        before.iter().enumerate().for_each(|(tick, operation)| _ = apply(&mut library, tick, operation));
        let mut loaded: Cases = postcard::from_bytes(&bytes(&library)).unwrap();
        copy.clone_from(&library);
        for (tick, operation) in (before.len()..).zip(&after) {
            let admission = apply(&mut library, tick, operation);
            prop_assert_eq!([apply(&mut loaded, tick, operation), apply(&mut copy, tick, operation)], [admission; 2]);
        }
        prop_assert_eq!([bytes(&loaded), bytes(&copy)], [bytes(&library), bytes(&library)]);
    }
}
