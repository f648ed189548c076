//! The scenario that every binding replays, and what Rust answers.

use forecase::actions::Distribution;
use forecase::trace::{Row, Trace};
use forecase::{DVec3, Projectile, Sighting, Skill, Tracker};

/// How far ahead each row is forecast, in seconds.
pub const AHEAD: f64 = 0.5;
/// How near a shot must pass to hit.
pub const HIT_RADIUS: f64 = 40.0;
/// The mask on actions, which leaves out `east`.
const LEGAL: [&str; 2] = ["west", "tiré"];

/// The trace at `FORECASE_TRACE`, or else the synthetic duel.
pub fn trace() -> Trace {
    let duel = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/synthetic_duel.csv");
    Trace::open(std::env::var_os("FORECASE_TRACE").unwrap_or(duel.into())).unwrap_or_else(|error| panic!("{error}"))
}

/// The trace's sightings, with the fields that a duel lacks made up, so that a binding that loses one is caught.
pub fn sightings(trace: &Trace) -> Vec<Sighting<'_>> {
    let sighting = |row: &Row| {
        let mut sighting = trace.sighting(row).team(row.entity.0);
        sighting.player = u64::MAX - u64::from(row.entity.0);
        let looks_east = sighting.facing.is_some_and(|facing| facing.x > 0.0);
        sighting.action = Some(if row.fire == Some(true) {
            "tiré"
        } else if looks_east {
            "east"
        } else {
            "west"
        });
        sighting.context = row.health.is_some_and(|health| health < 100.0).then_some("hurt");
        match row.time as u32 % 20 {
            7 => sighting.rival([100.0, -50.0, 25.0]),
            13 => sighting.platform([0.0, 8.0, 16.0]),
            _ => sighting,
        }
    };
    trace.rows().iter().map(sighting).collect()
}

/// The sightings of each instant.
pub fn frames<'a, 'b>(sightings: &'a [Sighting<'b>]) -> impl Iterator<Item = &'a [Sighting<'b>]> {
    sightings.chunk_by(|a, b| a.time == b.time)
}

/// Numbers as the hexadecimal of their bits, or `-` for each of `N` that are unknown.
pub fn words<const N: usize>(numbers: Option<impl Into<[f64; N]>>) -> String {
    let word = |number: f64| format!("{:016x}", number.to_bits());
    numbers.map_or(["-"; N].join(" "), |numbers| numbers.into().map(word).join(" "))
}

/// What is asked of every binding after each frame, for each player in it.
pub fn answer<'a>(tracker: &'a Tracker, sighting: &Sighting) -> String {
    let forecast = tracker.forecast(sighting.player).expect("every row has a position");
    let muzzle = sighting.position.unwrap_or_default() + DVec3::new(300.0, 200.0, 10.0);
    let projectile = Projectile::new(900.0).hit_radius(HIT_RADIUS).gravity(100.0).wind_up(0.125);
    let shot = forecast.intercept(muzzle, projectile.inherit([10.0, 20.0, 0.0]).skill(Skill::new(0.75, 3))).ok();
    let route = forecast.routes().last().expect("there is always a route");
    let guess = |guess: Option<(&str, f64)>| {
        format!("{} {}", guess.map_or("-", |(name, _)| name), words(guess.map(|(_, chance)| [chance])))
    };
    let best = |ranked: Distribution<'a>| ranked.best().map(|best| (best.action, best.probability));
    let (goal, actions) = (tracker.behaviour(sighting.player), tracker.action(sighting.player));
    let legal = |ranked: Distribution<'a>| best(ranked.only(|action| LEGAL.contains(&action)));
    let destination = tracker.destination(sighting.player);
    [
        words(Some(forecast.position_in(AHEAD))),
        words(Some([forecast.radius_in(AHEAD, 0.9)])),
        words(Some(forecast.aim_in(AHEAD, HIT_RADIUS))),
        words(shot.map(|shot| shot.direction)),
        words(shot.map(|shot| shot.target)),
        words(shot.map(|shot| [shot.flight_time, shot.chance])),
        words(Some([route.probability()])),
        words(Some(route.position_in(AHEAD))),
        guess(goal.and_then(|goal| goal.likeliest()).map(|goal| (goal.name, goal.probability.into()))),
        guess(actions.and_then(|actions| best(actions.in_seconds(AHEAD)))),
        guess(actions.and_then(|actions| best(actions.next_change()))),
        guess(actions.and_then(|actions| legal(actions.in_seconds(AHEAD)))),
        guess(actions.and_then(|actions| legal(actions.in_steps(2)))),
        guess(actions.and_then(|actions| legal(actions.next_change()))),
        words(destination.map(|(position, chance)| [position.x, position.y, position.z, chance])),
    ]
    .join(" ")
}
