//! Targets that a formula solves are forecast as well as by that formula.

use std::f64::consts::TAU;

use forecase::{DVec3, Sighting, Tracker};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenario::*;

fn heading(angle: f64) -> DVec3 {
    DVec3::new(libm::cos(angle), libm::sin(angle), 0.0)
}

/// The misses `ahead` seconds on, each as a share of the travel, from the time `since`.
fn misses(
    tracker: &mut Tracker,
    times: impl Iterator<Item = f64>,
    (since, ahead): (f64, f64),
    shown: impl Fn(f64) -> DVec3,
    truth: impl Fn(f64) -> DVec3,
) -> Vec<f64> {
    let miss = |time: f64| {
        tracker.observe(Sighting::new(time, PLAYER, shown(time))).unwrap();
        let miss = tracker.forecast(PLAYER).unwrap().position_in(ahead).distance(truth(time + ahead));
        (time >= since).then(|| miss / truth(time).distance(truth(time + ahead)))
    };
    times.filter_map(miss).collect()
}

fn worst(misses: Vec<f64>) -> f64 {
    misses.into_iter().reduce(f64::max).unwrap()
}

fn mean(misses: Vec<f64>) -> f64 {
    misses.iter().sum::<f64>() / misses.len() as f64
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn straight_accelerating_and_turning_targets_are_exact_in_any_unit_heading_and_rate(
        (unit, angle, rate) in (-3.0..5.0_f64, 0.0..TAU, 10.0..240.0_f64),
        (thrust, turn, climb) in (prop::array::uniform3(-0.1..0.1_f64), -1.2..1.2_f64, -0.3..0.3_f64),
        (kind, is_uneven, ahead) in (0..3, any::<bool>(), 0.02..6.0_f64),
    ) {
        let path = |time: f64| libm::exp10(unit) * (DVec3::new(7.0, -3.0, climb * time) + match kind {
            0 => heading(angle) * time,
            1 => heading(angle) * time * 2.0 + DVec3::from(thrust) * time * time,
            _ => heading(angle + turn * time) / turn,
        });
        let times: Vec<_> = if is_uneven { uneven_frames(5.0, rate).collect() } else { frames(0.0, 5.0, rate).collect() };
        // A target may come full circle, so its travel is measured along its path.
        let mut tracker = Tracker::default();
        for time in times {
            tracker.observe(Sighting::new(time, PLAYER, path(time))).unwrap();
            let miss = tracker.forecast(PLAYER).unwrap().position_in(ahead).distance(path(time + ahead));
            prop_assert!(time < 1.0 || miss < 0.005 * ahead * libm::exp10(unit), "{time}: {miss}");
        }
    }
}

#[test]
fn a_runner_is_not_led_like_the_dodger_before_them() {
    let dodge = |time: f64| DVec3::X * 300.0 * (time % 1.6 - 0.8).abs();
    let run = |time: f64| dodge(60.0) + heading(1.0) * 300.0 * (time - 60.0);
    for (dodger, since) in [(2, 60.1), (PLAYER, 62.0)] {
        let mut tracker = Tracker::default();
        for time in frames(0.0, 60.0, 30.0) {
            tracker.observe(Sighting::new(time, dodger, dodge(time))).unwrap();
        }
        assert!(worst(misses(&mut tracker, frames(60.0, 70.0, 30.0), (since, 1.0), run, run)) < 0.005, "{dodger}");
    }
}

#[test]
fn a_run_is_exact_again_soon_after_a_start_or_a_corner() {
    let from_rest = |time: f64| heading(2.0) * (time - 3.0).max(0.0);
    let corner = |time: f64| heading(2.0) * time.min(8.0) + heading(0.3) * (time - 8.0).max(0.0);
    assert!(worst(misses(&mut Tracker::default(), frames(0.0, 6.0, 60.0), (3.1, 1.0), from_rest, from_rest)) < 0.005);
    assert!(mean(misses(&mut Tracker::default(), frames(0.0, 14.0, 60.0), (8.2, 1.0), corner, corner)) < 0.02);
}

