//! What holds of the pool and of behaviour cases after any sequence of operations.

use forecase::Label;
use forecase::behaviour::{BehaviourCase, BehaviourConfig, BehaviourLibrary, Pool};
use forecase::cases::{Candidate, Literal, Policy, Usefulness, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bytes;

const BEHAVIOURS: u16 = 3;

#[derive(Clone, Debug)]
enum Operation {
    Step(View),
    Complete(Label),
    Restart,
    /// Forgets the cases learned at times that divide by this.
    Forget(u64),
    Reload,
}

fn operations() -> impl Strategy<Value = Vec<Operation>> {
    let literal =
        (0..3_u16, 0..2_u16, 0..4_u8).prop_map(|(name, value, weight)| (Literal::new(name, value), f32::from(weight)));
    let operation = prop_oneof![
        30 => prop::collection::vec(literal, 0..5).prop_map(|literals| Operation::Step(View::from_iter(literals))),
        8 => (0..BEHAVIOURS).prop_map(|behaviour| Operation::Complete(Label(behaviour))),
        1 => Just(Operation::Restart),
        1 => (2..5_u64).prop_map(Operation::Forget),
        1 => Just(Operation::Reload),
    ];
    prop::collection::vec(operation, 1..150)
}

fn settings() -> impl Strategy<Value = BehaviourConfig> {
    // Few cases make evictions, and many fill more than one SIMD block.
    (prop_oneof![3 => 1..4_usize, 1 => 7..10_usize], 2..=16_usize, 0.1..=1.0_f32).prop_map(
        |(cases_per_behaviour, steps, least_similarity)| BehaviourConfig {
            cases_per_behaviour,
            steps,
            least_similarity,
            ..Default::default()
        },
    )
}

/// A case's player is the tick at which it was learned, and so names it.
#[derive(Clone)]
struct World {
    library: BehaviourLibrary,
    pool: Pool,
}

impl World {
    /// Calls `check` with the world before each operation, the tick, the operation and the world after it.
    fn run(config: BehaviourConfig, operations: &[Operation], mut check: impl FnMut(&Self, u64, &Operation, &Self)) {
        let mut world = Self { library: BehaviourLibrary::new(config).unwrap(), pool: Pool::default() };
        world.library.reserve_behaviours(BEHAVIOURS.into()).unwrap();
        for (tick, operation) in (0..).zip(operations) {
            let before = world.clone();
            let Self { library, pool } = &mut world;
            match *operation {
                Operation::Step(view) => pool.step(library, &view, ()).unwrap(),
                Operation::Complete(behaviour) => pool.complete(library, tick as f64, behaviour, tick).unwrap(),
                Operation::Restart => pool.restart(),
                Operation::Forget(divisor) => library.retain(|case| case.player() % divisor != 0),
                Operation::Reload => (*library, *pool) = postcard::from_bytes(&bytes(&(&*library, &*pool))).unwrap(),
            }
            check(&before, tick, operation, &world);
        }
    }

    fn cases(&self) -> impl Iterator<Item = &BehaviourCase<()>> {
        (0..BEHAVIOURS).flat_map(|behaviour| self.library.cases(Label(behaviour)))
    }

    /// The step and the run of a case that is in the pool.
    fn entry(&self, case: &BehaviourCase<()>) -> Option<(usize, u8)> {
        let found = self.pool.matches(&self.library).find(|found| found.case.player() == case.player());
        found.map(|found| (found.step, found.run))
    }
}

/// The steps of `case` that match `view`, found without the index.
fn matching(case: &BehaviourCase<()>, view: &View, least: f32) -> Vec<usize> {
    let has_significance = view.iter().any(|(_, significance)| significance > 0.0);
    (0..case.steps().len())
        .filter(|&step| has_significance && view.similarity(&case.steps()[step].0) >= least)
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_pool_holds_exactly_the_cases_that_match(config in settings(), operations in operations()) {
        World::run(config, &operations, |_, _, operation, world| {
            let Operation::Step(view) = operation else { return };
            for case in world.cases() {
                let steps = matching(case, view, config.least_similarity);
                assert!(world.entry(case).map_or(steps.is_empty(), |(step, _)| steps.contains(&step)));
            }
            for found in world.pool.matches(&world.library) {
                assert_eq!(found.similarity, view.similarity(&found.case.steps()[found.step].0));
            }
        });
    }

    #[test]
    fn a_run_grows_exactly_while_the_sequence_goes_on(config in settings(), operations in operations()) {
        World::run(config, &operations, |before, _, operation, world| {
            let Operation::Step(view) = operation else { return };
            for (case, (step, run)) in world.cases().filter_map(|case| Some((case, world.entry(case)?))) {
                let steps = matching(case, view, config.least_similarity);
                match before.entry(case).filter(|&(then, _)| steps.iter().any(|step| (then..=then + 2).contains(step))) {
                    Some((then, earlier)) => assert!(run == earlier + 1 && (then..=then + 2).contains(&step)),
                    None => assert_eq!(run, 1),
                }
            }
        });
    }

    #[test]
    fn a_completed_goal_stores_the_latest_steps_in_place_of_the_lowest_metric(mut config in settings(), operations in operations()) {
        // An evicted case's last credit cannot be read, but its last use can be worked out.
        config.maintenance.usefulness = Usefulness::UsesPerAge;
        let mut recent: Vec<(View, ())> = Vec::new();
        World::run(config, &operations, |before, tick, operation, world| match *operation {
            Operation::Step(view) => recent.push((view, ())),
            Operation::Restart => recent.clear(),
            Operation::Complete(behaviour) => {
                let latest = &recent[recent.len().saturating_sub(config.steps)..];
                let new = world.library.cases(behaviour).find(|case| case.player() == tick);
                assert_eq!(new.map(BehaviourCase::steps), (latest.len() * 4 >= config.steps).then_some(latest));
                let (had, has) = (before.library.cases(behaviour).count(), world.library.cases(behaviour).count());
                assert_eq!(has, (had + usize::from(new.is_some())).min(config.cases_per_behaviour));
                assert_eq!(world.cases().count() - has, before.cases().count() - had);

                let metric = |case: &BehaviourCase<()>| {
                    let (age, uses) = ((tick as f64 - case.born()) as f32, case.uses() + u32::from(before.entry(case).is_some()));
                    config.maintenance.metric(&Candidate { age, uses, ..Default::default() })
                };
                for gone in before.cases().filter(|old| world.cases().all(|case| case.player() != old.player())) {
                    assert!(before.library.cases(behaviour).all(|case| metric(gone) <= metric(case)));
                }
            }
            _ => {}
        });
    }

    #[test]
    fn reloading_changes_no_evidence_and_a_twin_adds_no_case(config in settings(), operations in operations()) {
        World::run(config, &operations, |before, _, operation, world| {
            if matches!(operation, Operation::Reload) {
                assert!(world.pool.matches(&world.library).eq(before.pool.matches(&before.library)));
                let mut merged = world.library.clone();
                merged.merge(&before.library, Some, |view| *view).unwrap();
                assert_eq!(bytes(&merged), bytes(&world.library));
            }
        });
    }
}
