//! A case's credit is how much worse the engine would have predicted without it.

use forecase::Label;
use forecase::cases::{Action, LibraryConfig};
use forecase::engine::{Engine, EngineConfig};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::view;

/// An engine that blends all of `cases`, each at a place of its own and with a view.
fn engine_of<'a, A: Action + 'a>(cases: impl Iterator<Item = &'a (f32, u16, A)>) -> Engine<1, A> {
    let library = LibraryConfig { novelty: 1e-3, ..LibraryConfig::default() };
    let mut engine = Engine::new(EngineConfig { library, neighbours: 16, ..EngineConfig::default() }).unwrap();
    cases.for_each(|(place, seen, action)| _ = engine.observe(1, 0.0, &[*place], &view(*seen), action.clone()));
    engine
}

/// Compares each credit that one observation gives with the miss of an engine that never saw the case.
fn check<A: Action>(cases: Vec<(f32, u16, A)>, place: f32, action: A) -> Result<(), TestCaseError> {
    let cases: Vec<_> = (0_u8..).zip(cases).map(|(at, case)| (f32::from(at) + case.0, case.1, case.2)).collect();
    let miss = |engine: &Engine<1, A>| {
        let step = engine.predict(&[place], &view(0), 1, |state, _| *state).unwrap().next().unwrap();
        step.action.distance(&action)
    };
    let before = engine_of(cases.iter());
    let mut after = before.clone();
    after.observe(1, 0.0, &[place], &view(0), action.clone()).unwrap();
    for (left_out, id) in before.library().ids().enumerate() {
        let without = engine_of(cases.iter().enumerate().filter(|&(at, _)| at != left_out).map(|(_, case)| case));
        let (credit, expected) =
            (after.library().credit(id) - before.library().credit(id), miss(&without) - miss(&before));
        prop_assert!((credit - expected).abs() < 1e-3, "{credit} and {expected}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn for_actions_that_blend(cases in prop::collection::vec((0.0..0.5_f32, 0..2_u16, [-5.0..5.0_f32]), 2..12), place in 0..12_u8, action in [-5.0..5.0_f32]) {
        check(cases, f32::from(place) + 0.75, action)?;
    }

    #[test]
    fn for_actions_that_vote(cases in prop::collection::vec((0.0..0.5_f32, 0..2_u16, (0..3_u16).prop_map(Label)), 2..12), place in 0..12_u8) {
        check(cases, f32::from(place) + 0.75, Label(0))?;
    }
}
