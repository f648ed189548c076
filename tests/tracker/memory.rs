//! Saving, merging, forgetting, freezing and levels.

use forecase::{DVec3, Tracker, TrackerConfig};

use crate::scenario::*;

fn home(time: f64) -> DVec3 {
    patrol(time, 0)
}

/// Another level, in the same coordinates.
fn away(time: f64) -> DVec3 {
    let point = patrol(time * 0.7, 5);
    DVec3::new(point.y * 1.9 + 300.0, point.x * -1.3, point.z)
}

fn after_a_match(path: fn(f64) -> DVec3) -> Tracker {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, 120.0, 20.0), path);
    tracker.end_match();
    tracker
}

fn opening_error(tracker: &Tracker, path: fn(f64) -> DVec3) -> f64 {
    error(&mut tracker.clone(), frames(0.0, 60.0, 20.0), path)
}

#[test]
fn a_model_loaded_mid_match_continues_bit_for_bit() {
    let mut original = Tracker::new(TrackerConfig { capacity: 512, ..TrackerConfig::default() }).unwrap();
    play_duel(&mut original, 0.0, 30.0);
    let mut loaded: Tracker = postcard::from_bytes(&bytes(&original)).unwrap();
    play_duel(&mut original, 30.0, 60.0);
    play_duel(&mut loaded, 30.0, 60.0);
    assert!(loaded.checksum() == original.checksum() && bytes(&loaded) == bytes(&original));
}

#[test]
#[cfg(feature = "save")]
fn a_model_of_the_largest_capacity_opens_however_empty() {
    use forecase::model::Model;

    let mut tracker = Tracker::new(TrackerConfig { capacity: 1_000_000, ..TrackerConfig::default() }).unwrap();
    for level in ["first", "second", "third", "fourth"] {
        tracker.change_level(level);
        watch(&mut tracker, frames(0.0, 3.0, 20.0), home);
        tracker.end_match();
    }
    assert_eq!(Tracker::from_bytes(&tracker.to_bytes().unwrap()).unwrap().stats().levels, 4);
}

#[test]
fn a_level_is_recognised_and_a_new_one_gets_its_own_memory() {
    let mut tracker = after_a_match(home);
    let fresh = [home, away].map(|path| opening_error(&Tracker::default(), path));
    let known = [home, away].map(|path| opening_error(&tracker, path));
    assert!(known[0] < 0.6 * fresh[0] && known[1] < fresh[1] + 0.03, "{known:?} {fresh:?}");

    watch(&mut tracker, frames(0.0, 120.0, 20.0), away);
    tracker.end_match();
    watch(&mut tracker, frames(0.0, 10.0, 20.0), home);
    assert_eq!(tracker.stats().levels, 2);
    let returned = error(&mut tracker, frames(10.0, 60.0, 20.0), home);
    assert!(returned < 0.6 * fresh[0], "{returned} {fresh:?}");
}

#[test]
fn changing_level_swaps_places_and_keeps_habits() {
    let mut tracker = Tracker::new(TrackerConfig { levels: 2, ..TrackerConfig::default() }).unwrap();
    tracker.change_level("home");
    watch(&mut tracker, frames(0.0, 30.0, 20.0), home);
    tracker.end_match();
    let at_home = tracker.stats();
    tracker.change_level("away");
    assert!(at_home.place_cases > 100 && tracker.stats().place_cases == 0);
    assert_eq!(tracker.stats().motion_cases, at_home.motion_cases);
    tracker.change_level("home");
    assert_eq!(tracker.stats(), at_home);

    ["away", "third", "home"].into_iter().for_each(|name| tracker.change_level(name));
    assert_eq!(tracker.stats().place_cases, 0, "only two levels are kept");
}

#[test]
fn a_merged_model_knows_both_levels_within_its_capacity() {
    let mut merged = after_a_match(home);
    merged.merge(&after_a_match(away)).unwrap();
    merged.merge(&after_a_match(|time| home(time + 3.0))).unwrap();
    assert_eq!(merged.stats().levels, 2);
    merged.recognise_level();
    for path in [home, away] {
        let mut tracker = merged.clone();
        watch(&mut tracker, frames(0.0, 8.0, 20.0), path);
        let error = error(&mut tracker, frames(8.0, 24.0, 20.0), path);
        assert!(error < 0.4, "{error}");
    }

    let mut small = Tracker::new(TrackerConfig { capacity: 64, ..TrackerConfig::default() }).unwrap();
    small.merge(&merged).unwrap();
    assert_eq!(small.stats().place_cases, 64);
    assert_eq!(small.merge(&tracker(0.5)).unwrap_err().name, "horizon");
}

#[test]
fn a_forgotten_player_leaves_no_case() {
    let mut tracker = Tracker::default();
    play_duel(&mut tracker, 0.0, 40.0);
    assert!(tracker.forecast(2).unwrap().cases().any(|case| case.player == 1));
    tracker.forget(1);
    assert!(tracker.forecast(1).is_none());
    for time in frames(40.0, 48.0, 20.0) {
        tracker.observe(duel(time)[1]).unwrap();
        assert!(tracker.forecast(2).unwrap().cases().all(|case| case.player == 2));
    }
}

#[test]
fn a_frozen_tracker_forecasts_and_does_not_learn() {
    let mut tracker = trained_until(80.0);
    tracker.set_frozen(true);
    let before = tracker.stats();
    watch(&mut tracker, frames(90.0, 150.0, 20.0), away);
    assert_eq!(tracker.stats(), before);
    assert!(error(&mut tracker, frames(160.0, 200.0, 20.0), home) < 0.3);
}
