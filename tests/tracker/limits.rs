//! A tracker that would take too much memory is refused, and never aborts the game.

use forecase::model::{Envelope, Model, ModelError};
use forecase::{MEMORY_LIMIT, ObserveError, Sighting, TooLarge, Tracker, TrackerConfig};

use crate::scenario::*;

/// A small file that reserves over 3 GB.
fn eight_huge_levels() -> Tracker {
    let mut tracker = Tracker::new(TrackerConfig { capacity: 1_000_000, ..TrackerConfig::default() }).unwrap();
    for level in 0..8 {
        tracker.change_level(&level.to_string());
        watch(&mut tracker, frames(0.0, 3.0, 20.0), |time| patrol(time, 0));
        tracker.end_match();
    }
    tracker
}

#[test]
fn a_model_over_the_limit_opens_only_with_a_higher_one() {
    let envelope = Envelope::read(&eight_huge_levels().to_bytes().unwrap()[..]).unwrap();
    let refused = allocation_counter::measure(|| {
        let error = envelope.open::<Tracker>().unwrap_err();
        assert!(matches!(error, ModelError::TooLarge(TooLarge::Limit { limit: MEMORY_LIMIT, .. })), "{error}");
    });
    assert!(refused.bytes_max < 20 << 20, "{}", refused.bytes_max);
    assert_eq!(envelope.open_within::<Tracker>(usize::MAX).unwrap().stats().levels, 8);
}

#[test]
fn the_limit_is_judged_by_what_loading_really_reserves() {
    let mut tracker = Tracker::new(TrackerConfig { capacity: 100_000, ..TrackerConfig::default() }).unwrap();
    tracker.observe_all(&(0..200).map(|player| Sighting::new(0.0, player, [0.0, 0.0])).collect::<Vec<_>>()).unwrap();
    let envelope = Envelope::read(&tracker.to_bytes().unwrap()[..]).unwrap();
    let reserved = allocation_counter::measure(|| std::mem::forget(envelope.open::<Tracker>())).bytes_current as usize;
    assert!(envelope.open_within::<Tracker>(reserved * 9 / 10).is_err(), "{reserved}");
    assert!(envelope.open_within::<Tracker>(reserved * 3 / 2).is_ok(), "{reserved}");
}

/// Runs itself again with 2 GB of address space.
#[test]
#[cfg(target_os = "linux")]
fn a_system_short_of_memory_gives_errors() {
    if std::env::var_os("FORECASE_SHORT_OF_MEMORY").is_none() {
        let mut again = std::process::Command::new("sh");
        again
            .args(["-c", "ulimit -v 2000000 && exec \"$0\" a_system_short_of_memory"])
            .arg(std::env::current_exe().unwrap());
        let output = again.env("FORECASE_SHORT_OF_MEMORY", "1").output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    }
    let levels = eight_huge_levels().stats().levels;
    assert!((1..8).contains(&levels), "the levels played longest ago make way, but {levels} are left");

    let crowd: Vec<_> = (0..60_000).map(|player| Sighting::unplaced(0.0, player)).collect();
    let mut tracker = Tracker::default();
    assert_eq!(tracker.observe_all(&crowd), Err(ObserveError::OutOfMemory(60_000)));
    let refusal = crowd.into_iter().find_map(|sighting| tracker.observe(sighting).err());
    assert!(matches!(refusal, Some(ObserveError::OutOfMemory(1000..))), "{refusal:?}");
}
