//! Declared behaviours, recognised by the tracker.

use std::ops::Range;

use forecase::background::{BackgroundConfig, BackgroundTracker};
use forecase::behaviour::Behaviour;
use forecase::{Sighting, Tracker};

use crate::bytes;

fn declared() -> Tracker {
    let mut tracker = Tracker::default();
    let behaviours = [Behaviour::new("charge", ["opponent(close)", "shooting"]), Behaviour::new("arm", ["pickup:gun"])];
    tracker.declare(&behaviours).unwrap();
    tracker
}

/// Ten sightings a second: two seconds of charging, then a spawn and two of fetching a gun.
fn sighting(tick: u32) -> Sighting<'static> {
    let (context, events) = match tick % 40 {
        0..19 => ("opponent(near); towards(opponent)", ""),
        19 => ("opponent(close); shooting", ""),
        20 => ("", "spawn"),
        21..39 => ("opponent(far); towards(gun)", ""),
        _ => ("opponent(far)", "no(literal; pickup:gun"),
    };
    Sighting::new(f64::from(tick) / 10.0, 7, [f64::from(tick % 40), 0.0, 0.0]).context(context).events(events)
}

fn play(tracker: &mut Tracker, ticks: Range<u32>) -> Option<&str> {
    ticks.for_each(|tick| _ = tracker.observe(sighting(tick)).unwrap());
    Some(tracker.declared_behaviour(7)?.likeliest()?.name)
}

#[test]
fn goals_of_literals_and_of_tags_are_named_a_second_early_without_allocating() {
    let mut tracker = declared();
    assert_eq!(play(&mut tracker, 0..10), None);
    assert_eq!(play(&mut tracker, 10..210), Some("charge"));
    let allocations = allocation_counter::measure(|| assert_eq!(play(&mut tracker, 210..310), Some("arm")));
    assert_eq!(allocations.count_total, 0);
    assert!(tracker.declared_behaviour(8).is_none());
    assert_eq!(play(&mut Tracker::default(), 0..210), None);
}

#[test]
fn a_loaded_tracker_and_one_in_the_background_agree() {
    let mut tracker = declared();
    play(&mut tracker, 0..105);
    let mut loaded: Tracker = postcard::from_bytes(&bytes(&tracker)).unwrap();
    assert_eq!([play(&mut tracker, 105..150), play(&mut loaded, 105..150)], [Some("arm"); 2]);
    assert_eq!(loaded.declared_behaviour(7), tracker.declared_behaviour(7));

    let mut background = BackgroundTracker::start(loaded, BackgroundConfig::default()).unwrap();
    background.flush().unwrap();
    assert!(background.reader().declared_behaviour(7).ranked().eq(tracker.declared_behaviour(7).unwrap().ranked()));
}

#[test]
fn merging_brings_behaviours_and_cases_and_forgetting_removes_the_cases() {
    let (mut teacher, mut pupil) = (declared(), Tracker::default());
    play(&mut teacher, 0..200);
    pupil.declare(&[Behaviour::new("hide", ["cover(close)"])]).unwrap();
    pupil.merge(&teacher).unwrap();
    assert_eq!(play(&mut pupil, 0..10), Some("charge"));
    pupil.forget(7);
    assert_eq!(play(&mut pupil, 0..10), None);

    let mut other = Tracker::default();
    other.declare(&[Behaviour::new("charge", ["running"])]).unwrap();
    let before = bytes(&other);
    assert!(other.merge(&teacher).unwrap_err().to_string().contains("`charge`"));
    assert_eq!(bytes(&other), before);
}

#[test]
fn a_frozen_tracker_learns_no_behaviour() {
    let mut tracker = declared();
    tracker.set_frozen(true);
    assert_eq!(play(&mut tracker, 0..210), None);
}

#[test]
fn a_context_that_is_not_literals_is_named_and_changes_nothing() {
    let mut tracker = declared();
    play(&mut tracker, 0..10);
    let (before, long) = (bytes(&tracker), "x".repeat(257));
    for (context, cause) in [("near; range(", "range("), (&"a;".repeat(17), "16 literals"), (&long, "256 bytes")] {
        let error = tracker.observe_all(&[sighting(10), Sighting::unplaced(1.0, 8).context(context)]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(bytes(&tracker), before);

    let mut count =
        |tick: u32| tracker.observe(Sighting::unplaced(tick.into(), 8).context(&format!("n({tick})"))).err();
    assert!((2..5000).find_map(&mut count).unwrap().to_string().contains("4,096"));
}
