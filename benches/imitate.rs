//! Learning to get around, and one step of it.
//!
//! The play is the trace in `FORECASE_TRACE`, or else the synthetic duel; its first entity is imitated.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use forecase::imitate::{
    Controller, Motion, Navigation, NavigationConfig, Navigator, Recording, State, Strategy, World,
};
use forecase::trace::Trace;

/// The play, repeated until it lasts about `minutes`.
fn recording(minutes: f64) -> Recording {
    let bundled = || concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv").into();
    let trace = Trace::open(std::env::var_os("FORECASE_TRACE").unwrap_or_else(bundled)).expect("the trace is readable");
    let entity = trace.entity_name(trace.rows()[0].entity);
    let repeated =
        |times| Recording::new(std::iter::repeat_n(&trace, times), entity).expect("the player can be learned");
    repeated((60.0 * minutes / repeated(1).seconds()).round().max(1.0) as usize)
}

fn learning(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("learn");
    group.sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let cases = Strategy::ALL.map(|strategy| (strategy, 10.0)).into_iter().chain([(Strategy::default(), 100.0)]);
    for (strategy, minutes) in cases {
        let (recording, config) = (recording(minutes), NavigationConfig { strategy, ..Default::default() });
        group.bench_function(format!("{}/{minutes} minutes", strategy.name()), |bencher| {
            bencher.iter(|| Navigation::learn(black_box(&recording), &config));
        });
    }
}

fn stepping(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let cases = [Motion::Stitched, Motion::Waypoints, Motion::Bayesian, Motion::Explore].map(|motion| (motion, 10.0));
    for (motion, minutes) in cases.into_iter().chain([(Motion::default(), 100.0)]) {
        let navigation = Arc::new(Navigation::learn(&recording(minutes), &NavigationConfig::default()).unwrap());
        let fresh = Navigator::new(navigation.clone(), 1).with_motion(motion);
        // The same seed repeats the same decisions, so these states can be fed back without the world's cost.
        let (mut navigator, mut states) = (fresh.clone(), Vec::new());
        let mut watched = |state: &State| {
            states.push(*state);
            navigator.step(state)
        };
        World::new(navigation, 1).play(&mut watched, 600.0).unwrap();
        let mut next = 0;
        group.bench_function(format!("{motion:?}/{minutes} minutes").to_lowercase(), |bencher| {
            bencher.iter(|| {
                if next == 0 {
                    navigator = fresh.clone();
                }
                let state = &states[next];
                next = (next + 1) % states.len();
                navigator.step(black_box(state))
            });
        });
    }
}

criterion_group!(benches, learning, stepping);
criterion_main!(benches);
