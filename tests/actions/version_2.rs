//! What a model of format version 2 had learned of actions.

use forecase::model::Model;
use forecase::{Sighting, Tracker};

fn action_cases(tracker: &Tracker) -> String {
    tracker.describe().into_iter().find(|(name, _)| name == "action cases").unwrap().1
}

/// What a player who starts a new match by running does next, and its chance.
fn after_running(mut tracker: Tracker) -> (String, f64) {
    let player = Tracker::player_number("p1");
    tracker.end_match();
    for time in [0.0, 0.05, 0.1] {
        tracker.observe(Sighting::new(time, player, [320.0 * time, 0.0, 0.0]).action("run")).unwrap();
    }
    let next = tracker.action(player).unwrap().next_change().best().unwrap();
    (next.action.to_owned(), next.probability)
}

#[test]
fn its_cases_and_habits_survive() {
    // It has watched two players run, and fire now and then.
    let tracker = Tracker::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2/tracker.model")).unwrap();
    assert_eq!(action_cases(&tracker), "475");
    let next = after_running(tracker.clone());
    assert_eq!(next.0, "fire");
    assert_eq!(after_running(Tracker::from_bytes(&tracker.to_bytes().unwrap()).unwrap()), next);
}

#[test]
#[ignore = "needs recorded matches"]
fn a_fighters_model_opens_with_every_case() {
    let root = std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `models`");
    assert_eq!(action_cases(&Tracker::load(format!("{root}/models/v2/fighter.model")).unwrap()), "6144");
}
