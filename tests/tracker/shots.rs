//! Intercepts and skill.

use forecase::{DVec3, NoShot, Projectile, Sighting, Skill, Tracker, TrackerConfig, Up};

use crate::scenario::*;

const START: DVec3 = DVec3::new(600.0, 50.0, 100.0);
const VELOCITY: DVec3 = DVec3::new(40.0, 20.0, 150.0);

/// A y-up tracker whose player is at `START` now, and keeps `VELOCITY`.
fn steady() -> Tracker {
    let mut tracker = Tracker::new(TrackerConfig { up: Up::Y, ..TrackerConfig::default() }).unwrap();
    watch(&mut tracker, [-0.1, -0.05, 0.0].into_iter(), |time| START + VELOCITY * time);
    tracker
}

#[test]
fn every_kind_of_shot_meets_a_steady_player() {
    let (tracker, muzzle) = (steady(), DVec3::new(10.0, 20.0, 30.0));
    let mut flight_times = Vec::new();
    let drifting = DVec3::new(-80.0, 0.0, 200.0);
    for (gravity, is_high, wind_up, inherited) in [
        (0.0, false, 0.0, DVec3::ZERO),
        (800.0, false, 0.0, DVec3::ZERO),
        (800.0, true, 0.0, DVec3::ZERO),
        (300.0, false, 0.4, drifting),
    ] {
        let projectile = Projectile::new(1000.0).hit_radius(20.0).gravity(gravity).wind_up(wind_up).inherit(inherited);
        let projectile = if is_high { projectile.high_arc() } else { projectile };
        let shot = tracker.forecast(PLAYER).unwrap().intercept(muzzle, projectile).unwrap();
        let flown = |t: f64| muzzle + (shot.direction * 1000.0 + inherited) * t - DVec3::Y * 0.5 * gravity * t * t;
        let player = START + VELOCITY * (wind_up + shot.flight_time);
        assert!(flown(shot.flight_time).distance(player) < 0.1 && shot.target.distance(player) < 0.1, "{shot:?}");
        assert!(shot.point(0.3).distance(flown(0.3 * shot.flight_time)) < 0.1);
        flight_times.push(shot.flight_time);
    }
    assert!(flight_times[2] > 2.0 * flight_times[1]);
}

#[test]
fn hitscan_leads_only_by_its_wind_up() {
    let shot = steady().forecast(PLAYER).unwrap().intercept(DVec3::ZERO, Projectile::hitscan().wind_up(0.2)).unwrap();
    assert!(shot.flight_time == 0.0 && shot.direction.distance((START + VELOCITY * 0.2).normalize()) < 1e-5);
}

#[test]
fn no_shot_says_why() {
    let tracker = steady();
    let forecast = tracker.forecast(PLAYER).unwrap();
    let reason = |projectile| forecast.intercept(DVec3::ZERO, projectile).unwrap_err();
    assert_eq!(reason(Projectile::new(50.0)), NoShot::OutOfReach);
    assert_eq!(reason(Projectile::new(400.0).gravity(800.0)), NoShot::OutOfReach);
    assert_eq!(reason(Projectile::hitscan().wind_up(60.0)), NoShot::OutOfReach);
    assert_eq!(forecast.intercept_where(DVec3::ZERO, Projectile::hitscan(), |_| false), Err(NoShot::Blocked));
}

#[test]
fn a_veto_falls_back_on_the_other_route() {
    let tracker = trained_until(40.0 * LAP - 0.2);
    let forecast = tracker.forecast(PLAYER).unwrap();
    let (muzzle, rocket) = ([1000.0, 0.0, 0.0], Projectile::new(900.0).hit_radius(40.0));
    let best = forecast.intercept(muzzle, rocket).unwrap();
    let other = forecast.intercept_where(muzzle, rocket, |shot| shot.target.y < 0.0).unwrap();
    assert!(best.target.y > 100.0 && other.target.y < -100.0 && other.chance < best.chance, "{best:?} {other:?}");
}

#[test]
fn hit_rate_rises_with_skill_and_matches_the_chance() {
    let (mut tracker, muzzle) = (trained_until(80.0), DVec3::new(250.0, -600.0, 60.0));
    let mut tallies = [(0.0, 0.0); 6];
    for time in frames(80.05, 240.05, 20.0) {
        tracker.observe(Sighting::new(time, PLAYER, patrol(time, 0))).unwrap();
        for (level, (hits, chances)) in tallies.iter_mut().enumerate() {
            let rocket = Projectile::new(1200.0).hit_radius(40.0).skill(Skill::new(level as f64 / 5.0, 9));
            let shot = tracker.forecast(PLAYER).unwrap().intercept(muzzle, rocket).unwrap();
            let miss = |t: f64| (muzzle + shot.direction * 1200.0 * t).distance(patrol(time + t, 0));
            *hits += f64::from(frames(0.2, 1.2, 100.0).any(|t| miss(t) < 40.0)) / 3200.0;
            *chances += shot.chance / 3200.0;
        }
    }
    assert!(tallies.is_sorted_by(|a, b| a.0 + 0.02 < b.0) && tallies[0].0 < 0.1 && tallies[5].0 > 0.85, "{tallies:?}");
    assert!(tallies.iter().all(|(hits, chances)| (hits - chances).abs() < 0.12), "{tallies:?}");
}

#[test]
fn aim_error_is_smooth_seeded_and_stays_in_a_flat_game() {
    let mut tracker = Tracker::default();
    let mut aims = Vec::new();
    for time in frames(0.0, 5.0, 60.0) {
        tracker.observe(Sighting::new(time, PLAYER, [500.0, 0.0])).unwrap();
        let clumsy = |seed| Projectile::hitscan().hit_radius(20.0).skill(Skill::new(0.2, seed));
        let aim = |seed| tracker.forecast(PLAYER).unwrap().intercept([0.0, 0.0], clumsy(seed)).unwrap().direction;
        assert!(aim(1) == aim(1) && aim(1) != aim(2) && aim(1).z == 0.0);
        aims.push(aim(1));
    }
    assert!(aims.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.08));
    assert!(aims.iter().any(|aim| aim.y > 0.05) && aims.iter().any(|aim| aim.y < -0.05));
}
