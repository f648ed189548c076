//! Game time, and players who come, go, idle and teleport.

use forecase::{DVec3, Observed, Sighting, Tracker};

use crate::scenario::*;

fn see(tracker: &mut Tracker, time: f64, position: DVec3, tags: &str) -> Observed {
    tracker.observe(Sighting::new(time, PLAYER, position).events(tags)).unwrap()
}

#[test]
fn late_and_repeated_sightings_are_skipped() {
    let mut tracker = trained_until(10.0);
    let before = bytes(&tracker);
    assert_eq!(see(&mut tracker, 10.0, DVec3::ZERO, ""), Observed::Repeated);
    assert_eq!(see(&mut tracker, 9.0, DVec3::ZERO, ""), Observed::Late);
    assert_eq!(tracker.observe_all(&[Sighting::new(3.0, PLAYER, [0.0, 0.0])]), Ok(1));
    assert!(bytes(&tracker) == before);
    tracker.end_match();
    assert_eq!(see(&mut tracker, 0.0, DVec3::ZERO, ""), Observed::Started);
}

#[test]
fn slow_motion_teaches_nothing_false() {
    let times = frames(0.0, 60.0, 60.0).chain(frames(60.0, 68.0, 1200.0)).chain(frames(68.0, 80.0, 60.0));
    let (mut slowed, mut steady, path) = (Tracker::default(), Tracker::default(), |time| patrol(time, 0));
    watch(&mut slowed, times, path);
    watch(&mut steady, frames(0.0, 80.0, 60.0), path);
    let [slowed, steady] = [slowed, steady].map(|mut tracker| error(&mut tracker, frames(80.0, 120.0, 60.0), path));
    assert!(slowed < steady + 0.02, "{slowed} {steady}");
}

#[test]
fn a_break_starts_a_new_path_tagged_or_not() {
    let far = DVec3::new(5000.0, 0.0, 0.0);
    let near = patrol(20.05, 0) + 20.0;
    for (time, position, tags) in
        [(20.05, near, "spawn"), (20.05, near, "x; teleport"), (20.05, far, ""), (22.0, near, "")]
    {
        let mut tracker = trained_until(20.0);
        assert_eq!(see(&mut tracker, time, position, tags), Observed::Started, "{tags}");
        assert!(tracker.forecast(PLAYER).unwrap().position_in(0.5).distance(position) < 250.0, "{tags}");
        assert_eq!(see(&mut tracker, time + 0.05, position + 5.0, ""), Observed::Continued);
    }
    let mut tracker = trained_until(20.0);
    assert_eq!(see(&mut tracker, 20.05, near, "death"), Observed::Continued);
    assert_eq!(see(&mut tracker, 20.1, near, ""), Observed::Started);
}

#[test]
fn idling_and_teleports_do_not_spoil_what_follows() {
    let path = |time: f64| patrol(time - 600.0, 0);
    let error_after = |prelude: fn(f64) -> DVec3| {
        let mut tracker = Tracker::default();
        watch(&mut tracker, frames(0.0, 600.0, 20.0), prelude);
        error(&mut tracker, frames(600.0, 720.0, 20.0), path)
    };
    let fresh = error(&mut Tracker::default(), frames(600.0, 720.0, 20.0), path);
    let spoiled = [
        error_after(|_| DVec3::ZERO),
        error_after(|time| DVec3::X * 1e5 * (time / 100.0).floor()),
        error_after(|time| patrol(time * 7.3, 1) * 1e-5),
    ];
    assert!(spoiled.iter().all(|error| error - fresh < 0.04), "{fresh} {spoiled:?}");
}

#[test]
fn cases_from_far_across_a_large_world_do_not_pull_a_player_back() {
    let mut tracker = trained_until(40.0);
    let elsewhere = error(&mut tracker, frames(48.0, 52.0, 20.0), |time| patrol(time, 0) + DVec3::X * 1e6);
    assert!(elsewhere < 1.0, "{elsewhere}");
}

#[test]
fn a_newcomer_inherits_the_level_and_a_leaver_is_gone() {
    let mut tracker = trained_until(80.0);
    tracker.leave(PLAYER);
    assert!(tracker.forecast(PLAYER).is_none());
    for time in frames(81.0, 82.6, 20.0) {
        tracker.observe(Sighting::new(time, 2, patrol(time, 0))).unwrap();
    }
    let forecast = tracker.forecast(2).unwrap();
    assert!(forecast.position_in(1.0).distance(patrol(forecast.time() + 1.0, 0)) < 80.0);
}

#[test]
fn a_stream_of_passers_by_does_not_pile_up() {
    let mut tracker = Tracker::default();
    for player in 0..500 {
        tracker.observe(Sighting::new(player as f64, player, [0.0, 0.0])).unwrap();
    }
    assert!(tracker.stats().players <= 62);
}

#[test]
fn turns_need_no_positions() {
    let mut tracker = Tracker::default();
    for (turn, action) in ["rock", "rock", "paper"].into_iter().cycle().take(62).enumerate() {
        tracker.observe(Sighting::unplaced(turn as f64, PLAYER).action(action)).unwrap();
    }
    assert_eq!(tracker.action(PLAYER).unwrap().in_steps(1).best().unwrap().action, "paper");
    assert!(tracker.forecast(PLAYER).is_none());
}

#[test]
fn a_player_who_stops_and_turns_on_a_timer_is_learned() {
    let shuttle = |time: f64| {
        let frame = (time * 60.0).round() % 100.0;
        DVec3::X * 5.0 * frame.min(40.0).min(100.0 - frame)
    };
    let mut tracker = tracker(0.65);
    watch(&mut tracker, frames(0.0, 10.0, 60.0), shuttle);
    let hits = frames(10.0, 30.0, 60.0).filter(|&time| {
        tracker.observe(Sighting::new(time, PLAYER, shuttle(time))).unwrap();
        tracker.forecast(PLAYER).unwrap().aim_in(0.65, 30.0).distance(shuttle(time + 0.65)) < 30.0
    });
    let share = hits.count() as f64 / 1200.0;
    assert!(share > 0.95, "{share}");
}
