use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use forecase::background::{BackgroundConfig, BackgroundError, BackgroundTracker};
use forecase::{Sighting, Tracker};

use crate::scenario::{crowd, duel};

fn start(queue: usize) -> BackgroundTracker {
    BackgroundTracker::start(Tracker::default(), BackgroundConfig { queue, ..Default::default() }).unwrap()
}

fn walking(tick: u32) -> Sighting<'static> {
    Sighting::new(f64::from(tick) / 20.0, 1, [f64::from(tick), 0.0])
}

/// Holds the thread still until the result is dropped.
fn stall(background: &mut BackgroundTracker) -> Sender<()> {
    let ((release, released), (arrive, arrived)) = (channel(), channel());
    background.run(move |_| (arrive.send(()), released.recv()));
    arrived.recv().unwrap();
    release
}

#[test]
fn results_are_those_of_direct_calls() {
    let trace = duel();
    let (mut direct, mut background) = (Tracker::default(), start(1 << 14));
    let reader = background.reader();
    for (number, frame) in crowd(&trace, 3, 20.0, 1500).iter().enumerate() {
        let third = frame[2].rival([1.0, 2.0]).platform([3.0, 0.0]).action(["jab", "duck", "kick"][number / 7 % 3]);
        direct.observe_all(&frame[..2]).unwrap();
        direct.observe(third).unwrap();
        background.observe_all(&frame[..2]).unwrap();
        background.observe(third).unwrap();
        if number % 97 == 0 {
            direct.leave(1);
            background.run(|tracker| tracker.leave(1));
        }
    }
    background.flush().unwrap();
    for player in 0..3 {
        let (read, expected) = (reader.forecast(player).unwrap(), direct.forecast(player).unwrap());
        assert_eq!(read.aim_in(0.5, 40.0), expected.aim_in(0.5, 40.0));
        assert!(reader.behaviour(player).ranked().eq(direct.behaviour(player).unwrap().ranked()));
    }
    assert!((0..3).any(|player| reader.behaviour(player).likeliest().is_some()));
    let actions = direct.action(2).unwrap();
    for (read, expected) in
        [(reader.action(2), actions.in_seconds(0.25)), (reader.next_action(2), actions.next_change())]
    {
        let (best, expected) = (read.likeliest().unwrap(), expected.best().unwrap());
        assert_eq!((best.name, f64::from(best.probability)), (expected.action, expected.probability));
        assert_eq!(read.starts_in(best.name), expected.starts_in);
    }
    assert!(postcard::to_stdvec(&background.finish().unwrap()).unwrap() == postcard::to_stdvec(&direct).unwrap());
    assert_eq!((reader.counts().handed, reader.counts().observed), (4500, 4500));
}

#[test]
fn a_full_queue_drops_the_oldest_sightings_and_no_work() {
    let mut background = start(8);
    let stalled = stall(&mut background);
    background.observe(walking(0)).unwrap();
    let seen_before = background.run(|tracker| tracker.stats().players);
    let dropped: usize = (1..100).map(|tick| background.observe(walking(tick)).unwrap()).sum();
    assert_eq!((dropped, background.counts().dropped, background.counts().waiting()), (92, 92, 8));
    assert!(seen_before.try_take().unwrap().is_none());

    drop(stalled);
    background.flush().unwrap();
    assert_eq!(seen_before.wait().unwrap(), 0);
    assert_eq!((background.counts().observed, background.counts().waiting()), (8, 0));
    assert_eq!(background.reader().forecast(1).unwrap().time(), walking(99).time);
}

#[test]
fn handing_over_and_reading_allocate_nothing() {
    let mut background = start(64);
    let reader = background.reader();
    let armed = |tick| walking(tick).weapon("rocket_launcher").action("run").events("pickup:armor;pickup:railgun");
    for tick in 0..200 {
        background.observe(armed(tick)).unwrap();
        background.flush().unwrap();
    }
    let allocations = allocation_counter::measure(|| {
        for tick in 200..400 {
            background.observe(armed(tick)).unwrap();
            assert!(reader.forecast(1).is_some() && reader.action(1).likeliest().is_some());
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn long_names_arrive_whole() {
    let (mut direct, mut background) = (Tracker::default(), start(64));
    let (weapon, action) = ("ä".repeat(100), "弓".repeat(60));
    direct.observe(walking(0).weapon(&weapon).action(&action)).unwrap();
    background.observe(walking(0).weapon(&weapon).action(&action)).unwrap();
    assert!(postcard::to_stdvec(&background.finish().unwrap()).unwrap() == postcard::to_stdvec(&direct).unwrap());
}

#[test]
fn readers_follow_players_who_come_and_go() {
    let mut tracker = Tracker::default();
    tracker.observe(walking(0)).unwrap();
    let mut background = BackgroundTracker::start(tracker, BackgroundConfig::default()).unwrap();
    let reader = background.reader();
    assert!(reader.forecast(1).is_some());

    // A long-absent player is let go when another joins.
    background.observe(Sighting::new(100.0, 2, [0.0, 0.0])).unwrap();
    background.observe(Sighting::new(101.0, 3, [0.0, 0.0])).unwrap();
    background.flush().unwrap();
    assert!(reader.forecast(1).is_none() && reader.forecast(2).is_some());

    background.run(Tracker::end_match).wait().unwrap();
    assert!(reader.forecast(2).is_none());
}

#[test]
fn bad_input_is_refused_or_counted() {
    let refusal = |config| BackgroundTracker::start(Tracker::default(), config).unwrap_err().to_string();
    assert!(refusal(BackgroundConfig { queue: 0, ..Default::default() }).contains("`queue`"));
    assert!(refusal(BackgroundConfig { poll: Duration::ZERO, ..Default::default() }).contains("`poll`"));

    let mut background = start(64);
    let error = background.observe_all(&[walking(0), Sighting::new(0.0, 2, [f64::NAN, 0.0])]).unwrap_err();
    assert!(error.to_string().contains("`position`"));
    background.observe_all(&[walking(5), walking(5), walking(4)]).unwrap();
    background.flush().unwrap();
    let counts = background.counts();
    assert_eq!((counts.handed, counts.observed, counts.skipped), (3, 1, 2));
}

#[test]
fn what_the_tracker_refuses_is_counted_and_reported_once() {
    let mut background = start(64);
    background.observe(walking(0).events(&"x".repeat(300))).unwrap();
    background.observe(walking(1)).unwrap();
    assert!(background.flush().unwrap_err().to_string().contains("300 bytes"));
    background.flush().unwrap();
    assert_eq!((background.counts().refused, background.counts().observed), (1, 1));
}

#[test]
fn a_panic_on_the_thread_is_reported_and_nothing_hangs() {
    let mut background = start(64);
    let stalled = stall(&mut background);
    let panicking = background.run(|_| panic!("the game's own bug"));
    background.observe(walking(0)).unwrap();
    let behind = background.run(|_| ());
    drop(stalled);

    assert!(matches!(panicking.wait(), Err::<(), _>(BackgroundError::Stopped)));
    assert!(matches!(behind.wait(), Err(BackgroundError::Stopped)));
    assert!(matches!(background.flush(), Err(BackgroundError::Stopped)));
    assert!(matches!(background.observe(walking(1)), Err(BackgroundError::Stopped)));
    assert_eq!((background.counts().handed, background.counts().dropped), (1, 1));
    assert!(matches!(background.finish(), Err(BackgroundError::Stopped)));
}
