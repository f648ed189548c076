use forecase::{DVec3, Sighting, Tracker};

const RATE: f64 = 20.0;

/// A sentry's beat on the deck.
fn on_deck(time: f64) -> DVec3 {
    DVec3::new(200.0 * (time % 2.0 - 1.0).abs(), 0.0, 0.0)
}

/// A tracker that has watched the beat for a minute on a deck that keeps changing course, and the deck's last place.
fn after_a_ride(is_told: bool) -> (Tracker, DVec3) {
    let (mut tracker, mut deck) = (Tracker::default(), DVec3::ZERO);
    for tick in 0..1200 {
        let time = f64::from(tick) / RATE;
        let leg = f64::from(tick / 27);
        let velocity = DVec3::new(libm::sin(leg * 2.4), libm::cos(leg * 2.4), libm::sin(leg)) * 400.0;
        deck += velocity / RATE;
        let sighting = Sighting::new(time, 1, deck + on_deck(time));
        tracker.observe(if is_told { sighting.platform(velocity) } else { sighting }).unwrap();
    }
    (tracker, deck)
}

#[test]
fn a_passenger_is_forecast_to_travel_with_the_platform() {
    let mut tracker = Tracker::default();
    let lift = DVec3::new(0.0, 0.0, 150.0);
    for tick in 0..=100 {
        let time = f64::from(tick) / RATE;
        tracker.observe(Sighting::new(time, 1, lift * time).platform(lift)).unwrap();
    }
    assert!(tracker.forecast(1).unwrap().position_in(0.5).distance(lift * 5.5) < 1.0);

    // The lift stops, and nothing of its motion lingers as the player's own.
    tracker.observe(Sighting::new(5.05, 1, lift * 5.0)).unwrap();
    assert!(tracker.forecast(1).unwrap().position_in(0.5).distance(lift * 5.0) < 1.0);
}

#[test]
fn platform_motion_is_not_learned_as_the_players() {
    let miss_ashore = |is_told| {
        let (mut tracker, deck) = after_a_ride(is_told);
        tracker.set_frozen(true);
        let miss = |tick| {
            let time = f64::from(tick) / RATE;
            tracker.observe(Sighting::new(time, 1, deck + on_deck(time))).unwrap();
            tracker.forecast(1).unwrap().position_in(0.5).distance(deck + on_deck(time + 0.5))
        };
        (1200..1400).map(miss).sum::<f64>() / 200.0
    };
    let (told, untold) = (miss_ashore(true), miss_ashore(false));
    assert!(told < 0.35 * untold, "the mean miss is {told} with the platform, and {untold} without");
}
