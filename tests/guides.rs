//! The Rust snippets of the README and the guides, with what each needs to compile.
#![cfg(feature = "cli")]
#![expect(dead_code, unused_variables, reason = "the snippets are compiled, and not run")]

use std::collections::VecDeque;

use forecase::actions::{Pad, PadPredictor};
use forecase::arena::{Contender, Method, Settings};
use forecase::background::{BackgroundConfig, BackgroundTracker};
use forecase::behaviour::Behaviour;
use forecase::engine::{Actuators, Engine, EngineConfig};
use forecase::eval::{Study, Sweep};
use forecase::habits::Habits;
use forecase::model::Model;
use forecase::navmesh::{Navmesh, NavmeshData};
use forecase::shadow::{Shadow, ShadowConfig};
use forecase::trace::Trace;
use forecase::{DVec3, Forecast, Projectile, Search, SettingError, Sight, Sighting, Skill, Tracker, TrackerConfig, Up};

const WINDOW: usize = 8;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type State = [f32; 4];

fn tracker_in_brief(now: f64, player: u64, position: DVec3, forward: DVec3, muzzle: DVec3) -> Outcome {
    let mut tracker = Tracker::default();
    tracker.observe(Sighting::new(now, player, position).facing(forward))?;
    if let Some(forecast) = tracker.forecast(player) {
        let shot = forecast.intercept(muzzle, Projectile::new(900.0).hit_radius(40.0));
    }
    Ok(())
}

fn feed(now: f64, player: u64, position: DVec3, forward: DVec3) -> Outcome {
    let mut tracker = Tracker::new(TrackerConfig { up: Up::Y, ..TrackerConfig::default() })?;
    tracker.observe(Sighting::new(now, player, position).facing(forward))?;
    Ok(())
}

fn navmesh(tracker: &mut Tracker, vertices: Vec<[f64; 3]>, indices: Vec<u32>, door_position: DVec3) -> Outcome {
    let navmesh = Navmesh::new(NavmeshData { up: Up::Y, vertices, indices, ..NavmeshData::default() })?;
    let door = navmesh.polygon_at(door_position).unwrap();
    tracker.set_navmesh(Some(navmesh))?;
    tracker.navmesh_mut().unwrap().set_closed(door, true)?;
    Ok(())
}

fn aim(tracker: &Tracker, player: u64, muzzle: DVec3, seed: u64, fire: fn(DVec3)) -> Outcome {
    let rocket = Projectile::new(900.0).hit_radius(40.0).blast_radius(120.0).feet(24.0).skill(Skill::new(0.7, seed));
    if let Some(Ok(shot)) = tracker.forecast(player).map(|forecast| forecast.intercept(muzzle, rocket)) {
        fire(shot.direction);
    }
    Ok(())
}

fn hunt(tracker: &Tracker, player: u64, now: f64, eye: DVec3, forward: DVec3, send: fn(usize, DVec3)) -> Outcome {
    let mut search = Search::default();
    tracker.start_search(&mut search, player)?;
    tracker.step_search(&mut search, now, &[Sight::new(eye, 800.0).cone(forward, 1.6)])?;
    for (guard, place) in search.places(3, 200.0)?.iter().enumerate() {
        send(guard, place.position);
    }
    Ok(())
}

fn habits(player: u64) -> Outcome {
    let mut habits = Habits::default();
    habits.observe(player, "attack(sweep);range(close)", "roll_left")?;
    if let Some(guess) = habits.predict(player, "attack(sweep)")? {
        println!("{}: {} of {}, chance {:.2}", guess.action, guess.count, guess.total, guess.chance);
    }
    for habit in habits.list(player) {
        println!("I have noticed that you {} after {}", habit.action, habit.given);
    }
    Ok(())
}

fn next_move(
    tracker: &mut Tracker,
    now: f64,
    player: u64,
    position: DVec3,
    forward: DVec3,
    is_legal: fn(&str) -> bool,
) -> Outcome {
    tracker.observe(Sighting::new(now, player, position).facing(forward).action("DASH"))?;
    if let Some(forecast) = tracker.action(player) {
        let soon = forecast.in_seconds(0.25).only(is_legal).best();
        let grab = forecast.in_steps(1).probability("GRAB");
        let next = forecast.next_change().best();
    }
    Ok(())
}

fn next_goal(tracker: &mut Tracker, now: f64, player: u64, position: DVec3) -> Outcome {
    tracker.observe(Sighting::new(now, player, position).events("pickup:railgun"))?;
    let goal = tracker.behaviour(player).and_then(|goals| goals.likeliest());
    let site = tracker.destination(player);
    Ok(())
}

