//! What does and does not change the checksum.

use forecase::Tracker;

use crate::scenario::*;

#[test]
fn the_order_of_players_within_an_instant_does_not_matter() {
    let (mut forwards, mut backwards) = (Tracker::default(), Tracker::default());
    for time in frames(0.0, 30.0, 20.0) {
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
