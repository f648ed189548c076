//! Saving, merging, forgetting, freezing and levels.

use forecase::model::Model;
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
fn a_tracker_in_json_carries_its_version_and_continues() {
    let mut original = trained_until(10.0);
    let json = serde_json::to_string(&original).unwrap();
    let mut loaded: Tracker = serde_json::from_str(&json).unwrap();
    [&mut original, &mut loaded].into_iter().for_each(|tracker| watch(tracker, frames(10.05, 20.0, 20.0), home));
    assert_eq!(loaded.checksum(), original.checksum());
    let error = serde_json::from_str::<Tracker>(&json.replacen("[-3.0,", "[-4.0,", 1)).unwrap_err();
    assert!(error.to_string().contains("version is 4"), "{error}");
}

#[test]
fn learners_and_a_session_of_another_version_are_dropped_and_every_case_stays() {
    let original = after_a_match(home);
    let json = serde_json::to_string(&original).unwrap();
    let older = json.replace(r#""learners","version":"#, r#""learners","version":9"#);
    let loaded: Tracker = serde_json::from_str(&older).unwrap();
    assert!(older != json && loaded.stats() == original.stats());
    assert!(opening_error(&loaded, home) < 0.6 * opening_error(&Tracker::default(), home));
}

#[test]
fn a_name_given_later_finds_a_level_that_was_learned_without_one() {
    let mut tracker = after_a_match(home);
    let cases = tracker.stats().place_cases;
    for (name, path) in [("away", away as fn(f64) -> DVec3), ("home", home)] {
        tracker.change_level(name);
        watch(&mut tracker, frames(0.0, 10.0, 20.0), path);
        assert_eq!(tracker.stats().place_cases >= cases, name == "home");
        tracker.end_match();
    }
    ["away", "home"].into_iter().for_each(|name| tracker.change_level(name));
    assert!(tracker.stats().place_cases >= cases && tracker.stats().levels == 2);
}

#[test]
fn a_model_of_another_horizon_merges_and_helps() {
    let mut short = tracker(0.5);
    watch(&mut short, frames(0.0, 120.0, 20.0), home);
    let mut merged = Tracker::default();
    merged.merge(&short).unwrap();
    assert_eq!(merged.stats().place_cases, short.stats().place_cases);
    assert!(opening_error(&merged, home) < 0.7 * opening_error(&Tracker::default(), home));
}

#[test]
fn a_model_in_other_units_does_no_harm() {
    let fresh = opening_error(&Tracker::default(), home);
    for model in [after_a_match(|time| home(time) * 100.0), after_a_match(|time| away(time) * 0.01)] {
        assert!(opening_error(&model, home) < fresh + 0.02);
    }
}

#[test]
fn on_a_newly_named_level_a_newcomer_is_not_led_in_another_games_unit() {
    let mut tracker = Tracker::default();
    tracker.change_level("arena");
    watch(&mut tracker, frames(0.0, 60.0, 20.0), |time| home(time) * 1000.0);
    tracker.end_match();
    tracker.change_level("street");
    watch(&mut tracker, [0.0].into_iter(), |_| DVec3::ONE);
    let miss = tracker.forecast(PLAYER).unwrap().position_in(0.5).distance(DVec3::ONE);
    assert!(miss < 1e-3, "{miss}");
}

#[test]
fn slower_play_on_known_ground_soon_sets_the_usual_speed() {
    let usual_speed = |mut tracker: Tracker| -> f64 {
        watch(&mut tracker, frames(0.0, 30.0, 20.0), home);
        assert_eq!(tracker.stats().levels, 1);
        let (_, speed) = tracker.describe().into_iter().find(|(name, _)| name == "usual speed").unwrap();
        speed.trim_end_matches(" units/s").parse().unwrap()
    };
    let [fresh, loaded] = [Tracker::default(), after_a_match(|time| home(time * 2.0))].map(usual_speed);
    assert!(loaded < 1.25 * fresh, "{loaded} {fresh}");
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
    let y_up = Tracker::new(TrackerConfig { up: forecase::Up::Y, ..TrackerConfig::default() }).unwrap();
    assert_eq!(small.merge(&y_up).unwrap_err().name, "up");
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
