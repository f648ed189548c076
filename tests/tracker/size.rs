//! What a tracker takes of the heap, the stack and a saved file. `--nocapture` prints the figures.

use forecase::model::{Envelope, Model};
use forecase::{DVec3, Sighting, Tracker, TrackerConfig};

use crate::scenario::*;

fn assert_at_most(what: &str, bytes: usize, most_kb: usize) {
    println!("{what}: {} KB", bytes / 1000);
    assert!(bytes <= most_kb * 1000, "{what}: {bytes} bytes");
}

fn peak_heap(work: impl FnOnce()) -> usize {
    allocation_counter::measure(work).bytes_max as usize
}

#[test]
fn a_small_tracker_suits_a_phone() {
    let config = TrackerConfig { capacity: 1024, levels: 1, ..TrackerConfig::default() };
    let mut tracker = None;
    let bytes = peak_heap(|| tracker = Some(Tracker::new(config).unwrap()));
    assert_at_most("a tracker of 1,024 cases", bytes, 750);
}

/// The aim is 32 KB. These limits hold what has been reached.
#[test]
fn a_player_takes_tens_of_kilobytes() {
    for (horizon, most_kb) in [(0.5, 70), (1.0, 90)] {
        let mut tracker = tracker(horizon);
        let crowd: Vec<_> = (0..56).map(|player| Sighting::new(0.0, player, [player as f64, 0.0])).collect();
        let held = allocation_counter::measure(|| _ = tracker.observe_all(&crowd).unwrap()).bytes_current;
        assert_at_most(&format!("a player at a horizon of {horizon} s"), held as usize / crowd.len(), most_kb);
    }
}

#[test]
fn entities_that_come_and_go_do_not_pile_up() {
    let bytes = peak_heap(|| {
        let mut tracker = Tracker::default();
        // Four appear on each frame at 10 Hz, and live for 20 frames.
        for frame in 0..1250_u64 {
            let time = frame as f64 / 10.0;
            let at = |entity: u64| patrol(time + entity as f64, entity) + DVec3::X * (entity % 80) as f64;
            let alive = (4 * frame..4 * frame + 80).map(|entity| Sighting::new(time, entity, at(entity)));
            tracker.observe_all(&alive.collect::<Vec<_>>()).unwrap();
        }
        assert!((4950..5076).all(|entity| tracker.forecast(entity).is_some()), "the latest to go are still known");
    });
    assert_at_most("5,000 entities, 80 at a time", bytes, 30_000);
}

#[test]
fn players_who_are_seen_seldom_are_not_let_go() {
    let mut tracker = Tracker::default();
    for turn in 0..900_u64 {
        let (time, player) = (turn as f64 / 60.0, turn % 300);
        tracker.observe(Sighting::new(time, player, [time, player as f64])).unwrap();
    }
    tracker.observe(Sighting::new(15.0, 300, [0.0, 0.0])).unwrap();
    assert_eq!(tracker.stats().players, 301);
}

#[test]
fn an_almost_empty_model_is_small() {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, 0.25, 20.0), |time| patrol(time, 0));
    assert_at_most("an almost empty model", bytes(&tracker).len(), 50);
}

fn on_a_stack_of<T: Send + 'static>(kb: usize, work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(kb << 10).spawn(work).unwrap().join().unwrap()
}

#[test]
fn a_small_stack_is_enough() {
    let (saved, checksum) = on_a_stack_of(64, || {
        let mut tracker = Box::<Tracker>::default();
        play_duel(&mut tracker, 0.0, LAP);
        (bytes(&tracker), tracker.checksum())
    });
    assert_eq!(on_a_stack_of(64, move || postcard::from_bytes::<Box<Tracker>>(&saved).unwrap().checksum()), checksum);
}

#[test]
fn a_small_stack_is_enough_for_a_file_of_every_format_version() {
    for version in 2..=Envelope::VERSION {
        let path = format!("{}/tests/fixtures/v{version}/tracker.model", env!("CARGO_MANIFEST_DIR"));
        let saved = on_a_stack_of(64, || Tracker::load(path).unwrap().to_bytes().unwrap());
        assert!(Tracker::from_bytes(&saved).unwrap().stats().place_cases > 0);
    }
}
