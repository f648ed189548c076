//! Chances, radii, densities and samples all come from one proper distribution.

use forecase::{DVec3, Forecast, Tracker};

use crate::scenario::*;

/// Forecasts just before the fork, in a plane and in a volume.
fn forecasts() -> [Forecast; 2] {
    [0.0, 1.0].map(|height| {
        let mut tracker = Tracker::default();
        watch(&mut tracker, frames(0.0, 6.0 * LAP - 0.2, 20.0), |time| patrol(time, 0) * DVec3::new(1.0, 1.0, height));
        tracker.forecast(PLAYER).unwrap().clone()
    })
}

#[test]
fn a_chance_runs_from_nothing_to_certainty_and_agrees_with_the_radii() {
    for (forecast, seconds) in forecasts().iter().flat_map(|each| [0.1, 1.0, 3.0, 9.0].map(|seconds| (each, seconds))) {
        let centre = forecast.position_in(seconds);
        let chances = [0.0, 1.0, 30.0, 300.0, 1e7].map(|radius| forecast.chance_in(seconds, centre + 20.0, radius));
        assert!(
            chances[0] == 0.0
                && chances.is_sorted_by(|a, b| a < b || 1.0 - b <= f64::from(f32::EPSILON))
                && chances[4] > 0.9999,
            "{chances:?}"
        );
        let far = forecast.chance_in(seconds, centre + DVec3::X * 1e5, 40.0);
        assert!(0.0 < far && far < 1e-8, "{far}");
        for share in [0.1, 0.5, 0.9, 0.99] {
            assert!((forecast.chance_in(seconds, centre, forecast.radius_in(seconds, share)) - share).abs() < 1e-3);
        }
    }
}

#[test]
fn the_density_is_the_chance_of_a_small_ball_over_its_size() {
    // No grid could sum the density, since an exact habit makes peaks narrower than any cell.
    const RADIUS: f64 = 0.005;
    for (forecast, size) in forecasts().iter().zip([1.0, 4.0 / 3.0 * RADIUS]) {
        for point in (0..200).map(|index| forecast.sample(index, 200, 1).position_in(1.0)) {
            let chance = libm::exp(forecast.log_density(1.0, point)) * size * std::f64::consts::PI * RADIUS * RADIUS;
            assert!((chance / forecast.chance_in(1.0, point, RADIUS) - 1.0).abs() < 0.01, "{point}");
        }
        assert!([1e15, f64::NAN].iter().all(|&x| forecast.log_density(1.0, [x, 0.0]).is_finite()));
    }
}

#[test]
fn samples_fall_where_the_chances_say() {
    for forecast in forecasts() {
        let ends: Vec<_> = (0..2000).map(|index| forecast.sample(index, 2000, 7).position_in(1.0)).collect();
        let (aim, centre) = (forecast.aim_in(1.0, 40.0), forecast.position_in(1.0));
        for (point, radius) in
            [(aim, 40.0), (centre, forecast.radius_in(1.0, 0.9)), (aim * DVec3::new(1.0, -1.0, 1.0), 80.0)]
        {
            let share = ends.iter().filter(|end| end.distance(point) <= radius).count() as f64 / 2000.0;
            assert!((share - forecast.chance_in(1.0, point, radius)).abs() < 0.02, "{share}");
        }
        assert_eq!(forecast.sample(3, 2000, 7).position_in(1.0), ends[3]);
        assert_ne!(forecast.sample(3, 2000, 8).position_in(1.0), ends[3]);
    }
}

#[test]
fn a_run_is_sure_only_once_it_has_lasted() {
    let chance_after = |seconds: f64| {
        let mut tracker = Tracker::default();
        watch(&mut tracker, frames(0.0, seconds, 20.0), |time| DVec3::X * 300.0 * time);
        let forecast = tracker.forecast(PLAYER).unwrap();
        forecast.chance_in(1.0, forecast.position_in(1.0), 30.0)
    };
    assert!(chance_after(0.2) < 0.4 && chance_after(10.0) > 0.95, "{} {}", chance_after(0.2), chance_after(10.0));
}
