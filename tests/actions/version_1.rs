//! What a model of format version 1 had learned of actions.

use forecase::model::Model;
use forecase::{Sighting, Tracker};

/// It has watched two players run, and fire now and then.
fn saved() -> Tracker {
    Tracker::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/tracker.model")).unwrap()
}

/// The chance that a player who starts a new match by running is still running at the horizon.
fn chance_of_running(mut tracker: Tracker) -> f64 {
    let player = Tracker::player_number("p1");
    tracker.end_match();
    for time in [0.0, 0.05, 0.1] {
        tracker.observe(Sighting::new(time, player, [320.0 * time, 0.0, 0.0]).action("run")).unwrap();
    }
    tracker.action(player).unwrap().in_seconds(0.3).probability("run")
}

#[test]
fn its_cases_and_forecasts_survive() {
    let tracker = saved();
    assert!(tracker.describe().contains(&("action cases".to_owned(), "475".to_owned())));
    let forecast = tracker.action(Tracker::player_number("p1")).unwrap();
    assert_eq!(forecast.in_seconds(0.3).best().unwrap().action, "run");
    assert!(forecast.next_change().probability("fire") > 0.0);
    let new = chance_of_running(Tracker::new(tracker.config().clone()).unwrap());
    let old = chance_of_running(tracker.clone());
    assert!(old > new, "{old} and {new}");
    assert_eq!(chance_of_running(Tracker::from_bytes(&tracker.to_bytes().unwrap()).unwrap()), old);
}
