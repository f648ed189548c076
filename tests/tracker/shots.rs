//! Intercepts, splash and skill.

use forecase::{DVec3, NoShot, Projectile, Shot, Sighting, Skill, Tracker, TrackerConfig, Up};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scenario::*;

const START: DVec3 = DVec3::new(600.0, 50.0, 100.0);
const VELOCITY: DVec3 = DVec3::new(40.0, 20.0, 150.0);

/// A y-up tracker whose player is at `START` now, and keeps `VELOCITY`.
fn steady() -> Tracker {
    moving(START, VELOCITY)
}

fn moving(start: DVec3, velocity: DVec3) -> Tracker {
    let mut tracker = Tracker::new(TrackerConfig { up: Up::Y, capacity: 32, ..TrackerConfig::default() }).unwrap();
    watch(&mut tracker, [-0.1, -0.05, 0.0].into_iter(), |time| start + velocity * time);
    tracker
}

fn fire(tracker: &Tracker, muzzle: [f64; 3], projectile: Projectile) -> Result<Shot, NoShot> {
    tracker.forecast(PLAYER).unwrap().intercept(muzzle, projectile)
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
    assert_eq!(reason(Projectile::hitscan().range(600.0)), NoShot::OutOfReach);
    assert_eq!(reason(Projectile::new(900.0).range(600.0)), NoShot::OutOfReach);
    assert_eq!(reason(Projectile::new(900.0).life(0.6)), NoShot::OutOfReach);
    assert_eq!(reason(Projectile::new(900.0).drag(2.0)), NoShot::OutOfReach);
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

#[test]
fn bad_settings_of_flight_and_blast_are_named() {
    let (tracker, good) = (steady(), Projectile::new(900.0));
    for (name, projectile) in [
        ("drag", good.drag(-1.0)),
        ("thrust", good.thrust(f64::NAN, 1000.0)),
        ("top_speed", good.thrust(10.0, 800.0)),
        ("gravity_vector", good.gravity_vector([f64::INFINITY, 0.0])),
        ("range", good.range(0.0)),
        ("life", good.life(f64::NAN)),
        ("blast_radius", good.blast_radius(-1.0)),
        ("feet", good.feet(-24.0)),
    ] {
        assert!(matches!(fire(&tracker, [0.0; 3], projectile), Err(NoShot::Invalid(error)) if error.name == name));
    }
}

#[test]
fn drag_and_thrust_give_the_worked_answers() {
    let tracker = moving(DVec3::X * 1000.0, DVec3::Y * 150.0);
    for (projectile, [x, y], time) in [
        (Projectile::new(900.0).drag(0.5), [0.9689, 0.2476], 1.704),
        (Projectile::new(100.0).thrust(800.0, 900.0), [0.9728, 0.2315], 1.587),
    ] {
        let shot = fire(&tracker, [0.0; 3], projectile).unwrap();
        assert!(shot.direction.abs_diff_eq(DVec3::new(x, y, 0.0), 1e-4), "{shot:?}");
        assert!((shot.flight_time - time).abs() < 1e-3, "{shot:?}");
    }
}

#[test]
fn brief_and_late_meetings_are_found() {
    let time = |start: f64, speed: f64, projectile| {
        fire(&moving(DVec3::X * start, DVec3::X * speed), [0.0; 3], projectile).unwrap().flight_time
    };
    assert!((time(300.0, -1200.0, Projectile::new(150.0)) - 0.222).abs() < 1e-3);
    assert!((time(60.0, 0.0, Projectile::new(30.0).gravity(9.81).high_arc()) - 5.73).abs() < 0.01);
    assert!((time(1000.0, 100.0, Projectile::new(150.0)) - 20.0).abs() < 0.01);
    assert_eq!(time(1000.0, 100.0, Projectile::hitscan().wind_up(60.0)), 0.0);
}

#[derive(Clone, Copy, Debug)]
struct Weapon {
    speed: f64,
    drag: f64,
    thrust: f64,
    top_speed: f64,
    gravity: DVec3,
    inherited: DVec3,
}

impl Weapon {
    /// Where a shot from the origin is after `time`, stepped as a game would step it.
    fn fly(&self, direction: DVec3, time: f64) -> DVec3 {
        const STEPS: u32 = 10_000;
        let (mut position, mut speed, mut carried) = (DVec3::ZERO, self.speed, self.inherited);
        let step = time / f64::from(STEPS);
        // Drag acts on the velocity in the middle of each step.
        let push = step / (1.0 + 0.5 * self.drag * step);
        for _ in 0..STEPS {
            position += (direction * speed + carried) * (0.5 * step);
            speed = (speed + (self.thrust - self.drag * speed) * push).min(self.top_speed);
            carried += (self.gravity - carried * self.drag) * push;
            position += (direction * speed + carried) * (0.5 * step);
        }
        position
    }
}

fn vector(size: f64) -> impl Strategy<Value = DVec3> {
    [-size..size, -size..size, -size..size].prop_map(DVec3::from)
}

fn weapon() -> impl Strategy<Value = Weapon> {
    let size = |most: f64| prop_oneof![Just(0.0), 0.0..most];
    let pull = |most: f64| prop_oneof![Just(DVec3::ZERO), vector(most)];
    (50.0..2000.0, size(1.5), size(1500.0), 1.0..5.0, pull(800.0), pull(300.0)).prop_map(
        |(speed, drag, thrust, gain, gravity, inherited)| Weapon {
            speed,
            drag,
            thrust,
            top_speed: speed * gain,
            gravity,
            inherited,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The player is put on course for a point just short of one that some shot reaches, so that rounding cannot undo it.
    #[test]
    fn every_projectile_hits_a_steady_player_whenever_a_shot_exists(
        weapon in weapon(),
        (direction, velocity) in (vector(1.0), vector(1200.0)),
        time in prop_oneof![0.02..0.5, 0.5..4.0, 4.0..12.0],
        wind_up in prop_oneof![Just(0.0), 0.0..1.0],
        is_limited: bool,
    ) {
        let meeting = weapon.fly(direction.normalize() * 0.999, time);
        let player = |seconds: f64| meeting + velocity * (seconds - time);
        let [range, life] = [meeting.length(), time].map(|limit| if is_limited { 1.1 * limit } else { f64::INFINITY });
        let projectile = Projectile::new(weapon.speed).drag(weapon.drag).thrust(weapon.thrust, weapon.top_speed);
        let projectile = projectile.gravity_vector(weapon.gravity).inherit(weapon.inherited).range(range).life(life);
        let shot = fire(&moving(player(-wind_up), velocity), [0.0; 3], projectile.wind_up(wind_up))?;
        let tolerance = 1e-3 * (shot.target.length() + weapon.speed * shot.flight_time);
        prop_assert!(weapon.fly(shot.direction, shot.flight_time).distance(player(shot.flight_time)) < tolerance, "{shot:?}");
        prop_assert!(weapon.fly(shot.direction, 0.4 * shot.flight_time).distance(shot.point(0.4)) < tolerance);
        prop_assert!(shot.flight_time <= life.min(1.1 * time) && shot.target.length() <= range + tolerance, "{shot:?}");
    }
}

fn rocket() -> Projectile {
    Projectile::new(900.0).hit_radius(20.0).blast_radius(120.0).feet(24.0)
}

#[test]
fn splash_goes_to_the_feet_only_where_a_floor_can_be_hit() {
    let (start, velocity) = (DVec3::new(600.0, 24.0, 0.0), DVec3::Z * 300.0);
    let runner = moving(start, velocity);
    let shot = fire(&runner, [0.0, 50.0, 0.0], rocket()).unwrap();
    assert!(
        shot.is_at_floor && shot.target.distance(start.with_y(0.0) + velocity * shot.flight_time) < 0.5,
        "{shot:?}"
    );
    assert!(0.0 < shot.damage && shot.damage <= shot.chance);
    let allocations = allocation_counter::measure(|| assert_eq!(fire(&runner, [0.0, 50.0, 0.0], rocket()), Ok(shot)));
    assert_eq!(allocations.count_total, 0);
    let fallback =
        runner.forecast(PLAYER).unwrap().intercept_where([0.0, 50.0, 0.0], rocket(), |shot| shot.target.y > 9.0);
    assert!(!fallback.unwrap().is_at_floor);

    let from_below = fire(&runner, [0.0, -200.0, 0.0], rocket()).unwrap();
    assert!(
        !from_below.is_at_floor && (from_below.target.y - 24.0).abs() < 0.5 && from_below.damage == from_below.chance
    );
    assert!(!fire(&moving(start, DVec3::NEG_Y * 300.0), [0.0, 50.0, 0.0], rocket()).unwrap().is_at_floor);
    assert!(fire(&runner, [0.0, 50.0, 0.0], rocket().gravity(800.0).high_arc()).unwrap().is_at_floor);
}

#[test]
fn splash_finds_the_floor_under_a_jumping_player() {
    let hopping =
        |time: f64| DVec3::new(500.0, 200.0 * time, 24.0 + (400.0 * (time % 2.0) * (0.7 - time % 2.0)).max(0.0));
    let mut tracker = Tracker::default();
    watch(&mut tracker, frames(0.0, 40.45, 20.0), hopping);
    let shot = fire(&tracker, [0.0, 8100.0, 150.0], rocket()).unwrap();
    assert!(
        shot.is_at_floor && shot.target.distance(hopping(40.4 + shot.flight_time) - DVec3::Z * 24.0) < 10.0,
        "{shot:?}"
    );
}

#[test]
fn splash_damage_rises_with_skill_and_matches_what_is_expected() {
    let (mut tracker, muzzle) = (trained_until(80.0), [250.0, -600.0, 200.0]);
    let mut tallies = [[0.0; 4]; 4];
    for time in frames(80.05, 160.05, 20.0) {
        tracker.observe(Sighting::new(time, PLAYER, patrol(time, 0))).unwrap();
        for (level, [damage, expected, hits, chances]) in tallies.iter_mut().enumerate() {
            let shot = fire(&tracker, muzzle, rocket().feet(0.0).skill(Skill::new(level as f64 / 3.0, 9))).unwrap();
            let miss = shot.target.distance(patrol(time + shot.flight_time, 0));
            let done = if miss < 20.0 { 1.0 } else { f64::from(shot.is_at_floor) * (1.0 - miss / 120.0).max(0.0) };
            (*damage, *expected) = (*damage + done / 1600.0, *expected + shot.damage / 1600.0);
            (*hits, *chances) = (*hits + f64::from(done > 0.0) / 1600.0, *chances + shot.chance / 1600.0);
        }
    }
    assert!(tallies.is_sorted_by(|a, b| a[0] + 0.05 < b[0]) && tallies[3][0] > 0.8, "{tallies:?}");
    assert!(tallies.iter().all(|[a, b, c, d]| (a - b).abs() < 0.12 && (c - d).abs() < 0.12), "{tallies:?}");
}

#[cfg(feature = "trace")]
mod recorded {
    use std::collections::BTreeMap;
    use std::path::PathBuf;

    use forecase::navmesh::Navmesh;
    use forecase::trace::{Replay, Row, Trace};

    use super::*;

    /// The seconds over which the baseline's lead dies away. The best of them is the one to beat.
    const DAMPINGS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

    /// Where the player is `seconds` after the first of `rows`, unless they die or vanish before.
    fn position_after(rows: &[&Row], seconds: f64) -> Option<DVec3> {
        let time = rows[0].time + seconds;
        let mut steps = rows.windows(2).take_while(|pair| is_step(pair[0], pair[1]));
        let pair = steps.find(|pair| pair[1].time >= time)?;
        Some(pair[0].position?.lerp(pair[1].position?, (time - pair[0].time) / (pair[1].time - pair[0].time)))
    }

    fn is_step(before: &Row, row: &Row) -> bool {
        (0.0..0.2).contains(&(row.time - before.time)) && !row.events.jumped()
    }

    /// The damage out of 100 of our rocket, then what it expected, then that of each damped lead.
    fn volley(forecast: &forecase::Forecast, navmesh: &Navmesh, rows: &[&Row], muzzle: DVec3) -> Option<Vec<f64>> {
        let position = rows[1].position.filter(|_| is_step(rows[0], rows[1]))?;
        let velocity = (position - rows[0].position?) / (rows[1].time - rows[0].time);
        let damage = |point: DVec3, seconds: f64| {
            Some(100.0 * (1.0 - position_after(&rows[1..], seconds)?.distance(point) / 120.0).max(0.0))
        };
        let shot = forecast.intercept(muzzle, rocket().feet(0.0)).ok()?;
        // A shot at the body that misses flies on.
        let ours = damage(shot.target, shot.flight_time)?;
        let is_harmless = !shot.is_at_floor && ours < 100.0 * (1.0 - 20.0 / 120.0);
        let mut damages = vec![if is_harmless { 0.0 } else { ours }, 100.0 * shot.damage];
        for damping in DAMPINGS {
            let lead = |seconds: f64| position + velocity.with_z(0.0) * damping * (1.0 - libm::exp(-seconds / damping));
            let seconds = (0..4).fold(0.0, |seconds, _| lead(seconds).distance(muzzle) / 900.0);
            let point = lead(seconds).with_z(navmesh.nearest_point(lead(seconds))?.z);
            // It cannot burst on a floor above the muzzle either.
            let done = damage(point, seconds)?;
            damages.push(if point.z > muzzle.z && done < 100.0 * (1.0 - 20.0 / 120.0) { 0.0 } else { done });
        }
        Some(damages)
    }

    /// Our damage as a multiple of the best damped lead's, with a new tracker every `memory` seconds.
    fn multiple(memory: f64) -> f64 {
        let folder = PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder"));
        let (mut sums, mut count) = ([0.0; 2 + DAMPINGS.len()], 0.0);
        for map in ["dust2", "inferno", "mirage", "nuke"] {
            let text = std::fs::read_to_string(folder.join(format!("navmeshes/{map}.obj"))).unwrap();
            let navmesh = Navmesh::from_obj(&text, Up::Z).unwrap();
            let trace = Trace::open(folder.join(format!("traces/tactical/{map}_1.csv"))).unwrap();
            let mut players = BTreeMap::<_, Vec<&Row>>::new();
            trace.rows().iter().for_each(|row| players.entry(row.entity.0).or_default().push(row));
            let new_tracker = || {
                // The horizon is the longest usual flight.
                let mut tracker = tracker(2.0);
                tracker.set_navmesh(Some(navmesh.clone())).unwrap();
                tracker
            };
            let (mut tracker, mut replay, mut started) = (new_tracker(), Replay::default(), 0.0);
            for (index, frame) in trace.frames().enumerate() {
                if frame[0].time - started >= memory {
                    (tracker, replay, started) = (new_tracker(), Replay::default(), frame[0].time);
                }
                let ids = replay.feed(&mut tracker, &trace, frame).unwrap();
                for (row, &id) in frame.iter().zip(ids).filter(|_| index % 4 == 0) {
                    let (rows, position) = (&players[&row.entity.0], row.position.unwrap());
                    let rivals = frame.iter().filter(|other| other.team != row.team).filter_map(|other| other.position);
                    let rival = rivals.min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
                    let before = rows.partition_point(|other| other.time < row.time).checked_sub(1);
                    if let (Some(rival), Some(before), Some(forecast)) = (rival, before, tracker.forecast(id))
                        && let Some(damages) = volley(forecast, &navmesh, &rows[before..], rival + DVec3::Z * 64.0)
                    {
                        sums.iter_mut().zip(damages).for_each(|(sum, damage)| *sum += damage);
                        count += 1.0;
                    }
                }
            }
        }
        let [ours, expected, leads @ ..] = sums.map(|sum| sum / count);
        println!("memory {memory} s, {count} rockets: {ours:.1}, expected {expected:.1}; damped leads {leads:.1?}");
        ours / leads.into_iter().fold(0.0, f64::max)
    }

    #[test]
    #[ignore = "needs recorded matches"]
    fn rockets_do_more_damage_than_damped_lead_at_the_floor() {
        let [cold, whole] = [30.0, f64::INFINITY].map(multiple);
        assert!(cold >= 1.1 && whole >= 1.25, "cold {cold:.3}, whole {whole:.3}");
    }
}
