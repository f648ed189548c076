//! The engine and the recogniser, at their default sizes and at ten times those.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};
use forecase::cases::{LibraryConfig, Literal, View};
use forecase::engine::{Engine, EngineConfig};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const STEPS: usize = 10;

/// Position and velocity.
type State = [f32; 4];

fn advance(&[x, y, _, _]: &State, &[east, north]: &[f32; 2]) -> State {
    [x + 0.1 * east, y + 0.1 * north, east, north]
}

/// Eight predicates with three values each.
fn any_view(random: &mut Pcg32) -> View {
    (0..8).map(|predicate| Literal::new(100 + predicate, random.random_range(0..3))).collect()
}

fn engine(criterion: &mut Criterion) {
    for capacity in [4096, 40_960] {
        let library = LibraryConfig { capacity, ..Default::default() };
        let mut engine = Engine::new(EngineConfig { library, ..Default::default() }).unwrap();
        let (mut random, mut now) = (Pcg32::seed_from_u64(1), 0.0);
        let mut observe = |engine: &mut Engine<4, [f32; 2]>| {
            now += 0.05;
            let state = [8.0, 8.0, 1.0, 1.0].map(|most: f32| random.random_range(-most..most));
            engine.observe(1, now, &state, &any_view(&mut random), [state[3], -state[2]]).unwrap()
        };
        (0..2 * capacity).for_each(|_| _ = observe(&mut engine));
        let (state, view) = ([1.0, 1.0, 0.5, 0.0], any_view(&mut Pcg32::seed_from_u64(2)));

        let mut group = criterion.benchmark_group("engine");
        group.bench_function(BenchmarkId::new("observe", capacity), |bencher| bencher.iter(|| observe(&mut engine)));
        group.bench_function(BenchmarkId::new("predict", capacity), |bencher| {
            bencher.iter(|| engine.predict(black_box(&state), &view, STEPS, advance).unwrap().last());
        });
        group.bench_function(BenchmarkId::new("minimax", capacity), |bencher| {
            bencher.iter(|| {
                engine.minimax(black_box(&state), &view, STEPS, advance, |_, step| step.state[0]).unwrap().last()
            });
        });
    }
}

/// Every observation is a step of the pool, and one in twenty completes a behaviour.
fn recogniser(criterion: &mut Criterion) {
    for count in [3, 30] {
        let mut recogniser = Recogniser::new(BehaviourConfig::default()).unwrap();
        let names: Vec<_> = (0..count).map(|at| format!("goal({at})")).collect();
        recogniser.declare(&names.iter().map(|name| Behaviour::new(name, [name])).collect::<Vec<_>>()).unwrap();
        let goals: Vec<_> = names.iter().map(|name| recogniser.vocabulary_mut().view([name]).unwrap()).collect();
        let (mut random, mut tick) = (Pcg32::seed_from_u64(1), 0);
        let mut observe = || {
            tick += 1;
            let view = if tick % 20 == 0 { goals[tick / 20 % count] } else { any_view(&mut random) };
            recogniser.observe(1, tick as f64, &view, ()).unwrap();
            recogniser.behaviour(1).unknown()
        };
        (0..700 * count).for_each(|_| _ = observe());
        criterion.bench_function(&format!("recogniser/step/{count}"), |bencher| bencher.iter(&mut observe));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(600));
    targets = engine, recogniser
}
criterion_main!(benches);
