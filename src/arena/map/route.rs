//! Ways round the obstacles.

use glam::DVec2;
use pathfinding::prelude::{astar, dijkstra_reach};
use rustc_hash::FxHashMap;

use super::{Map, Square, Tile};

/// Costs are whole world units, as the searches need a total order.
const STRAIGHT: u32 = Map::SQUARE as u32;
const DIAGONAL: u32 = (Map::SQUARE * std::f64::consts::SQRT_2) as u32;
/// How many squares of a route are tried for a short cut.
const LOOK_AHEAD: usize = 8;

fn steps_from(map: &Map, square: Square) -> impl Iterator<Item = (Square, u32)> {
    let is_open = move |step| map.tile(square.moved(step)) == Tile::Floor;
    Square::STEPS
        .into_iter()
        .filter(move |&(x, y)| is_open((x, y)) && is_open((0, y)) && is_open((x, 0)))
        .map(move |(x, y)| (square.moved((x, y)), if x == 0 || y == 0 { STRAIGHT } else { DIAGONAL }))
}

/// Follows A* routes, cutting the corners that a body fits past.
#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// The squares still to pass, last first.
    route: Vec<Square>,
}

impl Navigator {
    /// The direction in which to walk from `from` to reach `goal`; zero when there, or when there is no way.
    pub fn heading(&mut self, map: &Map, from: DVec2, goal: DVec2) -> DVec2 {
        let goal = map.push_clear(map.onto_floor(goal), crate::arena::Fighter::RADIUS);
        if map.can_walk(from, goal) {
            return (goal - from).normalize_or_zero();
        }
        let is_current = self.route.first() == Some(&Square::at(goal));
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
        let at_least = |square: &Square| {
            let (x, y) = (goal.0.abs_diff(square.0), goal.1.abs_diff(square.1));
            x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
        };
        let found = astar(&from, |square| steps_from(map, *square), at_least, |square| *square == goal);
        self.route = found.map(|(route, _)| route).unwrap_or_default();
        self.route.reverse();
    }
}

/// How far it is to walk from one square to each of the others.
#[derive(Clone, Debug)]
pub(crate) struct WalkingDistances {
    start: Square,
    costs: FxHashMap<Square, u32>,
}

impl WalkingDistances {
    pub fn from(map: &Map, start: DVec2) -> Self {
        let start = Square::at(start);
        let reached = dijkstra_reach(&start, |square| steps_from(map, *square));
        Self { start, costs: reached.map(|square| (square.node, square.total_cost)).collect() }
    }

    pub fn starts_at(&self, point: DVec2) -> bool {
        self.start == Square::at(point)
    }

    pub fn to(&self, point: DVec2) -> Option<f64> {
        self.costs.get(&Square::at(point)).copied().map(f64::from)
    }
}
