//! Learning the whole agent, one step of each layer, and the live shadow beside a tracker.
//!
//! It uses the synthetic duel, or the player `p1` of the trace that `FORECASE_TRACE` names.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel};
use forecase::imitate::combat::Fighter;
use forecase::imitate::reactive::{Reactive, ReactiveConfig, Reflexes};
use forecase::imitate::tactics::Tactician;
use forecase::imitate::{Controller, LiveAgent, Recording, State, World};
use forecase::shadow::Shadow;
use forecase::trace::Trace;
use forecase::{Sighting, Tracker};

/// Ten minutes at 20 Hz.
const STEPS: usize = 12_000;

fn main() {
    let synthetic = concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv");
    let trace = Trace::open(std::env::var_os("FORECASE_TRACE").unwrap_or(synthetic.into())).expect("the trace opens");
    let recording = |matches| Recording::new(vec![&trace; matches], "p1").expect("the trace has a player p1");
    let learn = |player: &Recording| AgentModel::learn(player, &AgentConfig::default()).expect("p1 can be learned");
    let mut criterion = Criterion::default().configure_from_args();

    let mut group = criterion.benchmark_group("learn");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, player) in [("one match", recording(1)), ("ten matches", recording(10))] {
        group.bench_function(name, |bencher| bencher.iter(|| learn(&player)));
    }
    group.finish();

    let player = recording(1);
    let model = Arc::new(learn(&player));
    let states = own_play(&model, &player);
    let reflexes = Reflexes::learn(&player, &ReactiveConfig::default()).expect("p1 can be learned");
    time_steps(&mut criterion, "step/agent", &Agent::new(model.clone(), 1), &states);
    let long = recording(10);
    let long_model = Arc::new(learn(&long));
    time_steps(
        &mut criterion,
        "step/agent of ten matches",
        &Agent::new(long_model.clone(), 1),
        &own_play(&long_model, &long),
    );
    time_steps(&mut criterion, "step/reactive", &Reactive::new(Arc::new(reflexes)), &states);
    if let (Some(combat), Some(tactics)) = (model.combat(), model.tactics()) {
        time_steps(&mut criterion, "step/combat", &Fighter::new(combat.clone(), 1), &states);
        time_steps(&mut criterion, "step/tactics", &Tactician::new(tactics.clone(), 1), &states);
    }
    time_steps(&mut criterion, "step/shadow", &LiveAgent::watch(&player, 1).expect("p1 can be watched"), &states);
    time_watching(&mut criterion, &trace);
    criterion.final_summary();
}

/// The whole trace, into a shadow that watches everyone and into a tracker.
fn time_watching(criterion: &mut Criterion, trace: &Trace) {
    let sightings: Vec<Sighting> = trace.rows().iter().map(|row| trace.sighting(row)).collect();
    let mut shadow = Shadow::default();
    sightings.iter().for_each(|sighting| shadow.watch(sighting.player).expect("nobody is played"));
    let mut group = criterion.benchmark_group("observe");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(sightings.len() as u64));
    group.bench_function("shadow", |bencher| {
        let watch = |shadow: &mut Shadow| sightings.iter().all(|&sighting| shadow.observe(sighting).is_ok());
        bencher.iter_batched_ref(|| shadow.clone(), watch, BatchSize::PerIteration);
    });
    group.bench_function("tracker", |bencher| {
        let track = |tracker: &mut Tracker| sightings.iter().all(|&sighting| tracker.observe(sighting).is_ok());
        bencher.iter_batched_ref(Tracker::default, track, BatchSize::PerIteration);
    });
    group.finish();
}

/// The states that the agent meets. With the same seed it decides alike again, so the world need not be timed.
fn own_play(model: &Arc<AgentModel>, player: &Recording) -> Vec<State> {
    let mut world = World::new(model.navigation().clone(), 1).with_others(player);
    let mut agent = Agent::new(model.clone(), 1);
    let step = |_| {
        let state = *world.state();
        world.advance(&agent.step(&state));
        state
    };
    (0..STEPS).map(step).collect()
}

fn time_steps(criterion: &mut Criterion, name: &str, fresh: &(impl Controller + Clone), states: &[State]) {
    let mut controller = fresh.clone();
    let allocations =
        allocation_counter::measure(|| states.iter().for_each(|state| _ = black_box(controller.step(state))));
    assert_eq!(allocations.count_total, 0, "{name} allocates");
    let mut places = (0..states.len()).cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            let place = places.next().unwrap_or(0);
            if place == 0 {
                controller = fresh.clone();
            }
            controller.step(&states[place])
        })
    });
}
