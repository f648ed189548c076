//! What a steered fighter is told of the arena: numbers from -1 to 1, with directions along and left of its facing.

use std::f64::consts::FRAC_1_SQRT_2;

use forecase::Tracker;
use forecase::arena::{DVec2, Fighter, Missile, Senses, Weapon};

const OWN: &str = "x y facing_x facing_y velocity_ahead velocity_left health armor reload rocket railgun";
const RIVAL: &str = "present in_sight ahead left velocity_ahead velocity_left facing_ahead facing_left health";
const SHOT: &str = "present ahead left direction_ahead direction_left";
const ITEM: &str = "present ahead left";
/// Rays to the walls, 45° apart and turning left from the facing.
const RAYS: usize = 8;
const SHOTS: usize = 2;
const FORECAST_SECONDS: [f64; 3] = [0.25, 0.5, 1.0];
/// Above the speed of a leap.
const FASTEST: f64 = 1.5 * Fighter::SPEED;
const LONGEST_RELOAD: f64 = 1.5;
const FULL: f64 = 100.0;

/// The name of each number, in order.
pub fn names(has_forecast: bool) -> Vec<String> {
    let group = |prefix: String, names: &'static str| names.split(' ').map(move |name| format!("{prefix}{name}"));
    let forecasts = FORECAST_SECONDS.into_iter().filter(|_| has_forecast);
    group(String::new(), OWN)
        .chain(group("rival_".into(), RIVAL))
        .chain((0..RAYS).map(|ray| format!("wall_{}", 45 * ray)))
        .chain((1..=SHOTS).flat_map(|shot| group(format!("shot_{shot}_"), SHOT)))
        .chain(group("item_".into(), ITEM))
        .chain(forecasts.flat_map(|seconds| group(format!("forecast_{seconds}_"), "ahead left")))
        .collect()
}

/// Adds the numbers that [`names`] names. What is not present is zeros.
pub fn push(out: &mut Vec<f32>, senses: Senses, tracker: Option<&Tracker>) {
    let (world, me, rival) = (senses.world, senses.me(), senses.rival());
    let (map, facing) = (world.map(), me.facing());
    let diagonal = map.size().length();
    let turned = |vector: DVec2| DVec2::new(facing.dot(vector), facing.perp_dot(vector));
    let offset = |point: DVec2| turned(point - me.position) / diagonal;
    let distance = |point: DVec2| point.distance_squared(me.position);
    let mut add = |numbers: &[f64]| out.extend(numbers.iter().map(|number| number.clamp(-1.0, 1.0) as f32));

    let (place, velocity) = (me.position / map.size(), turned(me.velocity) / FASTEST);
    add(&[place.x, place.y, facing.x, facing.y, velocity.x, velocity.y, me.health / FULL, me.armor / FULL]);
    add(&[me.reload / LONGEST_RELOAD, (me.weapon == Weapon::Rocket).into(), (me.weapon == Weapon::Railgun).into()]);
    add(&rival.map_or([0.0; _], |rival| {
        let (at, velocity, facing) = (offset(rival.position), turned(rival.velocity) / FASTEST, turned(rival.facing()));
        [1.0, senses.sees(rival).into(), at.x, at.y, velocity.x, velocity.y, facing.x, facing.y, rival.health / FULL]
    }));

    let mut direction = facing;
    for _ in 0..RAYS {
        add(&[map.free_distance(me.position, direction) / diagonal]);
        direction = direction.rotate(DVec2::splat(FRAC_1_SQRT_2));
    }

    let is_threat = |shot: &&Missile| !shot.spent && world.are_rivals(shot.owner, senses.id);
    let mut shots: Vec<_> = world.missiles().iter().filter(is_threat).collect();
    shots.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    for shot in 0..SHOTS {
        add(&shots.get(shot).map_or([0.0; _], |shot| {
            let (at, direction) = (offset(shot.position), turned(shot.direction));
            [1.0, at.x, at.y, direction.x, direction.y]
        }));
    }

    let items = world.items().iter().filter(|item| item.is_there()).map(|item| item.position);
    let item = items.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).map(offset);
    add(&item.map_or([0.0; _], |at| [1.0, at.x, at.y]));

    let Some(tracker) = tracker else { return };
    let rival = rival.and_then(|rival| world.fighters().element_offset(rival));
    let forecast = rival.and_then(|id| tracker.forecast(id as u64));
    for seconds in FORECAST_SECONDS {
        add(&forecast.map_or(DVec2::ZERO, |forecast| offset(forecast.position_in(seconds).truncate())).to_array());
    }
}
