//! One agent's running view of a strategy: how good each waypoint looks now.

use rand_pcg::Pcg32;

use super::body::Body;
use super::item_timers::ItemTimers;
use crate::imitate::State;
use crate::imitate::navigation::{Inventory, MIN_VALUE, Map, Navigation, Strategy};
use crate::learn::stats::draw;

/// Gorman's online discount: what each entry into a waypoint leaves of its utility, until the inventory changes.
const ONLINE_DISCOUNT: f32 = 0.8;
/// Seconds between pheromone deposits, and between looks at the item timers.
const REVIEW_SECONDS: f64 = 0.25;
/// One deposit, where the highest potential is 1; and the share of the trail that is left at the next.
const DEPOSIT: f32 = 0.1;
const PERSISTENCE: f32 = 0.97;
/// Avoiding the past falls off with the cube of the distance, softened. Beyond one edge, little is left.
const NEIGHBOUR_DEPOSIT: f32 = DEPOSIT / 8.0;
/// Potentials differ by less than logarithms of values do.
const POTENTIAL_GAIN: f32 = 2.0;
/// The highest value of one item.
const MAX_ITEM_VALUE: f32 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct Planner {
    inventory: Inventory,
    timers: ItemTimers,
    /// Of each prototype.
    pub memberships: Vec<f32>,
    demands: Vec<f32>,
    /// Of each column of the strategy's table.
    weights: Vec<f32>,
    /// What the past takes off each waypoint's utility: the online discount, or pheromone.
    trail: Vec<f32>,
    node: Option<usize>,
    next_review: f64,
}

impl Planner {
    pub fn new(navigation: &Navigation) -> Self {
        let Navigation { map, policy, .. } = navigation;
        let timers = ItemTimers::new(map, navigation.seconds());
        let mut planner = Self {
            inventory: Inventory::default(),
            memberships: vec![0.0; policy.prototypes.count()],
            demands: vec![0.0; timers.kinds()],
            timers,
            weights: vec![0.0; policy.table.width()],
            trail: vec![0.0; map.nodes.len()],
            node: None,
            next_review: 0.0,
        };
        planner.weigh(navigation, true);
        planner
    }

    /// For a world in which nothing that is taken comes back.
    #[cfg(test)]
    pub fn without_respawns(mut self) -> Self {
        self.timers.respawns = false;
        self
    }

    pub fn observe(&mut self, navigation: &Navigation, body: &Body, state: &State) {
        let Navigation { map, policy, .. } = navigation;
        let before = self.inventory;
        policy.prototypes.layout.update(&mut self.inventory, state);
        self.timers.observe(map, body, state.pickups);
        let is_new_state = state.spawned || !state.pickups.is_empty();
        if is_new_state {
            self.trail.fill(0.0);
        }
        if self.node.replace(body.node) != Some(body.node) && policy.strategy == Strategy::Values {
            self.trail[body.node] -= libm::logf(ONLINE_DISCOUNT);
        }
        let is_review = body.time >= self.next_review;
        if is_review {
            self.next_review = body.time + REVIEW_SECONDS;
            if policy.strategy == Strategy::Fields {
                self.deposit(map, body.node);
            }
        }
        if is_review || before != self.inventory || is_new_state {
            self.weigh(navigation, before != self.inventory);
        }
    }

    fn deposit(&mut self, map: &Map, node: usize) {
        // The floor keeps an old trail from decaying into subnormal numbers, which are slow.
        self.trail.iter_mut().for_each(|pheromone| *pheromone = (*pheromone * PERSISTENCE).max(MIN_VALUE));
        self.trail[node] += DEPOSIT;
        map.edges()[map.exits(node)].iter().for_each(|edge| self.trail[usize::from(edge.to)] += NEIGHBOUR_DEPOSIT);
    }

    fn weigh(&mut self, Navigation { map, policy, .. }: &Navigation, inventory_changed: bool) {
        if inventory_changed {
            policy.prototypes.memberships(&self.inventory, &mut self.memberships);
        }
        let columns = self.weights.iter_mut();
        match policy.strategy {
            Strategy::Values => {
                self.timers.demands(&mut self.demands);
                for (weight, objective) in columns.zip(&policy.objectives) {
                    let site = usize::from(objective.site);
                    let wanted = self.memberships[usize::from(objective.prototype)] * f32::from(objective.paths);
                    let demand = self.demands[map.sites[site].kind.index()];
                    *weight = if self.timers.is_there(site) { wanted * demand } else { 0.0 };
                }
            }
            Strategy::Fields => {
                let nearest = self.memberships.iter().copied().fold(0.0, f32::max);
                columns.zip(&self.memberships).for_each(|(weight, &it)| *weight = f32::from(it == nearest));
            }
            // Squared, since a state graph should follow the nearest prototype that has been here.
            Strategy::Bayes => columns.zip(&self.memberships).for_each(|(weight, it)| *weight = it * it),
        }
    }

    /// How good it is to be at `node`, about to take `edge`. A difference of 1 is a strong preference.
    pub fn utility(&self, Navigation { map, policy, .. }: &Navigation, node: usize, edge: Option<usize>) -> f32 {
        let mix = |row| policy.table.mix(row, &self.weights);
        match policy.strategy {
            Strategy::Values => libm::logf(mix(node) + MIN_VALUE) - self.trail[node],
            Strategy::Fields => POTENTIAL_GAIN * (mix(node) - self.trail[node]),
            Strategy::Bayes => {
                let exits = map.exits(node);
                let even = 1.0 / exits.len().max(2) as f32;
                let chance =
                    edge.map_or(even, |edge| (mix(edge) + MIN_VALUE) / (exits.map(mix).sum::<f32>() + MIN_VALUE));
                libm::logf(chance)
            }
        }
    }

    /// How much the strategy wants `site` now: 1 if it is sure to be there and the agent collects at the player's rate.
    ///
    /// Only Gorman's strategy keeps track of items.
    pub fn item_value(&self, Navigation { map, policy, .. }: &Navigation, site: usize) -> f32 {
        if policy.strategy != Strategy::Values || !self.timers.is_there(site) {
            return 0.0;
        }
        (map.sites[site].presence * self.demands[map.sites[site].kind.index()]).min(MAX_ITEM_VALUE)
    }

    /// What a picture of the strategy shows at `node`: its utility, or how likely the state graph is to pass it.
    pub fn displayed_utility(&self, navigation: &Navigation, node: usize) -> f32 {
        let Navigation { map, policy, .. } = navigation;
        if policy.strategy != Strategy::Bayes {
            return self.utility(navigation, node, None);
        }
        libm::logf(map.exits(node).map(|edge| policy.table.mix(edge, &self.weights)).sum::<f32>() + MIN_VALUE)
    }

    /// The edge to take from `node`; `None` at a dead end.
    pub fn choose(&self, navigation: &Navigation, node: usize, random: &mut Pcg32) -> Option<usize> {
        let Navigation { map, policy, .. } = navigation;
        let exits = map.exits(node);
        if policy.strategy == Strategy::Bayes {
            return draw(exits.clone().map(|edge| policy.table.mix(edge, &self.weights)), random)
                .map(|index| exits.start + index);
        }
        let scored = exits.map(|edge| (edge, self.utility(navigation, map.edges()[edge].to.into(), None)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(edge, _)| edge)
    }
}
