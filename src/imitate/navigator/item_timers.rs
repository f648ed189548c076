//! What an agent believes about the items: which are there now, and how much it still wants each.

use super::body::Body;
use super::event_rate::EventRate;
use crate::imitate::Pickups;
use crate::imitate::navigation::{Map, nearest_site};

/// Standing this near an item without getting it means that somebody else has.
const AT_ITEM: f32 = 0.06;
/// The most seconds until a missing item is worth another look.
const LOOK_AGAIN: f32 = 10.0;
/// How fast the demand for a kind falls with each one more than the player would have had.
const DEMAND_DECAY: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct ItemTimers {
    /// When each item should be back.
    due: Vec<f64>,
    /// How the pickups of each kind compare with the player's, by label.
    rates: Vec<EventRate>,
    now: f64,
    pub respawns: bool,
}

impl ItemTimers {
    /// The player was recorded for `seconds`.
    pub fn new(map: &Map, seconds: f64) -> Self {
        let mut counts = vec![0.0; map.sites.iter().map(|site| site.kind.index() + 1).max().unwrap_or(0)];
        map.sites.iter().for_each(|site| counts[site.kind.index()] += f64::from(site.pickups));
        let rates = counts.into_iter().map(|count| EventRate::new(count / seconds)).collect();
        Self { due: vec![0.0; map.sites.len()], rates, now: 0.0, respawns: true }
    }

    pub fn observe(&mut self, map: &Map, body: &Body, pickups: Pickups) {
        self.now = body.time;
        for kind in pickups.iter() {
            if let Some(site) = nearest_site(&map.sites, kind, body.position, |site| self.is_there(site)) {
                self.take(map, site);
            }
        }
        for (site, due) in map.sites.iter().zip(&mut self.due) {
            if self.respawns
                && usize::from(site.node) == body.node
                && *due <= body.time
                && site.position.distance(body.position) < AT_ITEM
            {
                *due = body.time + f64::from(site.respawn.min(LOOK_AGAIN));
            }
        }
    }

    fn take(&mut self, map: &Map, site: usize) {
        let wait = if self.respawns { map.sites[site].respawn.into() } else { f64::INFINITY };
        self.due[site] = self.now + wait;
        self.rates[map.sites[site].kind.index()].count(self.now);
    }

    pub fn is_there(&self, site: usize) -> bool {
        self.due[site] <= self.now
    }

    /// For each kind, 1 while the agent collects it as often as the player did; more when behind, less when ahead.
    pub fn demands(&self, out: &mut [f32]) {
        for (demand, rate) in out.iter_mut().zip(&self.rates) {
            *demand = if self.respawns { libm::expf(-DEMAND_DECAY * rate.surplus(self.now)) } else { 1.0 };
        }
    }

    pub fn kinds(&self) -> usize {
        self.rates.len()
    }
}
