//! Accuracy in any unit, frame and rate; routes; radii; and players out of sight.

use forecase::{DVec3, Observed, Sighting, Tracker, TrackerConfig, Up};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenario::*;

fn patrol_error(up: Up, change: impl Fn(DVec3) -> DVec3) -> f64 {
    let mut tracker = Tracker::new(TrackerConfig { up, ..TrackerConfig::default() }).unwrap();
    error(&mut tracker, frames(0.0, 120.0, 20.0), |time| change(patrol(time, 0)))
}

/// A walk whose velocity drifts at random.
fn wander(seed: u64) -> impl Fn(f64) -> DVec3 {
    let mut random = Pcg32::seed_from_u64(seed);
    let (mut position, mut velocity) = (DVec3::ZERO, DVec3::X * 300.0);
    let mut step = || {
        velocity =
            velocity * 0.97 + DVec3::new(random.random_range(-90.0..90.0), random.random_range(-90.0..90.0), 0.0);
        position += velocity * 0.05;
        position
    };
    let steps: Vec<_> = (0..6200).map(|_| step()).collect();
    move |time| steps[(time * 20.0).round() as usize]
}

#[test]
fn no_unit_origin_axis_or_handedness_needs_tuning() {
    let plain = patrol_error(Up::Z, |point| point);
    assert!(plain < 0.35, "{plain}");
    let changed = [
        patrol_error(Up::Z, |point| point * 1e-5),
        patrol_error(Up::Z, |point| point * 1e6),
        patrol_error(Up::Z, |point| point + 1e9),
        patrol_error(Up::Y, |point| DVec3::new(point.x, point.z, point.y)),
        patrol_error(Up::NegativeY, |point| DVec3::new(point.x, -point.z, point.y)),
        patrol_error(Up::X, |point| DVec3::new(point.z, point.x, point.y)),
        patrol_error(Up::Z, |point| point.with_z(0.0)),
    ];
    assert!(changed.iter().all(|error| (error - plain).abs() < 0.03), "{plain} {changed:?}");
}

#[test]
fn any_steady_or_uneven_rate_is_learned() {
    for rate in [1.0, 2.5, 10.0, 30.0, 60.0, 240.0] {
        let end = if rate < 5.0 { 600.0 } else { 100.0 };
        let steady = error(&mut Tracker::default(), frames(0.0, end, rate), |time| patrol(time, 0));
        let uneven = error(&mut Tracker::default(), uneven_frames(end, rate), |time| patrol(time, 0));
        assert!(steady < 0.45 && uneven < 0.6, "{rate} Hz: {steady} {uneven}");
    }
}

#[test]
fn positions_that_update_slower_than_frames_are_not_teleports() {
    let mut tracker = Tracker::default();
    let stepped = |time: f64| patrol((time * 20.0).floor() / 20.0, 0);
    watch(&mut tracker, frames(0.0, 60.0, 240.0), stepped);
    let mut miss = 0.0;
    for time in frames(60.0, 76.0, 240.0) {
        assert_eq!(tracker.observe(Sighting::new(time, PLAYER, stepped(time))), Ok(Observed::Continued));
        miss += tracker.forecast(PLAYER).unwrap().position_in(1.0).distance(stepped(time + 1.0)) / (16.0 * 240.0);
    }
    assert!(miss < 50.0, "{miss}");
}

#[test]
fn before_learning_it_is_linear_lead() {
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, 0.5, 60.0), |time| DVec3::new(3.0, -4.0, 1.0) * time);
    let forecast = tracker.forecast(PLAYER).unwrap();
    for seconds in [0.0, 0.1, 0.6, 1.0, 3.0] {
        let lead = DVec3::new(3.0, -4.0, 1.0) * (forecast.time() + seconds);
        assert!(forecast.position_in(seconds).distance(lead) < 1e-3, "{seconds}");
    }
}

#[test]
fn a_straight_run_on_new_ground_goes_on_past_the_horizon() {
    for (horizon, end) in [(0.25, 2.0), (1.0, 2.0), (1.0, 30.0)] {
        let mut tracker = tracker(horizon);
        watch(&mut tracker, frames(0.0, end, 20.0), |time| DVec3::X * 100.0 * time);
        let forecast = tracker.forecast(PLAYER).unwrap();
        for ahead in [forecast.position_in(4.0), forecast.aim_in(4.0, 40.0)] {
            let travelled = ahead.x - forecast.position_in(0.0).x;
            assert!((280.0..480.0).contains(&travelled), "{horizon} {end}: {travelled}");
        }
    }
}

#[test]
fn a_wanderer_with_no_habits_is_forecast_no_worse_than_by_linear_lead() {
    let early: f64 = (0..8).map(|seed| error(&mut tracker(0.5), frames(0.0, 10.0, 20.0), wander(seed))).sum();
    let late = error(&mut tracker(0.5), frames(0.0, 300.0, 20.0), wander(0));
    assert!(early / 8.0 < 1.03 && late < 1.0, "{early} {late}");
}

