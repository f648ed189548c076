//! How guards choose where to look.

use glam::DVec2;

use super::occupancy::Occupancy;
use super::{SIGHT, SPEED, Walker};
use crate::arena::Map;
use crate::{Search, Sighting, Tracker};

/// A guard chooses among this many places of this radius, by their chance over the seconds to walk there plus that many.
const CHOICES: usize = 8;
const RADIUS: f64 = 0.75 * SIGHT;
const PATIENCE: f64 = 1.0;
const VALID: &str = "the arena's positions, times and up axis are valid";

/// What guards go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hunter {
    /// They go to where the player was last seen, and wait.
    LastKnown,
    /// Isla's occupancy map: a belief that spreads evenly over the floor, and is cleared where they look.
    Occupancy,
    /// A [`Search`], with the map's navmesh.
    Search,
}

/// What the guards know between them.
pub(super) struct Knowledge<'a> {
    hunter: Hunter,
    map: &'a Map,
    last_seen: DVec2,
    occupancy: Occupancy,
    tracker: Tracker,
    search: Search,
}

impl<'a> Knowledge<'a> {
    pub fn new(hunter: Hunter, map: &'a Map) -> Self {
        let mut tracker = Tracker::default();
        tracker.set_navmesh(Some(map.navmesh())).expect(VALID);
        Self { hunter, map, last_seen: DVec2::ZERO, occupancy: Occupancy::new(map), tracker, search: Search::default() }
    }

    pub fn see(&mut self, (time, position): (f64, DVec2), has_spawned: bool) {
        self.last_seen = position;
        if self.hunter == Hunter::Search {
            let events = if has_spawned { "spawn" } else { "" };
            self.tracker.observe(Sighting { events, ..Sighting::new(time, 1, position) }).expect(VALID);
        }
    }

    pub fn lose(&mut self, guards: &mut [Walker]) {
        match self.hunter {
            Hunter::LastKnown => {}
            Hunter::Occupancy => self.occupancy.start(self.last_seen),
            Hunter::Search => self.tracker.start_search(&mut self.search, 1).expect(VALID),
        }
        guards.iter_mut().for_each(|guard| guard.goal = self.last_seen);
    }

    /// Takes in what the guards see, and gives each a different place: once a second, or when they have seen their last.
    pub fn direct(&mut self, time: f64, guards: &mut [Walker]) {
        let is_seen = |point: DVec2| guards.iter().any(|guard| guard.sees(self.map, point));
        let is_due = time.fract() < crate::arena::World::TICK || guards.iter().any(|guard| is_seen(guard.goal));
        let count = if is_due { CHOICES } else { 0 };
        let mut places = match self.hunter {
            Hunter::LastKnown => return,
            Hunter::Occupancy => {
                self.occupancy.step(is_seen);
                self.occupancy.places(count, RADIUS)
            }
            Hunter::Search => {
                let seen = self.search.cells().enumerate().filter(|(_, cell)| is_seen(cell.position.truncate()));
                for cell in seen.map(|(index, _)| index).collect::<Vec<_>>() {
                    self.search.mark_empty(cell).expect(VALID);
                }
                self.tracker.step_search(&mut self.search, time, &[]).expect(VALID);
                let places = self.search.places(count, RADIUS).expect(VALID).iter();
                places.map(|place| (place.position.truncate(), place.chance)).collect()
            }
        };
        for guard in guards {
            let worth = |&(place, chance): &(DVec2, f64)| chance / (PATIENCE + place.distance(guard.position) / SPEED);
            if let Some(best) = (0..places.len()).max_by(|&a, &b| worth(&places[a]).total_cmp(&worth(&places[b]))) {
                guard.goal = places.swap_remove(best).0;
            }
        }
    }
}
