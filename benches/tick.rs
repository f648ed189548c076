//! A whole tick for one player (observe, learn, forecast, guess the goal), beside what kiddo's mutable tree takes for the
//! look-ups alone: an insert and a query in each of a 15- and a 12-dimensional tree, for as many neighbours as we take.
//!
//! Both play the match in `FORECASE_TRACE` from the start, or else the synthetic duel. `FORECASE_NAVMESH` names its navmesh.

#[expect(dead_code, reason = "the index's benchmark uses the rest")]
mod churn;

use std::array::from_fn;
use std::hint::black_box;
use std::num::NonZero;
use std::time::{Duration, Instant};

use churn::{Contender, Play};
use criterion::Criterion;
use forecase::navmesh::Navmesh;
use forecase::trace::Trace;
use forecase::{Projectile, Search, Sight, Sighting, Tracker, TrackerConfig, Up};
use kiddo::{MutableKdTree, SquaredEuclidean};

const HORIZON: f64 = 0.5;
/// A case joins a tree once its future is known: half a second of two players at 20 Hz.
const DELAY: usize = 20;
/// The contenders take turns, so that a change in the machine's speed falls on all. Every round counts.
const ROUNDS: usize = 3;

type Frames<'a> = Vec<Vec<Sighting<'a>>>;

/// Plays a match, and returns the tracker and the time of each tick. A frame's time is shared among its players.
fn play(frames: &Frames, navmesh: Option<&Navmesh>) -> (Tracker, Vec<Duration>) {
    let mut tracker = Tracker::new(TrackerConfig { horizon: HORIZON, ..TrackerConfig::default() }).unwrap();
    tracker.set_navmesh(navmesh.cloned()).unwrap();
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
    let [by_place, by_motion] = [1, 2].map(|part| NonZero::new(TrackerConfig::default().neighbours / part).unwrap());
    let (mut places, mut motions) = (MutableKdTree::<f32, 15>::default(), MutableKdTree::<f32, 12>::default());
    let tick = |row: usize| {
        let (old, new) = ((place(row - DELAY), motion(row - DELAY)), (place(row), motion(row)));
        let start = Instant::now();
        Contender::insert(&mut places, row as u32, &old.0);
        Contender::insert(&mut motions, row as u32, &old.1);
        black_box(places.query(&new.0).nearest_n::<SquaredEuclidean<f32>>(by_place).execute());
        black_box(motions.query(&new.1).nearest_n::<SquaredEuclidean<f32>>(by_motion).execute());
        start.elapsed()
    };
    (DELAY..features.len()).map(tick).collect()
}

/// Prints each contender's mean, median and 99.9th percentile, and its mean as a multiple of the first's.
fn compare(contenders: &[(&str, &dyn Fn() -> Vec<Duration>)]) {
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        times.iter_mut().zip(contenders).for_each(|(times, (_, run))| times.extend(run()));
    }
    let mean = |times: &[Duration]| times.iter().sum::<Duration>() / times.len() as u32;
    let first = mean(&times[0]);
    for (mut times, (name, _)) in times.into_iter().zip(contenders) {
        times.sort_unstable();
        let [median, tail] = [500, 999].map(|thousandths| times[times.len() * thousandths / 1000]);
        let (mean, multiple) = (mean(&times), mean(&times).div_duration_f64(first));
        println!("{name}: mean {mean:.1?} ({multiple:.2}×), median {median:.1?}, 99.9th percentile {tail:.1?}");
    }
}

/// Times a search for the first player of the `last` frame, with three guards who stand where the others do.
fn time_search(criterion: &mut Criterion, tracker: &Tracker, last: &[Sighting]) {
    let guard = |seen: &Sighting| Some(Sight::new(seen.position?, 1500.0).cone(seen.facing?, 1.6));
    let guards: Vec<_> = last.iter().rev().filter_map(guard).cycle().take(3).collect();
    let (mut search, mut group) = (Search::default(), criterion.benchmark_group("search"));
    let start = |search: &mut Search| tracker.start_search(search, last[0].player).unwrap();
    group.bench_function("start", |bencher| bencher.iter(|| start(&mut search)));
    for (name, guards) in [("step", &[][..]), ("step with guards", &guards)] {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|steps| {
                start(&mut search);
                let started = Instant::now();
                for step in 0..steps {
                    let now = last[0].time + 10.0 * step as f64 / steps as f64;
                    tracker.step_search(&mut search, now, guards).unwrap();
                }
                started.elapsed()
            });
        });
    }
    group.bench_function("places", |bencher| bencher.iter(|| search.places(3, 200.0).map(<[_]>::len)));
}

fn main() {
    let repository = env!("CARGO_MANIFEST_DIR");
    let path = std::env::var("FORECASE_TRACE").unwrap_or_else(|_| format!("{repository}/data/synthetic_duel.csv"));
    let trace = Trace::open(path).unwrap_or_else(|error| panic!("{error}"));
    let obj = std::env::var_os("FORECASE_NAVMESH").map(|path| std::fs::read_to_string(path).unwrap());
    let navmesh = obj.map(|obj| Navmesh::from_obj(&obj, Up::Z).unwrap_or_else(|error| panic!("{error}")));
    let frames: Frames = trace.frames().map(|rows| rows.iter().map(|row| trace.sighting(row)).collect()).collect();
    let mut plain = frames.clone();
    plain.iter_mut().flatten().for_each(|sighting| sighting.action = None);
    let features = Play::open(repository).keys::<24>(trace.rows().len());

    let all: [(_, (_, &dyn Fn() -> _)); 4] = [
        (true, ("a tick", &|| play(&plain, None).1)),
        (true, ("kiddo's look-ups", &|| look_up(&features))),
        (frames.iter().flatten().any(|seen| seen.action.is_some()), ("with actions", &|| play(&frames, None).1)),
        (navmesh.is_some(), ("with the navmesh", &|| play(&plain, navmesh.as_ref()).1)),
    ];
    compare(&all.into_iter().filter_map(|(is_run, contender)| is_run.then_some(contender)).collect::<Vec<_>>());

    let brief = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let (mut criterion, (tracker, _)) = (brief.configure_from_args(), play(&frames, navmesh.as_ref()));
    time_search(&mut criterion, &tracker, frames.last().expect("the trace needs rows"));
    let forecast = tracker.players().find_map(|player| tracker.forecast(player)).expect("the trace needs positions");
    let (muzzle, rocket) = (forecast.position_in(0.0) + 250.0, Projectile::new(900.0).hit_radius(40.0));
    let mut group = criterion.benchmark_group("read");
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