fn declared_goal(tracker: &mut Tracker, now: f64, player: u64, position: DVec3) -> Outcome {
    tracker.declare(&[Behaviour::new("charge", ["opponent(close)", "shooting"])])?;
    tracker.observe(Sighting::new(now, player, position).context("opponent(near);towards(opponent)"))?;
    let doing = tracker.declared_behaviour(player).and_then(|behaviours| behaviours.likeliest());
    Ok(())
}

fn inputs(pads: &mut PadPredictor, confirmed: u32, frame: u32, remote: u64, buttons: u32, axes: [i16; 6]) -> Outcome {
    pads.observe(confirmed, remote, Pad { buttons, axes });
    let guess = pads.forecast(remote).map(|forecast| forecast.in_frames((frame - confirmed) as usize));
    Ok(())
}

fn remote_player(
    packet_time: f64,
    player: u64,
    position: DVec3,
    velocity: DVec3,
    server_time: f64,
    delay: f64,
) -> Outcome {
    let mut tracker = Tracker::new(TrackerConfig { horizon: 0.15, ..TrackerConfig::default() })?;
    tracker.observe(Sighting::new(packet_time, player, position).velocity(velocity))?;
    let drawn = tracker.forecast(player).map(|forecast| forecast.steady_position(server_time - delay, delay));
    Ok(())
}

fn shadow(player: u64, npc: u64, player_sighting: Sighting, npc_sighting: Sighting) -> Outcome {
    let mut shadow = Shadow::new(ShadowConfig { up: Up::Y, ..ShadowConfig::default() })?;
    shadow.watch(player)?;
    shadow.observe_with(player_sighting, &[("dash", 1.0), ("steer", -0.3)])?;
    shadow.observe(npc_sighting)?;
    if let Some(controls) = shadow.play(npc)? {
        let (velocity, dash) = (controls.velocity, controls.input("dash"));
    }
    Ok(())
}

fn model() -> Outcome {
    let mut tracker = Tracker::load("ai.model")?;
    tracker.change_level("yard");
    let ada = tracker.player_named("ada");
    Ok(())
}

fn background(sightings: [Sighting; 2], player: u64, muzzle: DVec3, now: f64) -> Outcome {
    let mut background = BackgroundTracker::start(Tracker::default(), BackgroundConfig::default())?;
    let reader = background.reader();
    background.observe_all(&sightings)?;
    if let Some(forecast) = reader.forecast(player) {
        let shot = forecast.intercept(muzzle, Projectile::new(900.0).wind_up(now - forecast.time()));
    }
    Ok(())
}

fn rollback<'a>(
    tracker: &mut Tracker,
    open: &mut VecDeque<Sighting<'a>>,
    sighting: Sighting<'a>,
    answers: &mut [Option<Forecast>],
    frame: usize,
    player: u64,
) -> Outcome {
    open.push_back(sighting);
    if open.len() > WINDOW + 1 {
        tracker.observe(open.pop_front().unwrap())?;
    }
    answers[frame % answers.len()] = tracker.forecast(player).cloned();
    Ok(())
}

fn study(traces: Vec<(String, Trace)>, new_mine: fn(&Settings) -> Result<Tracker, SettingError>) -> Outcome {
    let study = Study {
        contenders: vec![Contender::new("mine", new_mine), Method::Tracker.into()],
        sweep: Sweep { capacity: vec![256, 4096], ..Sweep::default() },
        ..Study::default()
    };
    println!("{}", study.run(&traces)?.summary());
    Ok(())
}

fn engine(player: u64, now: f64, state: State, action: Actuators, advance: fn(&State, &Actuators) -> State) -> Outcome {
    let mut engine = Engine::<4, Actuators>::new(EngineConfig { weights: [0.3, 0.3, 1.0, 1.0], ..Default::default() })?;
    let view = engine.vocabulary_mut().view(["fire(incoming)", "cover(far)"])?;
    engine.observe(player, now, &state, &view, action)?;
    let in_ten_steps = engine.predict(&state, &view, 10, advance)?.last();
    Ok(())
}

#[test]
fn every_snippet_is_compiled_here() {
    let code = |text: &str| -> String {
        text.lines().flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect()
    };
    let here = code(include_str!("guides.rs"));
    for guide in [include_str!("../README.md"), include_str!("../docs/games.md"), include_str!("../docs/research.md")] {
        let snippets: Vec<_> = guide.split("```").filter_map(|block| block.strip_prefix("rust")).collect();
        assert!(!snippets.is_empty());
        for snippet in snippets {
            assert!(here.contains(&code(snippet)), "copy this into guides.rs:{snippet}");
        }
    }
}
