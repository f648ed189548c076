//! The same input gives the same bits.

use forecase::index::at_each_simd_level;
use forecase::{Projectile, Skill, Tracker, TrackerConfig};

use crate::scenario::*;

/// Changes whenever the tracker's arithmetic does. It must never differ between builds or platforms.
const PINNED: u64 = 0x1666_aade_4efc_72c5;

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
        let numbers = points.into_iter().flat_map(|point| point.to_array()).chain([forecast.radius_in(1.0, 0.9)]);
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

#[test]
fn the_order_of_players_within_an_instant_does_not_matter() {
    let (mut forwards, mut backwards) = (Tracker::default(), Tracker::default());
    // The level's origin is the first position seen.
    for tracker in [&mut forwards, &mut backwards] {
        tracker.observe_all(&duel(0.0)).unwrap();
    }
    for time in frames(0.05, 30.0, 20.0) {
        let [first, second] = duel(time);
        forwards.observe_all(&[first, second]).unwrap();
        backwards.observe_all(&[second, first]).unwrap();
    }
    assert_eq!(forwards.checksum(), backwards.checksum());
}

#[test]
fn the_checksum_notices_a_different_sighting() {
    let mut tracker = trained_until(5.0);
    let mut copy = tracker.clone();
    watch(&mut tracker, [5.05].into_iter(), |time| patrol(time, 0));
    watch(&mut copy, [5.05].into_iter(), |time| patrol(time, 0) + 0.01);
    assert_ne!(tracker.checksum(), copy.checksum());
}
