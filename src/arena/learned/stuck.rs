//! Karpov's test: how long is a waypoint bot stuck, with each way of getting unstuck?

use std::sync::Arc;

use super::Driver;
use crate::arena::{Entrant, Map, Style, World};
use crate::imitate::{Motion, Navigation, Navigator, Stuck, Unstuck};

/// The seconds for which each of Karpov's conditions held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StuckTime([f64; 5]);

impl StuckTime {
    /// Plays a bot that follows the waypoints of `navigation` for `seconds` on `map`, against two hunters.
    ///
    /// Its straight lines cut corners, as those of a designer's graph do.
    pub fn measure(map: &Map, navigation: &Arc<Navigation>, unstuck: Unstuck, seconds: u32, seed: u64) -> Self {
        let bot = Navigator::new(navigation.clone(), seed).with_motion(Motion::Waypoints).with_unstuck(unstuck);
        let mut bot = Driver::new(bot, navigation.names());
        let [mut first, mut second] = [1, 2].map(|hunter| Style::Collector.player(seed.wrapping_add(hunter)));
        let mut world = World::new(map.clone(), ["bot", "first hunter", "second hunter"].map(Entrant::new), seed);
        let mut time = Self::default();
        for _ in 0..u64::from(seconds) * u64::from(World::RATE) {
            let is_alive = world.fighters()[0].is_alive();
            world.play(&mut [&mut bot, &mut first, &mut second]);
            if let Some(stuck) = bot.controller().stuck().filter(|_| is_alive) {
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
