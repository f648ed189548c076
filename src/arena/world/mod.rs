//! The simulation: fighters, items and shots, advanced in fixed ticks.

mod combat;
mod controls;
mod fighter;
mod player;

use glam::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub use controls::Controls;
pub use fighter::{Entrant, Events, Fighter, Tally};
pub use player::{Player, Senses};

use super::{Item, Map, Missile};
use crate::angles::yaw_of;

/// A 2D combat world. The same map, entrants, seed and controls always give the same match.
///
/// ```
/// use forecase::arena::{Controls, Entrant, Map, World};
///
/// let mut world = World::new(Map::default(), [Entrant::new("runner")], 7);
/// let start = world.fighters()[0].position;
/// world.step(&[Controls { forward: 1.0, ..Controls::default() }]);
/// assert_ne!(world.fighters()[0].position, start);
/// ```
#[derive(Clone, Debug)]
pub struct World {
    map: Map,
    fighters: Vec<Fighter>,
    items: Vec<Item>,
    missiles: Vec<Missile>,
    ticks: u64,
    random: Pcg32,
    /// Scratch for [`World::play`].
    chosen: Vec<Controls>,
}

impl World {
    /// Ticks in a second.
    pub const RATE: u32 = 20;
    /// Seconds in a tick.
    pub const TICK: f64 = 1.0 / Self::RATE as f64;

    /// Spawns the entrants, who become [`World::fighters`] in the same order.
    pub fn new(map: Map, entrants: impl IntoIterator<Item = Entrant>, seed: u64) -> Self {
        let items = map.items().iter().map(|&(kind, position)| Item { kind, position, back_in: 0.0 }).collect();
        let random = Pcg32::seed_from_u64(seed);
        let mut world = Self { map, fighters: vec![], items, missiles: vec![], ticks: 0, random, chosen: vec![] };
        for entrant in entrants {
            world.fighters.push(Fighter::spawn(entrant, DVec2::ZERO, 0.0, Tally::default()));
            world.respawn(world.fighters.len() - 1);
        }
        world
    }

    /// What an experiment makes of a match's `seed`: the world's seed, and one for each player in turn.
    pub fn seeds(seed: u64) -> (u64, impl Iterator<Item = u64>) {
        let mut random = Pcg32::seed_from_u64(seed);
        (random.random(), random.random_iter())
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.ticks as f64 / f64::from(Self::RATE)
    }

    /// The level.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Every fighter, living or dead.
    pub fn fighters(&self) -> &[Fighter] {
        &self.fighters
    }

    /// Every item, there or not.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The shots in flight, and those that ended in the last tick.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    /// The world as the fighter `id` finds it.
    pub fn senses(&self, id: usize) -> Senses<'_> {
        Senses { world: self, id }
    }

    /// Whether two fighters can hurt each other.
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let team = |id: usize| self.fighters[id].entrant.team;
        a != b && (team(a).is_none() || team(a) != team(b))
    }

    /// Asks each player for the controls of the fighter at the same index, and advances one tick.
    pub fn play(&mut self, players: &mut [&mut dyn Player]) {
        let mut chosen = std::mem::take(&mut self.chosen);
        chosen.clear();
        chosen.extend((0..self.fighters.len()).zip(players).map(|(id, player)| player.act(&self.senses(id))));
        self.step(&chosen);
        self.chosen = chosen;
    }

    /// Advances one tick, with one set of controls for each fighter. A fighter without any stands still.
    pub fn step(&mut self, controls: &[Controls]) {
        self.missiles.retain(|missile| !missile.spent);
        for id in 0..self.fighters.len() {
            self.fighters[id].events = Events::default();
            if self.fighters[id].is_alive() {
                self.fighters[id].turn_and_arm(controls.get(id).copied().unwrap_or_default());
                self.fire(id);
                self.fighters[id].walk(&self.map);
            }
        }
        self.separate_bodies();
        self.fly_missiles();
        self.hand_out_items();
        self.respawn_the_dead();
        self.ticks += 1;
    }

    /// Starts the fighter `id` afresh at a random spawn, other than the one nearest to somebody else.
    pub fn respawn(&mut self, id: usize) {
        let others = || self.fighters.iter().enumerate().filter(|(other, fighter)| *other != id && fighter.is_alive());
        let room = |spawn: &DVec2| others().map(|(_, other)| other.position.distance(*spawn)).fold(f64::MAX, f64::min);
        let tightest = self.map.spawns().iter().map(room).fold(f64::MAX, f64::min);
        let free = || self.map.spawns().iter().filter(|spawn| room(spawn) > tightest);
        let position = match free().count() {
            0 => self.map.spawns()[self.random.random_range(0..self.map.spawns().len())],
            count => *free().nth(self.random.random_range(0..count)).expect("fewer than were counted"),
        };
        let inwards = self.map.size() / 2.0 - position;
        let fighter = &mut self.fighters[id];
        let yaw = yaw_of(inwards);
        *fighter = Fighter::spawn(fighter.entrant.clone(), position, yaw, fighter.tally);
    }

    fn respawn_the_dead(&mut self) {
        for id in 0..self.fighters.len() {
            count_down(&mut self.fighters[id].respawn_in);
            if !self.fighters[id].is_alive() && self.fighters[id].respawn_in == 0.0 {
                self.respawn(id);
            }
        }
    }

    fn separate_bodies(&mut self) {
        for later in 1..self.fighters.len() {
            let (earlier, [b, ..]) = self.fighters.split_at_mut(later) else { continue };
            for a in earlier {
                let overlap = 2.0 * Fighter::RADIUS - a.position.distance(b.position);
                if overlap > 0.0 && a.is_alive() && b.is_alive() {
                    let push = (a.position - b.position).normalize_or(DVec2::X) * overlap / 2.0;
                    a.slide(&self.map, push);
                    b.slide(&self.map, -push);
                    (a.events.bumped, b.events.bumped) = (true, true);
                }
            }
        }
    }

    fn hand_out_items(&mut self) {
        for item in &mut self.items {
            count_down(&mut item.back_in);
            // A second item waits a tick, since a tick's events have room for one.
            let is_free = |fighter: &Fighter| !fighter.entrant.immortal && fighter.events.picked_up.is_none();
            let mut takers = self.fighters.iter_mut().filter(|fighter| fighter.is_alive() && is_free(fighter));
            if item.is_there()
                && let Some(fighter) = takers.find(|fighter| fighter.position.distance(item.position) <= Item::REACH)
            {
                fighter.take(item.kind);
                item.back_in = item.kind.respawn_time();
            }
        }
    }
}

/// Takes a tick off a timer, which ends at exactly zero whatever the rounding.
fn count_down(seconds: &mut f64) {
    *seconds = if *seconds < 1.5 * World::TICK { 0.0 } else { *seconds - World::TICK };
}
