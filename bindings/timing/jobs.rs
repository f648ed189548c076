//! Runs one job through Rust, in the way that `tables.py` describes.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;

use forecase::arena::{self, Entrant, Map, Player, Recorder, Style};
use forecase::background::{BackgroundConfig, BackgroundTracker};
use forecase::cases::View;
use forecase::engine::{Engine, EngineConfig};
use forecase::habits::Habits;
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel};
use forecase::imitate::{Recording, World};
use forecase::model::{Model, replace_file};
use forecase::shadow::{Shadow, ShadowConfig};
use forecase::trace::{Prediction, Trace};
use forecase::{DVec3, Projectile, Search, Sight, Sighting, Tracker, TrackerConfig};
use forecase_reference::{AHEAD, HIT_RADIUS, frames, sightings};

const QUESTIONS: usize = 20_000;
const PREDICTIONS: usize = 2000;
const SAMPLINGS: usize = 1000;
const SEARCH_STEPS: usize = 600;
const GIVEN: [&str; 3] = ["attack(sweep);range(close)", "attack(slam);range(close)", "attack(sweep);range(far)"];
const ANSWERS: [&str; 2] = ["roll", "block"];
/// Waiting for the background thread after this many frames keeps its queue from overflowing.
const FRAMES_QUEUED: usize = 100;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Has `work`, which does `count` of something, timed.
fn timed<T>(count: usize, work: impl FnOnce() -> Outcome<T>) -> Outcome {
    let wait = |count| {
        println!("{count}");
        std::io::stdin().read_line(&mut String::new())
    };
    wait(0)?;
    let _kept = black_box(work()?);
    wait(count)?;
    Ok(())
}

fn main() -> Outcome {
    let job = std::env::args().nth(1).ok_or("name a job")?;
    let trace = Trace::open("trace.csv")?;
    let (rows, seconds) = (trace.rows().len(), trace.rows().last().ok_or("the trace is empty")?.time);
    let recording = || Recording::new([&trace], trace.entity_name(trace.rows()[0].entity));
    let load = || Tracker::load("tracker.model");
    let sightings = sightings(&trace);
    match job.as_str() {
        "track" => timed(rows, || track(&sightings)),
        "background" => timed(rows, || track_in_background(&sightings)),
        "habits" => timed(QUESTIONS, learn_habits),
        "shadow" => timed(rows, || shadow(&sightings)),
        "predict" => timed(rows, predict),
        "save" => load().map(|tracker| timed(1, || Ok(tracker.save("saved.model")?)))?,
        "load" => timed(1, || Ok(load()?)),
        "merge" => timed(1, || {
            let mut merged = load()?;
            merged.merge(&load()?)?;
            Ok(merged.save("saved.model")?)
        }),
        "read" => timed(rows, || Ok(Trace::open("trace.csv")?)),
        "convert" => timed(rows, || {
            let trace = Trace::open("trace.csv")?;
            Ok(replace_file("saved.csv", |out| trace.write_csv(out))?)
        }),
        "imitate" => timed(rows, || Ok(AgentModel::learn(&recording()?, &AgentConfig::default())?)),
        "play" => {
            let model = Arc::new(AgentModel::load("agent.model")?);
            timed(seconds as usize, || {
                let mut world = World::new(model.navigation().clone(), 0).with_others(&recording()?);
                Ok(world.play(&mut Agent::new(model, 0), seconds)?)
            })
        }
        "arena" => timed(seconds as usize * trace.entities().len(), || play_in_arena(trace.entities().len(), seconds)),
        "engine-observe" => timed(rows, || teach_engine(&sightings)),
        "engine-predict" => predict_steps(&teach_engine(&sightings)?, &sightings),
        question => ask(question, &load()?, &sightings),
    }
}

fn track(sightings: &[Sighting]) -> Outcome<Tracker> {
    let mut tracker = Tracker::default();
    for frame in frames(sightings) {
        tracker.observe_all(frame)?;
        for sighting in frame {
            black_box(tracker.forecast(sighting.player).map(|forecast| forecast.position_in(AHEAD)));
        }
    }
    Ok(tracker)
}

fn track_in_background(sightings: &[Sighting]) -> Outcome<BackgroundTracker> {
    let mut background = BackgroundTracker::start(Tracker::default(), BackgroundConfig::default())?;
    for (number, frame) in frames(sightings).enumerate() {
        background.observe_all(frame)?;
        if number.is_multiple_of(FRAMES_QUEUED) {
            background.flush()?;
        }
    }
    background.flush()?;
    if background.counts().dropped > 0 { Err("sightings were dropped".into()) } else { Ok(background) }
}

fn learn_habits() -> Outcome<Habits> {
    let mut habits = Habits::default();
    for event in 0..QUESTIONS {
        black_box(habits.predict(1, GIVEN[event % 3])?);
        habits.observe(1, GIVEN[event % 3], ANSWERS[event % 2])?;
    }
    Ok(habits)
}