#[test]
fn a_run_is_found_in_held_rounded_noisy_and_sparse_positions() {
    let run = |time: f64| heading(0.7) * 6.0 * time;
    let noise = |time: f64| {
        let mut random = Pcg32::seed_from_u64(time.to_bits());
        DVec3::new(random.random_range(-0.26..0.26), random.random_range(-0.26..0.26), 0.0)
    };
    let of = |rate, since, shown: &dyn Fn(f64) -> DVec3| {
        misses(&mut Tracker::default(), frames(0.0, 20.0, rate), (since, 1.0), shown, run)
    };
    assert!(worst(of(60.0, 1.0, &|time| run((time * 10.0 + 1e-6).floor() / 10.0))) < 0.005);
    assert!(worst(of(1.0 / 3.0, 6.0, &run)) < 0.005);
    let (on_tiles, noisy) =
        (mean(of(60.0, 2.0, &|time| run(time).round())), mean(of(60.0, 1.5, &|time| run(time) + noise(time))));
    assert!(on_tiles < 0.12 && noisy < 0.08, "{on_tiles} {noisy}");
}

#[test]
fn a_jump_ends_on_the_floor() {
    let hop = |time: f64| DVec3::new(100.0 * time, 0.0, 130.0 * (time % 2.0) * (1.2 - time % 2.0).max(0.0));
    let mut tracker = tracker(0.5);
    watch(&mut tracker, frames(0.0, 8.9, 60.0), hop);
    let forecast = tracker.forecast(PLAYER).unwrap();
    assert!(forecast.position_in(0.5).distance(hop(forecast.time() + 0.5)) < 2.0, "{}", forecast.position_in(0.5));
}

#[test]
fn a_given_velocity_leads_from_the_first_sighting() {
    let mut tracker = Tracker::default();
    tracker.observe(Sighting::new(0.0, PLAYER, [1.0, 2.0]).velocity([30.0, 40.0])).unwrap();
    let forecast = tracker.forecast(PLAYER).unwrap();
    assert!(forecast.position_in(1.0).distance(DVec3::new(31.0, 42.0, 0.0)) < 0.5);
    assert!(forecast.radius_in(1.0, 0.9) > 10.0, "one sighting proves nothing");
}

#[test]
fn a_passenger_on_a_turntable_goes_round_with_it() {
    let (seat, mut tracker) = (|time: f64| heading(0.6 * time) * 300.0, Tracker::default());
    for time in frames(0.0, 10.0, 30.0) {
        tracker.observe(Sighting::new(time, PLAYER, seat(time)).platform(DVec3::Z.cross(seat(time)) * 0.6)).unwrap();
        let forecast = tracker.forecast(PLAYER).unwrap();
        let miss = forecast.position_in(1.0).distance(seat(time + 1.0));
        assert!(time < 1.0 || (miss < 1.0 && miss < forecast.radius_in(1.0, 0.9)), "{time}: {miss}");
    }
}

#[test]
fn the_next_frames_are_no_worse_than_linear_lead() {
    let swerve = |time: f64| heading(time + libm::sin(1.7 * time)) * 200.0 + DVec3::X * 90.0 * libm::sin(2.3 * time);
    for (path, limit) in [(&swerve as &dyn Fn(f64) -> DVec3, 0.5), (&|time| patrol(time, 0), 1.02)] {
        for ahead in [1.0 / 60.0, 3.0 / 60.0] {
            for mut tracker in [Tracker::default(), tracker(ahead)] {
                let (mut ours, mut lead) = (0.0, 0.0);
                for time in frames(0.0, 60.0, 60.0) {
                    tracker.observe(Sighting::new(time, PLAYER, path(time))).unwrap();
                    if time > 0.0 {
                        let linear = path(time) + (path(time) - path(time - 1.0 / 60.0)) * (60.0 * ahead);
                        ours += tracker.forecast(PLAYER).unwrap().position_in(ahead).distance(path(time + ahead));
                        lead += linear.distance(path(time + ahead));
                    }
                }
                assert!(ours < limit * lead, "{ahead} s of {} s: {}", tracker.config().horizon, ours / lead);
            }
        }
    }
}
