//! A small model of each kind, learned from the synthetic duel: for the fixtures, and as the fuzzer's seeds.

use std::hint::black_box;

use forecase::behaviour::{Behaviour, BehaviourConfig};
use forecase::cases::LibraryConfig;
use forecase::engine::{Engine, EngineConfig};
use forecase::imitate::agent::{AgentConfig, AgentModel};
use forecase::imitate::combat::Combat;
use forecase::imitate::reactive::{ReactiveConfig, Reflexes};
use forecase::imitate::tactics::Tactics;
use forecase::imitate::{Navigation, Recording};
use forecase::model::Model;
use forecase::shadow::{Shadow, ShadowConfig};
use forecase::trace::{Record, Trace, TraceBuilder};
use forecase::{Sighting, Tracker, TrackerConfig};

pub type SmallEngine = Engine<2, [f32; 1]>;

/// The kinds of model.
pub const KINDS: [&str; 8] = [
    Tracker::KIND,
    SmallEngine::KIND,
    AgentModel::KIND,
    Navigation::KIND,
    Combat::KIND,
    Tactics::KIND,
    Reflexes::KIND,
    Shadow::KIND,
];

/// Seconds of the synthetic duel that the valid models have seen.
pub const LEARNED: f64 = 25.0;

pub fn duel(from: f64, to: f64) -> Trace {
    let whole = Trace::read(&include_bytes!("../../data/synthetic_duel.csv")[..], &Default::default()).unwrap();
    let mut part = TraceBuilder::default();
    for row in whole.rows().iter().filter(|row| (from..to).contains(&row.time)) {
        let action = if row.fire == Some(true) { "fire" } else { "run" };
        part.push(Record { action, ..whole.record(row) }).unwrap();
    }
    part.finish()
}

/// The file of a valid model of each of [`KINDS`].
pub fn valid_files() -> [Vec<u8>; KINDS.len()] {
    let trace = duel(0.0, LEARNED);
    let mut tracker = Tracker::new(TrackerConfig { capacity: 16, horizon: 0.3, ..TrackerConfig::default() }).unwrap();
    trace.replay(&mut tracker, |_, _, _| ()).unwrap();

    let library = LibraryConfig { capacity: 16, ..LibraryConfig::default() };
    let behaviour = BehaviourConfig { cases_per_behaviour: 2, ..BehaviourConfig::default() };
    let mut engine = SmallEngine::new(EngineConfig { library, behaviour, ..EngineConfig::default() }).unwrap();
    engine.declare(&[Behaviour::new("arrive", ["at(4)"])]).unwrap();
    run_engine(&mut engine, 0..40);

    let mut shadow =
        Shadow::new(ShadowConfig { capacity: 256, players: 4, bodies: 1, ..ShadowConfig::default() }).unwrap();
    shadow.watch(Tracker::player_number("p1")).unwrap();
    for sighting in trace.rows().iter().map(|row| trace.sighting(row)) {
        shadow.observe_with(sighting, &[("dash", 1.0)]).unwrap();
    }

    let recording = Recording::new(&[trace], "p1").unwrap();
    let agent = AgentModel::learn(&recording, &AgentConfig::default()).unwrap();
    let files = [
        tracker.to_bytes(),
        engine.to_bytes(),
        agent.to_bytes(),
        agent.navigation().to_bytes(),
        agent.combat().unwrap().to_bytes(),
        agent.tactics().unwrap().to_bytes(),
        Reflexes::learn(&recording, &ReactiveConfig::default()).unwrap().to_bytes(),
        shadow.to_bytes(),
    ];
    files.map(Result::unwrap)
}

pub fn run_engine(engine: &mut SmallEngine, seconds: std::ops::Range<u8>) {
    let stride = |&[place, _]: &[f32; 2], &[stride]: &[f32; 1]| [place + stride, stride];
    for second in seconds {
        let state = [f32::from(second % 5), 1.0];
        let view = engine.vocabulary_mut().view([format!("at({})", second % 5)]).unwrap_or_default();
        _ = engine.observe(7, second.into(), &state, &view, [1.0]);
        _ = black_box(engine.predict(&state, &view, 3, stride).map(Iterator::count));
        _ = black_box(engine.minimax(&state, &view, 2, stride, |_, step| step.state[0]).map(Iterator::count));
        black_box(engine.behaviour(7).ranked().count());
    }
}

/// Has the shadow play a body that stays at the origin, and returns the highest speed that it asked for.
pub fn run_shadow(mut shadow: Shadow) -> Option<f64> {
    let mut step = |frame: u8| {
        shadow.observe(Sighting::new(f64::from(frame) / 20.0, 7, [0.0; 3])).ok()?;
        Some(shadow.play(7).ok()??.velocity.length())
    };
    (0..20).filter_map(&mut step).reduce(f64::max)
}
