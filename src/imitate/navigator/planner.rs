//! One agent's running view of a strategy: how good each waypoint looks now.

use rand_pcg::Pcg32;

use super::body::Body;
use super::stock::Stock;
use crate::imitate::State;
use crate::imitate::navigation::{FAINTEST, Inventory, Map, Navigation, Strategy};
use crate::learn::stats::draw;

/// Gorman's online discount: what each entry into a waypoint leaves of its utility, until the inventory changes.
const ONLINE_DISCOUNT: f32 = 0.8;
/// Seconds between pheromone deposits, and between looks at the item timers.
const REVIEW_SECONDS: f64 = 0.25;
/// One deposit, where the highest potential is 1; and the share of the trail that is left at the next.
const DEPOSIT: f32 = 0.1;
const PERSISTENCE: f32 = 0.97;
/// Avoiding the past falls off with the cube of the distance, softened. Beyond one edge, little is left.
const DEPOSIT_NEXT_DOOR: f32 = DEPOSIT / 8.0;
/// Potentials differ by less than logarithms of values do.
const POTENTIAL_GAIN: f32 = 2.0;
/// The most that one item is desired.
const KEENEST: f32 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct Planner {
    inventory: Inventory,
    stock: Stock,
    /// Of each prototype.
    pub memberships: Vec<f32>,
    appetites: Vec<f32>,
    /// Of each column of the strategy's table.
    weights: Vec<f32>,
    /// What the past takes off each waypoint's utility: the online discount, or pheromone.
    trail: Vec<f32>,
    node: Option<usize>,
    next_review: f64,
}

impl Planner {
    pub fn new(navigation: &Navigation) -> Self {
        let Navigation { map, plans, .. } = navigation;
        let stock = Stock::new(map, navigation.seconds());
        let mut planner = Self {
            inventory: Inventory::default(),
            memberships: vec![0.0; plans.prototypes.count()],
            appetites: vec![0.0; stock.kinds()],
            stock,
            weights: vec![0.0; plans.table.width()],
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
        self.stock.respawns = false;
        self
    }

    pub fn observe(&mut self, navigation: &Navigation, body: &Body, state: &State) {
        let Navigation { map, plans, .. } = navigation;
        let before = self.inventory;
        plans.prototypes.slots.update(&mut self.inventory, state);
        self.stock.observe(map, body, state.pickups);
        let is_new_state = state.spawned || !state.pickups.is_empty();
        if is_new_state {
            self.trail.fill(0.0);
        }
        if self.node.replace(body.node) != Some(body.node) && plans.strategy == Strategy::Values {
            self.trail[body.node] -= libm::logf(ONLINE_DISCOUNT);
        }
        let is_review = body.time >= self.next_review;
        if is_review {
            self.next_review = body.time + REVIEW_SECONDS;
            if plans.strategy == Strategy::Fields {
                self.deposit(map, body.node);
            }
        }
        if is_review || before != self.inventory || is_new_state {
            self.weigh(navigation, before != self.inventory);
        }
    }

    fn deposit(&mut self, map: &Map, node: usize) {
        // The floor keeps an old trail from decaying into subnormal numbers, which are slow.
        self.trail.iter_mut().for_each(|pheromone| *pheromone = (*pheromone * PERSISTENCE).max(FAINTEST));
        self.trail[node] += DEPOSIT;
        map.edges()[map.exits(node)].iter().for_each(|edge| self.trail[usize::from(edge.to)] += DEPOSIT_NEXT_DOOR);
    }

    fn weigh(&mut self, Navigation { map, plans, .. }: &Navigation, inventory_changed: bool) {
        if inventory_changed {
            plans.prototypes.memberships(&self.inventory, &mut self.memberships);
        }
        let columns = self.weights.iter_mut();
        match plans.strategy {
            Strategy::Values => {
                self.stock.appetites(&mut self.appetites);
                for (weight, objective) in columns.zip(&plans.objectives) {
                    let site = usize::from(objective.site);
                    let wanted = self.memberships[usize::from(objective.prototype)] * f32::from(objective.paths);
                    let appetite = self.appetites[map.sites[site].kind.index()];
                    *weight = if self.stock.is_there(site) { wanted * appetite } else { 0.0 };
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
    pub fn utility(&self, Navigation { map, plans, .. }: &Navigation, node: usize, edge: Option<usize>) -> f32 {
        let mix = |row| plans.table.mix(row, &self.weights);
        match plans.strategy {
            Strategy::Values => libm::logf(mix(node) + FAINTEST) - self.trail[node],
            Strategy::Fields => POTENTIAL_GAIN * (mix(node) - self.trail[node]),
            Strategy::Bayes => {
                let exits = map.exits(node);
                let even = 1.0 / exits.len().max(2) as f32;
                let chance =
                    edge.map_or(even, |edge| (mix(edge) + FAINTEST) / (exits.map(mix).sum::<f32>() + FAINTEST));
                libm::logf(chance)
            }
        }
    }

    /// How much the strategy wants `site` now: 1 if it is sure to be there and the agent keeps the player's pace.
    ///
    /// Only Gorman's strategy keeps track of items.
    pub fn desire(&self, Navigation { map, plans, .. }: &Navigation, site: usize) -> f32 {
        if plans.strategy != Strategy::Values || !self.stock.is_there(site) {
            return 0.0;
        }
        (map.sites[site].presence * self.appetites[map.sites[site].kind.index()]).min(KEENEST)
    }

    /// What a picture of the strategy shows at `node`: its utility, or how likely the state graph is to pass it.
    pub fn appeal(&self, navigation: &Navigation, node: usize) -> f32 {
        let Navigation { map, plans, .. } = navigation;
        if plans.strategy != Strategy::Bayes {
            return self.utility(navigation, node, None);
        }
        libm::logf(map.exits(node).map(|edge| plans.table.mix(edge, &self.weights)).sum::<f32>() + FAINTEST)
    }

    /// The edge to take from `node`; `None` at a dead end.
    pub fn choose(&self, navigation: &Navigation, node: usize, random: &mut Pcg32) -> Option<usize> {
        let Navigation { map, plans, .. } = navigation;
        let exits = map.exits(node);
        if plans.strategy == Strategy::Bayes {
            return draw(exits.clone().map(|edge| plans.table.mix(edge, &self.weights)), random)
                .map(|place| exits.start + place);
        }
        let scored = exits.map(|edge| (edge, self.utility(navigation, map.edges()[edge].to.into(), None)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(edge, _)| edge)
    }
}
