//! Feeds as games send them: wild rows, gaps, bad clocks, mixed speeds, and worlds that shift or wrap.

use forecase::{DVec3, Observed, Projectile, Sighting, Tracker};

use crate::scenario::*;

/// The mean miss on the patrol over `times`, after `feed` has given the tracker each time as it likes.
fn miss(
    tracker: &mut Tracker,
    times: impl Iterator<Item = f64>,
    mut feed: impl FnMut(&mut Tracker, f64) -> bool,
) -> f64 {
    let misses = times.filter_map(|time| {
        let forecast = feed(tracker, time).then_some(&*tracker)?.forecast(PLAYER).unwrap();
        Some(forecast.position_in(1.0).distance(patrol(time + 1.0, 0)))
    });
    let (sum, count) = misses.fold((0.0, 0.0), |(sum, count), miss| (sum + miss, count + 1.0));
    sum / count
}

fn see(tracker: &mut Tracker, time: f64, position: DVec3) -> Observed {
    tracker.observe(Sighting::new(time, PLAYER, position)).unwrap()
}

fn cleanly(tracker: &mut Tracker, time: f64) -> bool {
    see(tracker, time, patrol(time, 0));
    true
}

fn clean_miss() -> f64 {
    miss(&mut Tracker::default(), frames(0.0, 120.0, 20.0), cleanly)
}

#[test]
fn a_wild_position_at_any_time_costs_only_its_own_row() {
    let clean = clean_miss();
    for (first, every, size) in [(0, 9999, 1e9), (1, 9999, 9e4), (2, 9999, 9e4), (4, 9999, 1e12), (30, 97, 120.0)] {
        let wild = miss(&mut Tracker::default(), frames(0.0, 120.0, 20.0), |tracker, time| {
            let frame = (time * 20.0).round() as u32;
            let is_wild = frame % every == first;
            see(tracker, time, patrol(time, 0) + DVec3::Y * if is_wild { size } else { 0.0 });
            !is_wild && frame > 5
        });
        assert!(wild < 1.1 * clean, "from frame {first}: {wild} {clean}");
    }
}

#[test]
fn others_at_any_speed_leave_a_player_alone() {
    let others: [fn(f64) -> DVec3; 3] = [
        |time| DVec3::NEG_Z * (400.0 * time * time + 1e5),
        |time| patrol(time, 3) * 10.0 + 1e5,
        |time| patrol(time, 3) * 0.01 - 1e5,
    ];
    let clean = clean_miss();
    for other in others {
        let beside = miss(&mut Tracker::default(), frames(0.0, 120.0, 20.0), |tracker, time| {
            tracker
                .observe_all(&[Sighting::new(time, PLAYER, patrol(time, 0)), Sighting::new(time, 2, other(time))])
                .is_ok()
        });
        assert!(beside < 1.1 * clean, "{beside} {clean}");
    }
}

#[test]
fn a_pilot_who_lands_is_learned_on_foot() {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(-64.0, -1.0, 20.0), |time| patrol(time + 64.0, 5) * 100.0 + DVec3::Z * 9e4);
    tracker.observe(Sighting::new(-0.5, PLAYER, DVec3::ZERO).events("teleport")).unwrap();
    let (after, clean) = (miss(&mut tracker, frames(0.0, 120.0, 20.0), cleanly), clean_miss());
    assert!(after < 1.25 * clean, "{after} {clean}");
}

#[test]
fn the_first_sighting_after_lost_packets_is_still_moving() {
    let mut tracker = trained_until(41.2);
    assert_eq!(see(&mut tracker, 41.5, patrol(41.5, 0)), Observed::Started);
    let forecast = tracker.forecast(PLAYER).unwrap();
    assert!(forecast.position_in(0.4).distance(patrol(41.9, 0)) < 0.25 * patrol(41.5, 0).distance(patrol(41.9, 0)));
}

#[test]
fn glimpses_shorter_than_the_horizon_teach() {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, 300.0, 20.0).filter(|time| time % 2.7 < 0.9), |time| patrol(time, 0));
    assert!(tracker.stats().place_cases > 1000, "{:?}", tracker.stats());
    let [taught, untaught] = [tracker, Tracker::default()].map(|mut tracker| {
        tracker.set_frozen(true);
        miss(&mut tracker, frames(304.0, 320.0, 20.0), cleanly)
    });
    assert!(taught < 0.85 * untaught, "{taught} {untaught}");
}

#[test]
fn a_time_from_the_future_is_taken_back() {
    let mut tracker = trained_until(40.0);
    assert_eq!(see(&mut tracker, 9e5, patrol(40.05, 0)), Observed::Started);
    assert!(!see(&mut tracker, 40.1, patrol(40.1, 0)).is_skipped());
    assert_eq!((tracker.time(), tracker.forecast(PLAYER).unwrap().time()), (Some(40.1), 40.1));
    let [after, clean] =
        [tracker, trained_until(40.1)].map(|mut tracker| miss(&mut tracker, frames(40.15, 60.0, 20.0), cleanly));
    assert!(after < 1.1 * clean, "{after} {clean}");
}

