//! A whole tick for one player (observe, learn, forecast), beside what kiddo's mutable tree takes for the look-ups
//! alone: an insert and a 24-neighbour query in each of a 15- and a 12-dimensional tree.
//!
//! Both play the duel in `FORECASE_TRACE` from the start, or else the synthetic one.

#[expect(dead_code, reason = "the index's benchmark uses the rest")]
mod churn;

use std::array::from_fn;
use std::hint::black_box;
use std::time::{Duration, Instant};

use churn::{Contender, Play};
use criterion::{Criterion, SamplingMode, Throughput};
use forecase::trace::Trace;
use forecase::{Projectile, Sighting, Tracker, TrackerConfig};
use kiddo::MutableKdTree;

const HORIZON: f64 = 0.5;
/// A case joins a tree once its future is known: half a second of two players at 20 Hz.
const DELAY: usize = 20;
/// Each tick is timed this many times, and its quickest counts, which leaves out the system's interruptions.
const ROUNDS: usize = 3;

type Frames<'a> = Vec<Vec<Sighting<'a>>>;

/// Plays a match, and returns the tracker and the time of each tick. A frame's time is shared among its players.
fn play(frames: &Frames) -> (Tracker, Vec<Duration>) {
    let mut tracker = Tracker::new(TrackerConfig { horizon: HORIZON, ..TrackerConfig::default() }).unwrap();
    let mut times = Vec::new();
    for frame in frames {
        let start = Instant::now();
        tracker.observe_all(frame).unwrap();
        for sighting in frame {
            black_box(tracker.forecast(sighting.player).map(|forecast| forecast.position_in(HORIZON)));
        }
        times.extend(std::iter::repeat_n(start.elapsed() / frame.len() as u32, frame.len()));
    }
    (tracker, times)
}

fn look_up(features: &[[f32; 24]]) -> Vec<Duration> {
    let motion = |row: usize| -> [f32; 12] { from_fn(|axis| features[row][axis]) };
    // Place, with the change of velocity and the turn rate at their weights in that library.
    let place = |row: usize| -> [f32; 15] {
        let (key, extra) = (&features[row], [(2, 0.31), (3, 0.31), (8, 0.43)]);
        from_fn(|axis| if axis < 12 { key[12 + axis] } else { key[extra[axis - 12].0] * extra[axis - 12].1 })
    };
    let (mut places, mut motions) = (MutableKdTree::<f32, 15>::default(), MutableKdTree::<f32, 12>::default());
    let tick = |row: usize| {
        let (old, new) = ((place(row - DELAY), motion(row - DELAY)), (place(row), motion(row)));
        let start = Instant::now();
        Contender::insert(&mut places, row as u32, &old.0);
        Contender::insert(&mut motions, row as u32, &old.1);
        black_box((places.reach(&new.0), motions.reach(&new.1)));
        start.elapsed()
    };
    (DELAY..features.len()).map(tick).collect()
}

/// Prints the mean, median and 99.9th percentile, and returns the mean.
fn summarise(name: &str, run: impl Fn() -> Vec<Duration>) -> f64 {
    let quickest = |a: Vec<Duration>, b: Vec<Duration>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    let mut times = (0..ROUNDS).map(|_| run()).reduce(quickest).unwrap();
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [median, tail] = [500, 999].map(|thousandths| times[times.len() * thousandths / 1000]);
    println!("{name}: mean {mean:.1?}, median {median:.1?}, 99.9th percentile {tail:.1?}");
    mean.as_secs_f64()
}

fn main() {
    let repository = env!("CARGO_MANIFEST_DIR");
    let path = std::env::var("FORECASE_TRACE").unwrap_or_else(|_| format!("{repository}/data/synthetic_duel.csv"));
    let trace = Trace::open(path).unwrap_or_else(|error| panic!("{error}"));
    let frames: Frames = trace.frames().map(|rows| rows.iter().map(|row| trace.sighting(row)).collect()).collect();
    // Without goals and actions, a tick is movement alone.
    let mut movement = frames.clone();
    for sighting in movement.iter_mut().flatten() {
        let breaks = ["spawn", "teleport", "death"];
        sighting.events = sighting.tags().find(|tag| breaks.contains(tag)).unwrap_or("");
        sighting.action = None;
    }
    let features = Play::open(repository).keys::<24>(trace.rows().len());

    let kiddo = summarise("kiddo, look-ups alone", || look_up(&features));
    let moving = summarise("forecase, a tick of movement", || play(&movement).1);
    let whole = summarise("forecase, with goals and actions", || play(&frames).1);
    println!("movement ÷ kiddo: {:.3}; with goals and actions ÷ movement: {:.2}", moving / kiddo, whole / moving);

    let mut criterion = Criterion::default().warm_up_time(Duration::from_millis(200)).configure_from_args();
    let mut group = criterion.benchmark_group("tick");
    group.throughput(Throughput::Elements(features.len() as u64)).sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("forecase", |bencher| bencher.iter(|| play(&movement)));
    group.bench_function("kiddo", |bencher| bencher.iter(|| look_up(&features)));
    group.finish();

    let (tracker, _) = play(&frames);
    let forecast = tracker.players().find_map(|player| tracker.forecast(player)).expect("the trace needs positions");
    let (muzzle, rocket) = (forecast.position_in(0.0) + 250.0, Projectile::new(900.0).hit_radius(40.0));
    let mut group = criterion.benchmark_group("read");
    group.measurement_time(Duration::from_millis(500));
    group.bench_function("position_in", |bencher| bencher.iter(|| forecast.position_in(black_box(HORIZON))));
    group.bench_function("aim_in", |bencher| bencher.iter(|| forecast.aim_in(black_box(HORIZON), 40.0)));
    group.bench_function("intercept", |bencher| bencher.iter(|| forecast.intercept(black_box(muzzle), rocket)));
    group.bench_function("routes", |bencher| bencher.iter(|| black_box(forecast).routes().len()));
    let player = tracker.players().next().expect("the trace needs a player");
    group.bench_function("behaviour", |bencher| bencher.iter(|| tracker.behaviour(black_box(player))));
    group.bench_function("clone", |bencher| bencher.iter(|| black_box(forecast).clone()));
    group.finish();
    criterion.final_summary();
}