#[test]
fn radii_and_chances_are_calibrated() {
    let (mut tracker, path) = (Tracker::default(), wander(1));
    let checks = [(0.4, 0.9), (1.0, 0.5), (1.0, 0.9), (4.0, 0.9)];
    let (mut inside, mut hits, mut chances) = ([0.0; 4], 0.0, 0.0);
    for time in frames(0.0, 300.0, 20.0) {
        tracker.observe(Sighting::new(time, PLAYER, path(time))).unwrap();
        let forecast = tracker.forecast(PLAYER).unwrap();
        for (inside, (seconds, share)) in inside.iter_mut().zip(checks) {
            let miss = forecast.position_in(seconds).distance(path(time + seconds));
            *inside += f64::from(miss <= forecast.radius_in(seconds, share)) / 6000.0;
        }
        let aim = forecast.aim_in(1.0, 120.0);
        hits += f64::from(aim.distance(path(time + 1.0)) < 120.0) / 6000.0;
        chances += forecast.chance_in(1.0, aim, 120.0) / 6000.0;
    }
    // Beyond the horizon, radii are rougher.
    let slack = |seconds: f64| if seconds <= 1.0 { 0.02 } else { 0.06 };
    assert!(inside.iter().zip(checks).all(|(inside, (at, share))| (inside - share).abs() < slack(at)), "{inside:?}");
    assert!((hits - chances).abs() < 0.05, "{hits} {chances}");
}

#[test]
fn a_fork_gives_two_routes_and_the_aim_picks_one() {
    let tracker = trained_until(40.0 * LAP - 0.2);
    let forecast = tracker.forecast(PLAYER).unwrap();
    let routes: Vec<_> = forecast.routes().map(|route| (route.position_in(1.0), route.probability())).collect();
    let (left, right) = (DVec3::new(160.0, 200.0, 0.0), DVec3::new(160.0, -200.0, 0.0));
    let share_near = |end: DVec3| routes.iter().filter(|(at, _)| at.distance(end) < 70.0).map(|(_, p)| p).sum::<f64>();
    assert!((share_near(left) - LEFT_SHARE).abs() < 0.2, "{routes:?}");
    assert!((share_near(left) + share_near(right) - 1.0).abs() < 1e-5, "{routes:?}");
    assert!(forecast.aim_in(1.0, 40.0).distance(left) < 40.0);

    let walled = forecast.vetoing(|route| route.position_in(1.0).y > 0.0).unwrap();
    assert!(walled.aim_in(1.0, 40.0).distance(right) < 60.0);
    assert!(walled.routes().all(|route| route.position_in(1.0).y < 0.0));
    assert!(forecast.vetoing(|_| true).is_none());
    let weight: f64 = forecast.cases().map(|case| case.route.probability()).sum();
    assert!((weight - 1.0).abs() < 1e-4 && forecast.cases().all(|case| case.player == PLAYER));
}

#[test]
fn a_kept_forecast_finds_an_unseen_player_and_ignores_their_movement() {
    let last_seen = 20.0 * LAP + 2.5;
    let mut tracker = trained_until(last_seen);
    let kept = tracker.forecast(PLAYER).unwrap().clone();
    let places = |seconds: f64| kept.whereabouts(last_seen + seconds).collect::<Vec<_>>();
    let before = places(5.0);
    watch(&mut tracker, frames(last_seen + 0.05, last_seen + 5.0, 20.0), |time| DVec3::Y * time);
    assert_eq!(places(5.0), before);
    assert!(before[0].position.distance(patrol(last_seen + 5.0, 0)) < 100.0, "{before:?}");
    let radii = [1.0, 2.0, 3.0, 5.0, 9.0].map(|seconds| places(seconds)[0].radius);
    assert!(radii.is_sorted_by(|a, b| a < b), "{radii:?}");
}

#[test]
fn a_side_view_is_found_out() {
    // Jumps and turns at seeded times, drifting along so that no place recurs.
    let mut random = Pcg32::seed_from_u64(5);
    let (mut position, mut velocity, mut steps) = (DVec3::ZERO, DVec3::X * 100.0, Vec::new());
    for _ in 0..3000 {
        velocity.x *= if random.random_bool(if velocity.x > 0.0 { 0.04 } else { 0.1 }) { -1.0 } else { 1.0 };
        velocity.y = if position.y > 0.0 { velocity.y - 40.0 } else { f64::from(random.random_bool(0.2)) * 400.0 };
        position = (position + velocity * 0.05).max(DVec3::new(f64::MIN, 0.0, 0.0));
        steps.push(position);
    }
    let error_with = |up: Up| {
        let mut tracker = Tracker::new(TrackerConfig { horizon: 0.5, up, ..TrackerConfig::default() }).unwrap();
        error(&mut tracker, frames(0.0, 140.0, 20.0), |time| steps[(time * 20.0).round() as usize])
    };
    let (told, untold) = (error_with(Up::Y), error_with(Up::Z));
    assert!(told < 0.5 && untold < told + 0.04, "{told} {untold}");
}

#[test]
fn a_platform_carries_the_forecast_and_teaches_nothing() {
    let (mut still, mut riding, lift) = (Tracker::default(), Tracker::default(), DVec3::new(0.0, 0.0, 4096.0));
    let own = |time: f64| DVec3::X * 100.0 * time;
    for time in frames(0.0, 8.0, 16.0) {
        still.observe(Sighting::new(time, PLAYER, own(time))).unwrap();
        riding.observe(Sighting::new(time, PLAYER, own(time) + lift * time).platform(lift)).unwrap();
    }
    let [still, riding] = [&still, &riding].map(|tracker| tracker.forecast(PLAYER).unwrap());
    let carried = riding.position_in(1.0) - riding.position_in(0.0);
    assert!(carried.distance(still.position_in(1.0) - still.position_in(0.0) + lift) < 5.0, "{carried}");
}
