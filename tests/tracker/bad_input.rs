//! Bad numbers and settings are refused by name, and no accepted input causes a panic or NaN.

use forecase::cases::Maintenance;
use forecase::{DVec3, Projectile, Sighting, Skill, Tracker, TrackerConfig};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scenario::*;

#[test]
fn a_refused_sighting_names_its_field_and_changes_nothing() {
    let mut tracker = trained_until(5.0);
    let before = bytes(&tracker);
    let (good, long) = (Sighting::new(6.0, 2, [0.0, 0.0]).action("new").events("new"), "x".repeat(300));
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let refused = [
            ("time", Sighting::new(bad, 2, [0.0, 0.0])),
            ("position", Sighting::new(6.0, 2, [0.0, bad])),
            ("facing", good.facing([bad, 0.0])),
            ("rival", good.rival([0.0, 0.0, bad])),
            ("platform", good.platform([bad, 0.0])),
            ("health", good.health(bad)),
            ("armor", good.armor(bad)),
            ("300 bytes", good.action(&long)),
            ("300 bytes", good.events(&long)),
        ];
        for (cause, sighting) in refused {
            assert!(tracker.observe(sighting).unwrap_err().to_string().contains(cause), "{cause}");
            assert!(tracker.observe_all(&[good, sighting]).is_err());
        }
    }
    assert!(bytes(&tracker) == before);
}

#[test]
fn settings_out_of_range_are_named() {
    let good = TrackerConfig::default;
    let refused = [
        ("horizon", TrackerConfig { horizon: f64::NAN, ..good() }),
        ("horizon", TrackerConfig { horizon: 0.0, ..good() }),
        ("capacity", TrackerConfig { capacity: usize::MAX, ..good() }),
        ("neighbours", TrackerConfig { neighbours: 0, ..good() }),
        ("levels", TrackerConfig { levels: 0, ..good() }),
        ("alpha", TrackerConfig { maintenance: Maintenance { alpha: -1.0, ..good().maintenance }, ..good() }),
    ];
    for (name, config) in refused {
        assert_eq!(Tracker::new(config).unwrap_err().name, name);
    }
}

#[test]
fn bad_shots_are_named() {
    let (tracker, good) = (trained_until(1.0), Projectile::new(900.0));
    let forecast = tracker.forecast(PLAYER).unwrap();
    let refused = [
        ("speed", Projectile::new(0.0)),
        ("speed", Projectile::new(f64::NAN)),
        ("hit_radius", good.hit_radius(-1.0)),
        ("gravity", good.gravity(-9.8)),
        ("wind_up", good.wind_up(f64::INFINITY)),
        ("inherit", good.inherit([f64::NAN, 0.0])),
        ("skill", good.skill(Skill::new(1.5, 0))),
    ];
    for (name, projectile) in refused {
        assert!(forecast.intercept([0.0, 0.0], projectile).unwrap_err().to_string().contains(name), "{name}");
    }
    assert!(forecast.intercept([f64::NAN, 0.0], good).unwrap_err().to_string().contains("muzzle"));
}

fn wild_number() -> impl Strategy<Value = f64> {
    prop_oneof![6 => -100.0..100.0, 2 => Just(0.0), 1 => (-1.0..1.0, -300..=15).prop_map(|(x, e): (f64, i32)| x * libm::exp10(e.into()))]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn accepted_sightings_always_give_finite_forecasts(
        steps in prop::collection::vec(
            (prop_oneof![8 => Just(0.05), 2 => -0.1..0.5, 1 => Just(1e-12)], 0..2_u64, [wild_number(), wild_number(), wild_number()], 0..60),
            1..300,
        ),
        scale in prop_oneof![Just(1.0), Just(1e-20)],
    ) {
        let config = TrackerConfig { horizon: 0.2, capacity: 32, ..TrackerConfig::default() };
        let (mut tracker, mut time) = (Tracker::new(config).unwrap(), 0.0);
        for (interval, player, numbers, twist) in steps {
            time += interval;
            let point = DVec3::from(numbers) * scale;
            let sighting = Sighting::new(time, player, point);
            let sighting = match twist {
                0..10 => sighting.facing(point).health(numbers[0]).action("a"),
                10..14 => sighting.rival(-point).events("goal"),
                14 => sighting.platform(numbers),
                15 => { tracker.end_match(); sighting }
                16 => { tracker.forget(player); sighting }
                _ => sighting,
            };
            tracker.observe(sighting).unwrap();
            let forecast = tracker.forecast(player).unwrap();
            for seconds in [f64::NAN, -1.0, 0.2, 3.0, 1e9] {
                prop_assert!(forecast.position_in(seconds).is_finite() && forecast.aim_in(seconds, 1.0).is_finite());
                prop_assert!(forecast.radius_in(seconds, 0.9).is_finite());
            }
            prop_assert!(forecast.routes().all(|route| route.position_in(0.2).is_finite()));
            if let Ok(shot) = forecast.intercept(numbers, Projectile::new(500.0).gravity(10.0)) {
                prop_assert!(shot.direction.is_normalized() && shot.target.is_finite() && (0.0..=1.0).contains(&shot.chance));
            }
            prop_assert!(tracker.stats().place_cases <= 32);
        }
    }
}
