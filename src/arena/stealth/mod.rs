//! An experiment in which guards hunt a player who hides.

mod hunter;
mod navmesh;
mod occupancy;

use glam::DVec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::map::Pathfinder;
use super::{Map, World};
use crate::Search;
pub use hunter::Hunter;
use hunter::Knowledge;

/// Everyone's speed, and how far guards see.
const SPEED: f64 = 250.0;
const SIGHT: f64 = 3.0 * Map::SQUARE;
/// The ticks for which the player is watched as a hunt begins, and once they have been found.
const GLIMPSE: u32 = World::RATE;
const CHASE: u32 = 2 * World::RATE;
/// Guards start at least this far from the player, where the map has room.
const HEAD_START: f64 = 3.0 * SIGHT;
/// Which of three hiding places a player with habits takes, in ten hunts.
const PREFERENCE: [usize; 10] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2];

/// How the hunted player behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hider {
    /// Runs to one of three hiding places, most often the same one, and stays there.
    Habits,
    /// Runs from one random place to another.
    Random,
}

/// A series of hunts for one player. Each begins with a second's glimpse of them, and ends when a guard sees them again.
///
/// ```
/// use forecase::arena::{Hider, Hunter, Stealth};
///
/// let stealth = Stealth { hunts: 2, ..Stealth::default() };
/// assert!(stealth.seconds_to_find(Hider::Habits, Hunter::Search) <= 30.0);
/// ```
#[derive(Clone, Debug)]
pub struct Stealth {
    /// The level.
    pub map: Map,
    /// How many guards hunt together.
    pub guards: usize,
    /// How many hunts there are. Guards remember what they saw in the earlier ones.
    pub hunts: u32,
    /// The same seed gives every kind of hunter the same starts, and the player the same plans.
    pub seed: u64,
}

impl Default for Stealth {
    fn default() -> Self {
        Self { map: Map::built_in("rooms").expect("the rooms are built in"), guards: 2, hunts: 40, seed: 1 }
    }
}

/// Someone who walks to a goal.
#[derive(Clone, Debug)]
struct Walker {
    position: DVec2,
    goal: DVec2,
    pathfinder: Pathfinder,
}

impl Walker {
    fn new(position: DVec2, goal: DVec2) -> Self {
        Self { position, goal, pathfinder: Pathfinder::default() }
    }

    fn walk(&mut self, map: &Map) {
        let length = (SPEED * World::TICK).min(self.position.distance(self.goal));
        self.position += self.pathfinder.heading(map, self.position, self.goal) * length;
    }

    fn sees(&self, map: &Map, point: DVec2) -> bool {
        self.position.distance_squared(point) <= SIGHT * SIGHT && map.in_sight(self.position, point)
    }
}

impl Stealth {
    /// The mean length of a hunt. One that fails counts as 30 s.
    pub fn seconds_to_find(&self, hider: Hider, hunter: Hunter) -> f64 {
        let (map, mut random) = (&self.map, Pcg32::seed_from_u64(self.seed));
        let floor: Vec<DVec2> = map.floor_within(DVec2::ZERO, f64::INFINITY).collect();
        let pick = |among: &[DVec2], random: &mut Pcg32| *among.choose(random).unwrap_or(&floor[0]);
        let hideouts = [(); 3].map(|()| pick(&floor, &mut random));
        let (mut knowledge, mut ticks) = (Knowledge::new(hunter, map), 0);
        let longest = Search::REACH as u32 * World::RATE;
        for hunt in 0..self.hunts {
            let mut random = Pcg32::from_rng(&mut random);
            let (start, hideout) = (pick(&floor, &mut random), hideouts[PREFERENCE[random.random_range(0..10)]]);
            let far: Vec<DVec2> = floor.iter().copied().filter(|post| post.distance(start) >= HEAD_START).collect();
            let mut guards: Vec<_> = (0..self.guards).map(|_| Walker::new(pick(&far, &mut random), start)).collect();
            let mut player = Walker::new(start, if hider == Hider::Habits { hideout } else { start });
            let mut time = f64::from(hunt) * 1.5 * Search::REACH;
            let mut play = || {
                if hider == Hider::Random && player.position.distance(player.goal) < 1.0 {
                    player.goal = pick(&floor, &mut random);
                }
                player.walk(map);
                time += World::TICK;
                (time, player.position)
            };
            (0..GLIMPSE).for_each(|tick| knowledge.see(play(), tick == 0));
            knowledge.lose(&mut guards);
            let found = (1..=longest).find(|_| {
                let (time, position) = play();
                knowledge.direct(time, &mut guards);
                guards.iter_mut().for_each(|guard| guard.walk(map));
                guards.iter().any(|guard| guard.sees(map, position))
            });
            (0..CHASE).filter(|_| found.is_some()).for_each(|_| knowledge.see(play(), false));
            ticks += u64::from(found.unwrap_or(longest));
        }
        ticks as f64 * World::TICK / f64::from(self.hunts.max(1))
    }
}
