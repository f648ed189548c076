//! Allocation and memory, with a counting allocator.

use std::hint::black_box;

use forecase::{DVec3, Projectile, Skill, Tracker, TrackerConfig};

use crate::scenario::*;

fn allocations_in_play(tracker: &mut Tracker, start: f64) -> u64 {
    let rocket = Projectile::new(900.0).skill(Skill::new(0.8, 1));
    let play = || {
        for time in frames(start, start + 60.0, 40.0) {
            for sighting in duel(time) {
                tracker.observe(sighting).unwrap();
                let forecast = tracker.forecast(sighting.player).unwrap().clone();
                black_box((forecast.position_in(0.5), forecast.aim_in(0.5, 40.0), forecast.radius_in(0.5, 0.9)));
                black_box((
                    forecast.routes().count(),
                    forecast.whereabouts(time + 4.0).count(),
                    forecast.vetoing(|_| false),
                ));
                black_box(forecast.intercept([0.0, 0.0], rocket).ok());
                black_box(tracker.action(sighting.player).unwrap().in_seconds(0.5).best());
                black_box(tracker.behaviour(sighting.player).unwrap().likeliest());
            }
        }
    };
    allocation_counter::measure(play).count_total
}

#[test]
fn a_known_player_allocates_nothing_even_after_a_clone_or_a_load() {
    // The libraries fill part of the way through, so that eviction is covered too.
    let mut tracker = Tracker::new(TrackerConfig { capacity: 512, ..TrackerConfig::default() }).unwrap();
    play_duel(&mut tracker, 0.0, LAP);
    let loaded = postcard::from_bytes(&bytes(&tracker)).unwrap();
    for mut tracker in [tracker.clone(), loaded, tracker] {
        assert_eq!(allocations_in_play(&mut tracker, LAP), 0);
        assert!(tracker.stats().evictions > 0);
    }
}

#[test]
#[ignore = "plays ten hours"]
fn a_duel_stays_under_16_mb_for_ten_hours() {
    let heap = allocation_counter::measure(|| {
        let mut tracker = Tracker::default();
        for time in frames(0.0, 36_000.0, 20.0) {
            // The course drifts, so that cases stay novel and the libraries churn.
            let drift = DVec3::new(libm::sin(time / 7.0), libm::cos(time / 11.0), 0.0) * 900.0;
            let mut sightings = duel(time);
            sightings.iter_mut().for_each(|sighting| sighting.position = sighting.position.map(|at| at + drift));
            tracker.observe_all(&sightings).unwrap();
        }
        assert!(tracker.stats().evictions > 100_000);
    });
    println!("peak heap: {:.1} MB", heap.bytes_max as f64 / 1e6);
    assert!(heap.bytes_max < 16_000_000);
}
