//! Ways round the obstacles.

use glam::DVec2;
use pathfinding::prelude::{astar, dijkstra_reach};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Map, Square, Tile};

/// Costs are whole world units, as the searches need a total order.
const STRAIGHT: u32 = Map::SQUARE as u32;
const DIAGONAL: u32 = (Map::SQUARE * std::f64::consts::SQRT_2) as u32;
/// How many squares of a route are tried for a short cut.
const LOOK_AHEAD: usize = 8;
/// A route of more squares than this still serves after its goal has moved, by one square for each few more.
const LONG_ROUTE: usize = 40;
const SQUARES_PER_SLACK: usize = 4;

fn steps_from(map: &Map, square: Square) -> SmallVec<[(Square, u32); Square::STEPS.len()]> {
    let is_open = |step| map.tile(square.moved(step)) == Tile::Floor;
    let mut steps = SmallVec::new();
    for (x, y) in Square::STEPS {
        let is_straight = x == 0 || y == 0;
        if is_open((x, y)) && (is_straight || is_open((0, y)) && is_open((x, 0))) {
            steps.push((square.moved((x, y)), if is_straight { STRAIGHT } else { DIAGONAL }));
        }
    }
    steps
}

/// The cost of a walk with nothing in the way.
fn least_cost(from: Square, to: Square) -> u32 {
    let (x, y) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
    x.max(y).saturating_mul(STRAIGHT).saturating_add(x.min(y).saturating_mul(DIAGONAL - STRAIGHT))
}

/// Follows A* routes, cutting the corners that a body fits past.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pathfinder {
    /// The squares still to pass, last first.
    route: Vec<Square>,
}

impl Pathfinder {
    /// The direction in which to walk from `from` to reach `goal`; zero when there, or when there is no way.
    pub fn heading(&mut self, map: &Map, from: DVec2, goal: DVec2) -> DVec2 {
        let goal = map.push_clear(map.onto_floor(goal));
        if map.can_walk(from, goal) {
            return (goal - from).normalize_or_zero();
        }
        let slack = self.route.len().saturating_sub(LONG_ROUTE) / SQUARES_PER_SLACK;
        let is_current =
            self.route.first().is_some_and(|end| least_cost(*end, Square::at(goal)) <= slack as u32 * STRAIGHT);
        let next = is_current.then(|| self.advance(map, from)).flatten().or_else(|| {
            self.plan(map, Square::at(from), Square::at(goal));
            self.advance(map, from).or(self.route.last().copied().map(Square::centre))
        });
        next.map_or(DVec2::ZERO, |next| (next - from).normalize_or_zero())
    }

    /// Drops the squares that can be skipped, and returns the centre of the next.
    fn advance(&mut self, map: &Map, from: DVec2) -> Option<DVec2> {
        let first = self.route.len().saturating_sub(LOOK_AHEAD);
        let next = (first..self.route.len()).find(|&step| map.can_walk(from, self.route[step].centre()))?;
        self.route.truncate(next + 1);
        Some(self.route[next].centre())
    }

    fn plan(&mut self, map: &Map, from: Square, goal: Square) {
        let at_least = |square: &Square| least_cost(*square, goal);
        let found = astar(&from, |square| steps_from(map, *square), at_least, |square| *square == goal);
        self.route = found.map(|(route, _)| route).unwrap_or_default();
        self.route.reverse();
    }
}

/// How far it is to walk from one square to the others. The search goes only as far out as it has been asked.
pub(crate) struct WalkingDistances {
    map: Map,
    start: Square,
    costs: FxHashMap<Square, u32>,
    /// The other squares and their costs, nearest first.
    further: Box<dyn Iterator<Item = (Square, u32)> + Send>,
}

impl WalkingDistances {
    pub fn from(map: &Map, start: DVec2) -> Self {
        let (start, walked) = (Square::at(start), map.clone());
        let reached = dijkstra_reach(&start, move |square| steps_from(&walked, *square));
        let further = Box::new(reached.map(|square| (square.node, square.total_cost)));
        Self { map: map.clone(), start, costs: FxHashMap::default(), further }
    }

    pub fn starts_at(&self, point: DVec2) -> bool {
        self.start == Square::at(point)
    }

    pub fn to(&mut self, point: DVec2) -> Option<f64> {
        let goal = Some(Square::at(point)).filter(|goal| self.map.is_reachable(*goal))?;
        while !self.costs.contains_key(&goal) {
            let (square, cost) = self.further.next()?;
            self.costs.insert(square, cost);
        }
        Some(self.costs[&goal].into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn assert_arrives(map: &Map, mut place: DVec2, goal: impl Fn(u32) -> DVec2, steps: u32) {
        let mut pathfinder = Pathfinder::default();
        for goal in (1..=steps).map(&goal) {
            place += pathfinder.heading(map, place, goal) * Map::BODY_RADIUS.min(place.distance(goal));
            assert_eq!(map.tile_at(place), Tile::Floor);
        }
        assert!(place.distance(goal(steps)) < 1.0, "it ends at {place}");
    }

    proptest! {
        #[test]
        fn any_two_places_are_joined(from: prop::sample::Index, to: prop::sample::Index) {
            let map = Map::built_in("rooms").unwrap();
            let floor: Vec<DVec2> = map.floor_within(DVec2::ZERO, f64::INFINITY).collect();
            assert_arrives(&map, *from.get(&floor), |_| *to.get(&floor), 200);
        }
    }

    #[test]
    fn a_far_goal_that_moves_is_reached() {
        let map: Map = format!("S{0}.\n{1}#.\nS{0}.", ".".repeat(100), "#".repeat(100)).parse().unwrap();
        assert_arrives(&map, map.spawns()[0], |step| map.spawns()[1] + DVec2::X * f64::from(step), 900);
    }

    #[test]
    fn a_goal_in_a_sealed_room_leads_to_the_nearest_open_floor() {
        let map: Map = "S..S#.".parse().unwrap();
        assert_eq!(Pathfinder::default().heading(&map, map.spawns()[0], Square(5, 0).centre()), DVec2::X);
    }
}
