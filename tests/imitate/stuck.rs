//! Karpov's test: how long is a bot stuck, with each way of getting unstuck?

use std::sync::Arc;

use forecase::DVec3;
use forecase::arena::{Driver, Entrant, Fighter, Map, Style, World};
use forecase::imitate::{Controller, Controls, Navigation, Playback, State, Unstuck};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use crate::arena::collector_on;

/// Seconds after which the bot gives up on an item, so that even with no help it is not stuck for good.
const PATIENCE: f64 = 10.0;

/// Ten minutes of a bot that runs straight at one item after another, against two hunters. It knows nothing of walls.
fn seconds_stuck(map: &Map, navigation: &Arc<Navigation>, unstuck: Unstuck, seed: u64) -> f64 {
    let seeker = Seeker {
        playback: Playback::new(navigation.clone(), seed).with_unstuck(unstuck),
        items: map.items().iter().map(|(_, position)| position.extend(0.0)).collect(),
        goal: None,
        random: Pcg32::seed_from_u64(!seed),
    };
    let mut bot = Driver::new(seeker, navigation.names());
    let [mut first, mut second] = [1, 2].map(|hunter| Style::Collector.player(seed + hunter));
    let mut world = World::new(map.clone(), ["bot", "first hunter", "second hunter"].map(Entrant::new), seed);
    let mut seconds = 0.0;
    while world.time() < 600.0 {
        let is_alive = world.fighters()[0].is_alive();
        world.play(&mut [&mut bot, &mut first, &mut second]);
        seconds += World::TICK * f64::from(is_alive && bot.controller().playback.stuck().is_some());
    }
    seconds
}

struct Seeker {
    playback: Playback,
    items: Vec<DVec3>,
    /// The item being run at, and when it will be given up.
    goal: Option<(DVec3, f64)>,
    random: Pcg32,
}

impl Controller for Seeker {
    fn step(&mut self, state: &State) -> Controls {
        let is_done =
            |(item, until): (DVec3, f64)| state.time > until || item.distance(state.position) < 2.0 * Fighter::RADIUS;
        if self.goal.is_none_or(is_done) {
            self.goal = self.items.choose(&mut self.random).map(|&item| (item, state.time + PATIENCE));
        }
        let way = self.goal.map_or(DVec3::ZERO, |(item, _)| (item - state.position).normalize_or_zero());
        let yaw = way.truncate().to_angle().to_degrees();
        self.playback.unstick(state, Controls { velocity: way * Fighter::SPEED, yaw, ..Controls::default() })
    }
}

#[test]
fn playback_cuts_the_time_stuck() {
    const SEEDS: u64 = 5;
    let mut totals = [0.0; 3];
    for name in Map::built_in_names() {
        let map = Map::built_in(name).unwrap();
        let navigation = collector_on(&map).navigation;
        let stuck = [Unstuck::Never, Unstuck::Scripted, Unstuck::Playback]
            .map(|unstuck| (0..SEEDS).map(|seed| seconds_stuck(&map, &navigation, unstuck, seed)).sum::<f64>());
        println!(
            "{name}: seconds stuck in ten minutes (none, script, playback): {:.1?}",
            stuck.map(|it| it / SEEDS as f64)
        );
        totals = std::array::from_fn(|place| totals[place] + stuck[place]);
    }
    let [never, scripted, playback] = totals;
    assert!(playback <= 0.2 * never && playback <= scripted, "{totals:?}");
}
