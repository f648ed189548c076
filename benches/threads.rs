//! Handing sightings to a background tracker, and the play of a crowd on one core and on all.
//!
//! `FORECASE_TRACE` names the play that the crowd replays; by default it is the synthetic duel.

#![allow(missing_docs)]

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use forecase::background::{BackgroundConfig, BackgroundTracker};
use forecase::trace::Trace;
use forecase::{Projectile, Sighting, Tracker};

#[path = "../tests/threads/scenario.rs"]
mod scenario;

const RATE: f64 = 60.0;
/// Enough frames to fill the libraries with 64 players.
const WARM_UP_FRAMES: usize = 1500;
const TIMED_FRAMES: usize = 600;

fn trace() -> Trace {
    std::env::var_os("FORECASE_TRACE").map_or_else(scenario::duel, |path| Trace::open(path).unwrap())
}

/// Times `seconds` of play, going back to the warmed-up tracker whenever the play runs out.
///
/// Only some frames search, so a whole second is the fair unit.
fn time_play(warm: &Tracker, play: &[Vec<Sighting>], seconds: u64, step: Step) -> Duration {
    let (mut total, frames) = (Duration::ZERO, seconds as usize * RATE as usize);
    for done in (0..frames).step_by(play.len()) {
        let (mut tracker, start) = (warm.clone(), Instant::now());
        play.iter().take(frames - done).for_each(|frame| step(&mut tracker, frame));
        total += start.elapsed();
    }
    total
}

type Step = fn(&mut Tracker, &[Sighting]);

/// Four NPCs read each forecast on every frame: three to steer by it, and one to aim a rocket.
fn read_by_npcs(tracker: &mut Tracker, frame: &[Sighting]) {
    tracker.observe_all(frame).unwrap();
    for sighting in frame {
        let forecast = tracker.forecast(sighting.player).unwrap();
        for seconds in [0.25, 0.5, 1.0] {
            black_box((forecast.position_in(seconds), forecast.radius_in(seconds, 0.9)));
        }
        let muzzle = forecast.position_in(0.0) + black_box(250.0);
        black_box(forecast.intercept(muzzle, Projectile::new(900.0).hit_radius(40.0)).ok());
    }
}

/// Each figure is for one second of play at 60 Hz, so 100 ms is a tenth of a core.
fn crowd_second(criterion: &mut Criterion) {
    let trace = trace();
    let steps: [(&str, Step); 3] = [
        ("observe_all", |tracker, frame| _ = tracker.observe_all(frame).unwrap()),
        ("observe_all_parallel", |tracker, frame| _ = tracker.observe_all_parallel(frame).unwrap()),
        ("read_by_npcs", read_by_npcs),
    ];
    for (players, warm_up) in [(64, WARM_UP_FRAMES), (640, WARM_UP_FRAMES / 10)] {
        let scene = std::cell::LazyCell::new(|| {
            let mut play = scenario::crowd(&trace, players, RATE, warm_up + TIMED_FRAMES);
            let mut tracker = Tracker::default();
            play.drain(..warm_up).for_each(|frame| _ = tracker.observe_all(&frame).unwrap());
            (tracker, play)
        });
        for (name, step) in steps {
            criterion.bench_function(&format!("second/{players}/{name}"), |bencher| {
                let (warm, play) = &*scene;
                bencher.iter_custom(|seconds| time_play(warm, play, seconds, step));
            });
        }
    }
}

fn background(criterion: &mut Criterion) {
    let trace = trace();
    let play = scenario::crowd(&trace, 64, RATE, TIMED_FRAMES);
    let mut background = BackgroundTracker::start(Tracker::default(), BackgroundConfig::default()).unwrap();
    let mut endless = (0..).flat_map(|lap| {
        play.iter().flatten().map(move |&(mut sighting)| {
            sighting.time += f64::from(lap) * TIMED_FRAMES as f64 / RATE;
            sighting
        })
    });
    // As a game does: a frame's sightings go into a queue that the thread has emptied since the last.
    criterion.bench_function("background/hand_over", |bencher| {
        bencher.iter_custom(|sightings| {
            let mut total = Duration::ZERO;
            for done in (0..sightings as usize).step_by(64) {
                let frame: Vec<_> = endless.by_ref().take(64.min(sightings as usize - done)).collect();
                background.flush().unwrap();
                let start = Instant::now();
                frame.iter().for_each(|&sighting| _ = background.observe(sighting).unwrap());
                total += start.elapsed();
            }
            total
        });
    });
    criterion.bench_function("background/hand_over_overloaded", |bencher| {
        bencher.iter(|| background.observe(endless.next().unwrap()).unwrap());
    });
    let reader = background.reader();
    background.flush().unwrap();
    criterion.bench_function("background/read", |bencher| bencher.iter(|| reader.forecast(black_box(1))));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    targets = crowd_second, background
}
criterion_main!(benches);
