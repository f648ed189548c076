//! Karpov's test: how long is a bot stuck, with each way of getting unstuck?

use std::sync::Arc;

use glam::DVec3;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use crate::arena::{Driver, Entrant, Fighter, Map, Style, World};
use crate::imitate::{Controller, Controls, Navigation, Playback, State, Stuck, Unstuck};

/// Seconds after which the bot gives up on an item, so that even with no help it is not stuck for good.
const PATIENCE: f64 = 10.0;

/// The seconds for which each of Karpov's conditions held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StuckTime([f64; 5]);

impl StuckTime {
    /// Plays a bot that runs straight at one item after another, for `seconds` on `map`, against two hunters.
    ///
    /// It knows nothing of walls. Playback draws on the paths in `navigation`.
    pub fn measure(map: &Map, navigation: &Arc<Navigation>, unstuck: Unstuck, seconds: u32, seed: u64) -> Self {
        let seeker = Seeker {
            playback: Playback::new(navigation.clone(), seed).with_unstuck(unstuck),
            items: map.items().iter().map(|(_, position)| position.extend(0.0)).collect(),
            goal: None,
            random: Pcg32::seed_from_u64(!seed),
        };
        let mut bot = Driver::new(seeker, navigation.names());
        let [mut first, mut second] = [1, 2].map(|hunter| Style::Collector.player(seed.wrapping_add(hunter)));
        let mut world = World::new(map.clone(), ["bot", "first hunter", "second hunter"].map(Entrant::new), seed);
        let mut time = Self::default();
        for _ in 0..u64::from(seconds) * u64::from(World::RATE) {
            let is_alive = world.fighters()[0].is_alive();
            world.play(&mut [&mut bot, &mut first, &mut second]);
            if let Some(stuck) = bot.controller().playback.stuck().filter(|_| is_alive) {
                time.0[stuck as usize] += World::TICK;
            }
        }
        time
    }

    /// The seconds spent stuck for one reason. A tick counts for one reason only.
    pub fn of(&self, reason: Stuck) -> f64 {
        self.0[reason as usize]
    }

    /// The seconds spent stuck for any reason.
    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }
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
