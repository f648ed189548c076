//! One duel's forecasts, pinned by a hash. It needs no feature, so that it is quick to run in every profile.

#[expect(dead_code, reason = "the tracker's other tests use the rest")]
#[path = "tracker/scenario.rs"]
mod scenario;

use forecase::index::at_each_simd_level;
use forecase::{Projectile, Skill, Tracker, TrackerConfig};
use scenario::{PLAYER, duel, uneven_frames};

/// Changes whenever the tracker's arithmetic does. It must never differ between builds or platforms.
const PINNED: u64 = 0xb3b3_99a9_f9c5_1d90;

fn hash_of_a_duel() -> u64 {
    let mut tracker = Tracker::new(TrackerConfig { capacity: 1024, ..TrackerConfig::default() }).unwrap();
    let mut hash = 0_u64;
    for time in uneven_frames(90.0, 30.0) {
        tracker.observe_all(&duel(time)).unwrap();
        let forecast = tracker.forecast(PLAYER).unwrap();
        let shot = forecast.intercept([0.0, -500.0], Projectile::new(900.0).gravity(100.0).skill(Skill::new(0.9, 4)));
        let points = [
            forecast.position_in(3.0),
            forecast.aim_in(0.7, 40.0),
            shot.map_or([0.0; 3].into(), |shot| shot.direction),
        ];
        let action = tracker.action(PLAYER).unwrap().in_seconds(0.5).probability("run");
        let unknown = tracker.behaviour(PLAYER).unwrap().unknown();
        let numbers = points.into_iter().flat_map(|point| point.to_array()).chain([
            forecast.radius_in(1.0, 0.9),
            action,
            f64::from(unknown),
        ]);
        hash = numbers
            .fold(hash, |hash, number| (hash.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x517c_c1b7_2722_0a95));
    }
    hash ^ tracker.checksum()
}

#[test]
fn every_simd_level_gives_the_pinned_hash() {
    let hashes = at_each_simd_level(hash_of_a_duel);
    assert!(hashes.iter().all(|&hash| hash == PINNED), "{hashes:#x?}");
}