/// Learns from the first row's player, and plays the second's body.
fn shadow(sightings: &[Sighting]) -> Outcome<Shadow> {
    let mut shadow = Shadow::new(ShadowConfig::default())?;
    shadow.watch(sightings[0].player)?;
    for &sighting in sightings {
        shadow.observe(sighting)?;
        if sighting.player == sightings[1].player {
            black_box(shadow.play(sighting.player)?);
        }
    }
    Ok(shadow)
}

fn predict() -> Outcome {
    let trace = Trace::open("trace.csv")?;
    let mut tracker = Tracker::new(TrackerConfig { horizon: AHEAD, ..TrackerConfig::default() })?;
    Ok(trace.replay(&mut tracker, |row, player, tracker| {
        black_box(Prediction::new(&trace, row, tracker, player, AHEAD, HIT_RADIUS));
    })?)
}

/// Asks about the last row's player, fetching their forecast each time.
fn ask(question: &str, tracker: &Tracker, sightings: &[Sighting]) -> Outcome {
    let last = &sightings[sightings.len() - 1];
    let (player, muzzle) = (last.player, last.position.unwrap_or_default() + DVec3::new(300.0, 200.0, 10.0));
    let forecast = || black_box(tracker).forecast(player).expect("the player has a position");
    let actions = || black_box(tracker).action(player).expect("the player has an action");
    fn repeat<T>(answer: impl Fn() -> T) -> Outcome {
        timed(QUESTIONS, || {
            (0..QUESTIONS).for_each(|_| drop(black_box(answer())));
            Ok(())
        })
    }
    match question {
        "position" => repeat(|| forecast().position_in(AHEAD)),
        "aim" => repeat(|| forecast().aim_in(AHEAD, HIT_RADIUS)),
        "intercept" => repeat(|| forecast().intercept(muzzle, Projectile::new(900.0).hit_radius(HIT_RADIUS))),
        "routes" => repeat(|| forecast().routes().map(|route| route.position_in(AHEAD)).sum::<DVec3>()),
        "goals" => repeat(|| black_box(tracker).behaviour(player).map(|goals| goals.ranked().last())),
        "actions" => repeat(|| actions().in_seconds(AHEAD).iter().last()),
        "sample" => timed(SAMPLINGS, || {
            for path in (0..SAMPLINGS).flat_map(|_| (0..20).map(|path| forecast().sample(path, 20, 0))) {
                (1..=12).for_each(|point| _ = black_box(path.position_in(AHEAD * f64::from(point) / 12.0)));
            }
            Ok(())
        }),
        "search" => timed(SEARCH_STEPS, || {
            let mut search = Search::default();
            tracker.start_search(&mut search, player)?;
            for step in 0..SEARCH_STEPS {
                tracker.step_search(&mut search, last.time + step as f64 / 60.0, &[Sight::new(muzzle, 200.0)])?;
            }
            Ok(search.places(3, 200.0)?.len())
        }),
        _ => Err(format!("there is no job called {question}").into()),
    }
}

fn play_in_arena(fighters: usize, seconds: f64) -> Outcome<Trace> {
    let entrants = (1..=fighters).map(|number| Entrant::new(format!("p{number}")));
    let (mut world, mut recorder) = (arena::World::new(Map::default(), entrants, 0), Recorder::default());
    let mut players: Vec<_> = (0..fighters as u64).map(|seed| Style::Strafer.player(seed)).collect();
    let mut players: Vec<&mut dyn Player> = players.iter_mut().map(|player| player as _).collect();
    while world.time() < seconds {
        recorder.record(&world)?;
        world.play(&mut players);
    }
    Ok(recorder.finish())
}

/// The engine's state is the position in hundreds of units, and its action the facing.
fn state(sighting: &Sighting) -> [f32; 3] {
    (sighting.position.unwrap_or_default() / 100.0).as_vec3().to_array()
}

fn teach_engine(sightings: &[Sighting]) -> Outcome<Engine<3, [f32; 3]>> {
    let mut engine = Engine::new(EngineConfig::default())?;
    for sighting in sightings {
        let action = sighting.facing.unwrap_or_default().as_vec3().to_array();
        engine.observe(sighting.player, sighting.time, &state(sighting), &View::new(), action)?;
    }
    Ok(engine)
}

fn predict_steps(engine: &Engine<3, [f32; 3]>, sightings: &[Sighting]) -> Outcome {
    let advance = |state: &[f32; 3], action: &[f32; 3]| std::array::from_fn(|axis| state[axis] + action[axis]);
    timed(PREDICTIONS.min(sightings.len()), || {
        for sighting in sightings.iter().take(PREDICTIONS) {
            black_box(engine.predict(&state(sighting), &View::new(), 10, advance)?.last());
        }
        Ok(())
    })
}