#[test]
fn a_restarted_clock_costs_one_sighting() {
    let mut tracker = trained_until(80.0);
    let observed: Vec<_> = frames(0.0, 0.15, 20.0).map(|time| see(&mut tracker, time, patrol(time, 0))).collect();
    assert_eq!(observed, [Observed::Late, Observed::Started, Observed::Continued]);
    assert!(miss(&mut tracker, frames(0.15, 40.0, 20.0), cleanly) < clean_miss());

    // Frames that a rollback plays again are no restart.
    assert!(frames(39.5, 39.9, 20.0).all(|time| see(&mut tracker, time, DVec3::ZERO) == Observed::Late));
}

#[test]
fn a_shift_of_the_origin_changes_nothing_else() {
    let (mut plain, mut shifted, offset) = (trained_until(40.0), trained_until(40.0), DVec3::new(-4096.0, 1024.0, 0.0));
    shifted.shift_origin(offset).unwrap();
    let [plain_at, shifted_at] = [&plain, &shifted].map(|tracker| tracker.forecast(PLAYER).unwrap().position_in(1.0));
    assert!(shifted_at.distance(plain_at + offset) < 1e-6);
    let mut apart = 0.0;
    for time in frames(40.05, 50.05, 20.0) {
        see(&mut plain, time, patrol(time, 0));
        assert_eq!(see(&mut shifted, time, patrol(time, 0) + offset), Observed::Continued);
        let [plain_at, shifted_at] =
            [&plain, &shifted].map(|tracker| tracker.forecast(PLAYER).unwrap().position_in(1.0));
        apart += shifted_at.distance(plain_at + offset) / 200.0;
    }
    assert!(apart < 1.0, "{apart}");
    assert_eq!(shifted.shift_origin([f64::NAN, 0.0]).unwrap_err().name, "offset");
}

#[test]
fn a_path_goes_on_across_the_edge_of_a_world_that_wraps() {
    let ship = |time: f64| DVec3::new((300.0 * time).rem_euclid(800.0), (-70.0 * time).rem_euclid(600.0), 0.0);
    let mut tracker = Tracker::default();
    tracker.set_wrap([0.0, 0.0], [800.0, 600.0]).unwrap();
    see(&mut tracker, -0.05, ship(-0.05));
    for time in frames(0.0, 13.2, 20.0) {
        assert_eq!(see(&mut tracker, time, ship(time)), Observed::Continued);
        let forecast = tracker.forecast(PLAYER).unwrap();
        assert!(time < 0.1 || forecast.position_in(1.01).distance(ship(time + 1.01)) < 0.1, "{time}");
    }
    // The ship is about to leave by the right edge, so a turret near the left one fires leftwards.
    let (forecast, muzzle) = (tracker.forecast(PLAYER).unwrap(), DVec3::new(100.0, ship(13.15).y, 0.0));
    let shot = forecast.intercept(muzzle, Projectile::new(900.0).hit_radius(10.0)).unwrap();
    assert!(shot.direction.x < -0.9 && shot.flight_time < 0.2 && shot.chance > 0.9, "{shot:?}");
    assert!(shot.target.distance(muzzle + shot.direction * 900.0 * shot.flight_time) < 0.1);
}

#[test]
fn a_crowd_with_no_teams_is_treated_as_one_team() {
    let forecast_with = |team: Option<u32>| {
        let mut tracker = Tracker::default();
        for time in frames(0.0, 10.0, 10.0) {
            let mut crowd =
                [1, 2, 3, 4].map(|player| Sighting::new(time, player, patrol(time + 0.3 * player as f64, 0)));
            crowd.iter_mut().for_each(|sighting| sighting.team = team);
            tracker.observe_all(&crowd).unwrap();
        }
        tracker.forecast(PLAYER).unwrap().position_in(1.0)
    };
    assert_eq!(forecast_with(None), forecast_with(Some(1)));
}

#[test]
fn the_steady_position_never_jumps_and_keeps_up() {
    let (mut tracker, mut last) = (Tracker::default(), None::<[DVec3; 2]>);
    let (mut largest, mut misses) = ([0.0_f64; 2], [0.0; 2]);
    for frame in 0..3600 {
        let now = f64::from(frame) / 60.0;
        if frame % 3 == 0 {
            see(&mut tracker, now, patrol(now, 0));
        }
        let forecast = tracker.forecast(PLAYER).unwrap();
        let drawn = [forecast.steady_position(now, 0.5), forecast.position_in(now - forecast.time() + 0.5)];
        for (which, before) in last.replace(drawn).into_iter().flatten().enumerate() {
            largest[which] = largest[which].max(drawn[which].distance(before));
            misses[which] += drawn[which].distance(patrol(now + 0.5, 0));
        }
    }
    assert!(largest[0] < 0.35 * largest[1] && misses[0] < 1.4 * misses[1], "{largest:?} {misses:?}");
}
