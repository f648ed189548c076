//! Seeded play with habits, which can be sampled at any rate.

use forecase::{DVec3, Sighting, Tracker, TrackerConfig};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const PLAYER: u64 = 1;
/// The seconds that a lap takes.
pub const LAP: f64 = 8.0;
/// The share of laps that go left at the fork, which is at the start of each lap.
pub const LEFT_SHARE: f64 = 0.7;

/// A patrol of eight one-second legs. Each lap starts at a fork, and climbs a ramp on the way back.
pub fn patrol(time: f64, seed: u64) -> DVec3 {
    let lap = (time / LAP).floor();
    let goes_left = Pcg32::seed_from_u64(seed << 32 | lap as u64).random_bool(LEFT_SHARE);
    let side = if goes_left { 1.0 } else { -1.0 };
    let corners = [
        [0.0, 0.0, 0.0],
        [200.0, 250.0 * side, 0.0],
        [450.0, 100.0 * side, 0.0],
        [700.0, 0.0, 0.0],
        [600.0, 300.0, 120.0],
        [300.0, 450.0, 120.0],
        [0.0, 330.0, 120.0],
        [-280.0, 0.0, 0.0],
    ];
    let legs = time - lap * LAP;
    let leg = legs as usize % corners.len();
    DVec3::from(corners[leg]).lerp(corners[(leg + 1) % corners.len()].into(), legs.fract())
}

/// The times of frames at `rate` a second, from `start` until just before `end`.
pub fn frames(start: f64, end: f64, rate: f64) -> impl Iterator<Item = f64> + Clone {
    ((start * rate).round() as u64..(end * rate).round() as u64).map(move |frame| frame as f64 / rate)
}

/// Frame times whose intervals vary from half to one and a half times the mean.
pub fn uneven_frames(end: f64, rate: f64) -> impl Iterator<Item = f64> {
    let mut random = Pcg32::seed_from_u64(3);
    let times = std::iter::successors(Some(0.0), move |time| Some(time + random.random_range(0.5..1.5) / rate));
    times.take_while(move |&time| time < end)
}

pub fn tracker(horizon: f64) -> Tracker {
    Tracker::new(TrackerConfig { horizon, ..TrackerConfig::default() }).unwrap()
}

pub fn watch(tracker: &mut Tracker, times: impl Iterator<Item = f64>, path: impl Fn(f64) -> DVec3) {
    for time in times {
        tracker.observe(Sighting::new(time, PLAYER, path(time))).unwrap();
    }
}

/// A default tracker that has watched the patrol at 20 Hz, up to and including `end`.
pub fn trained_until(end: f64) -> Tracker {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, end + 0.05, 20.0), |time| patrol(time, 0));
    tracker
}

/// Watches `path`, and returns the miss at the horizon as a share of linear lead's.
pub fn error(tracker: &mut Tracker, times: impl Iterator<Item = f64>, path: impl Fn(f64) -> DVec3) -> f64 {
    let horizon = tracker.config().horizon;
    let (mut ours, mut lead, mut last) = (0.0, 0.0, None);
    for time in times {
        let (position, outcome) = (path(time), path(time + horizon));
        tracker.observe(Sighting::new(time, PLAYER, position)).unwrap();
        if let Some((then, before)) = last.replace((time, position)) {
            ours += tracker.forecast(PLAYER).unwrap().position_in(horizon).distance(outcome);
            lead += (position + (position - before) * (horizon / (time - then))).distance(outcome);
        }
    }
    ours / lead
}

/// Two players with every field of a sighting filled.
pub fn duel(time: f64) -> [Sighting<'static>; 2] {
    [1, 2].map(|player| {
        let own_time = time + 3.0 * player as f64;
        let (position, leg) = (patrol(own_time, player), own_time as usize % 8);
        let is_new_leg = own_time.fract() < 0.025;
        Sighting::new(time, player, position)
            .facing(patrol(own_time + 0.3, player) - position)
            .health(100.0 - leg as f64)
            .armor(50.0)
            .weapon(["rail", "rocket"][leg / 4])
            .firing(leg == 2)
            .action(["run", "dodge", "climb"][leg % 3])
            .events(if is_new_leg { ["", "", "", "pickup:armor", "", "", "pickup:rail", ""][leg] } else { "" })
    })
}

pub fn play_duel(tracker: &mut Tracker, start: f64, end: f64) {
    for time in frames(start, end, 20.0) {
        tracker.observe_all(&duel(time)).unwrap();
    }
}

/// Everything that the tracker holds.
pub fn bytes(tracker: &Tracker) -> Vec<u8> {
    postcard::to_stdvec(tracker).unwrap()
}
