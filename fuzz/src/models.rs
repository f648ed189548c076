//! Small valid models of each kind, and what a program does with one after loading it.

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use forecase::behaviour::{Behaviour, BehaviourConfig};
use forecase::cases::{LibraryConfig, View};
use forecase::engine::{Engine, EngineConfig};
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel};
use forecase::imitate::combat::{Combat, Fighter};
use forecase::imitate::reactive::{Reactive, ReactiveConfig, Reflexes};
use forecase::imitate::tactics::{Tactician, Tactics};
use forecase::imitate::{Controller, Navigation, Navigator, Recording, State, World};
use forecase::model::{Envelope, Model};
use forecase::trace::{Record, Trace, TraceBuilder};
use forecase::{Projectile, Skill, Tracker, TrackerConfig};

type SmallEngine = Engine<2, [f32; 1]>;

/// The kinds of model, by the number that opens a fuzzer's input.
pub const KINDS: [&str; 7] =
    [Tracker::KIND, SmallEngine::KIND, AgentModel::KIND, Navigation::KIND, Combat::KIND, Tactics::KIND, Reflexes::KIND];

/// Seconds of the synthetic duel that the valid models have seen.
const LEARNED: f64 = 25.0;

static SEQUEL: LazyLock<Trace> = LazyLock::new(|| duel(LEARNED, LEARNED + 1.0));
static STATES: LazyLock<Vec<State>> =
    LazyLock::new(|| Recording::new(&[duel(0.0, LEARNED)], "p1").unwrap().states().step_by(16).copied().collect());

fn duel(from: f64, to: f64) -> Trace {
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
    ];
    files.map(Result::unwrap)
}

/// Whatever loads must work, and save again.
pub fn check(envelope: &Envelope) {
    fn open<M: Model>(envelope: &Envelope, work: impl FnOnce(M)) {
        if let Ok(model) = envelope.open::<M>() {
            black_box((model.describe(), model.to_bytes().unwrap()));
            work(model);
        }
    }
    open(envelope, run_tracker);
    open(envelope, |mut engine| run_engine(&mut engine, 40..52));
    open(envelope, |model| drive(Agent::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Fighter::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Tactician::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Reactive::new(Arc::new(model))));
    open(envelope, |model: Navigation| {
        let model = Arc::new(model);
        let (mut world, mut navigator) = (World::new(model.clone(), 0), Navigator::new(model, 0));
        for _ in 0..30 {
            world.advance(&navigator.step(world.state()));
        }
        drive(navigator);
    });
}

/// Asks a tracker everything about `player`.
pub fn question(tracker: &Tracker, player: u64) {
    black_box(tracker.action(player).map(|action| (action.in_seconds(0.3).best(), action.next_change().best())));
    black_box((tracker.behaviour(player).map(|goals| goals.ranked().count()), tracker.destination(player)));
    let Some(forecast) = tracker.forecast(player) else { return };
    let rocket = Projectile::new(900.0).hit_radius(40.0).gravity(100.0).skill(Skill::new(0.5, 1));
    _ = black_box(forecast.intercept([0.0; 3], rocket));
    black_box((forecast.position_in(0.5), forecast.radius_in(0.5, 0.9), forecast.aim_in(0.5, 40.0)));
    black_box((forecast.routes().last(), forecast.whereabouts(forecast.time() + 3.0).last(), forecast.cases().last()));
}

fn run_tracker(mut tracker: Tracker) {
    let player = tracker.player_named("p1");
    question(&tracker, player);
    _ = SEQUEL.replay(&mut tracker, |_, _, _| ());
    question(&tracker, player);
    _ = tracker.merge(&tracker.clone());
    tracker.forget(player);
    tracker.end_match();
    tracker.change_level("next");
}

fn run_engine(engine: &mut SmallEngine, seconds: std::ops::Range<u8>) {
    let stride = |&[place, _]: &[f32; 2], &[stride]: &[f32; 1]| [place + stride, stride];
    for second in seconds {
        let state = [f32::from(second % 5), 1.0];
        let view = engine.vocabulary_mut().view([format!("at({})", second % 5)]).unwrap_or(View::new());
        _ = engine.observe(7, second.into(), &state, &view, [1.0]);
        _ = black_box(engine.predict(&state, &view, 3, stride).map(Iterator::count));
        _ = black_box(engine.minimax(&state, &view, 2, stride, |_, step| step.state[0]).map(Iterator::count));
        black_box(engine.behaviour(7).ranked().count());
    }
}

fn drive(mut controller: impl Controller) {
    for state in STATES.iter() {
        black_box(controller.step(state));
    }
}
