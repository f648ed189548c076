//! Ways round the obstacles.

use glam::{DVec2, IVec2};
use pathfinding::prelude::{astar, dijkstra_reach};
use rustc_hash::FxHashMap;

use super::{Map, Tile, centre_of, square_of};

/// The four sides, then the four corners.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(1, -1),
    IVec2::new(-1, -1),
];
/// Costs are whole world units, as the searches need a total order.
const STRAIGHT: u32 = Map::SQUARE as u32;
const DIAGONAL: u32 = (Map::SQUARE * std::f64::consts::SQRT_2) as u32;
/// How many squares of a route are tried for a short cut.
const LOOK_AHEAD: usize = 8;

fn steps_from(map: &Map, square: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
    let is_open = move |step: IVec2| map.tile(square + step) == Tile::Floor;
    STEPS
        .into_iter()
        .filter(move |step| is_open(*step) && is_open(step.with_x(0)) && is_open(step.with_y(0)))
        .map(move |step| (square + step, if step.x == 0 || step.y == 0 { STRAIGHT } else { DIAGONAL }))
}

/// Follows A* routes, cutting the corners that a body fits past.
#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// The squares still to pass, last first.
    route: Vec<IVec2>,
}

impl Navigator {
    /// The direction in which to walk from `from` to reach `goal`; zero when there, or when there is no way.
    pub fn heading(&mut self, map: &Map, from: DVec2, goal: DVec2) -> DVec2 {
        let goal = map.push_clear(map.onto_floor(goal), crate::arena::Fighter::RADIUS);
        if map.can_walk(from, goal) {
            return (goal - from).normalize_or_zero();
        }
        let is_current = self.route.first() == Some(&square_of(goal));
        let next = is_current.then(|| self.advance(map, from)).flatten().or_else(|| {
            self.plan(map, square_of(from), square_of(goal));
            self.advance(map, from).or(self.route.last().copied().map(centre_of))
        });
        next.map_or(DVec2::ZERO, |next| (next - from).normalize_or_zero())
    }

    /// Drops the squares that can be skipped, and returns the centre of the next.
    fn advance(&mut self, map: &Map, from: DVec2) -> Option<DVec2> {
        let first = self.route.len().saturating_sub(LOOK_AHEAD);
        let next = (first..self.route.len()).find(|&step| map.can_walk(from, centre_of(self.route[step])))?;
        self.route.truncate(next + 1);
        Some(centre_of(self.route[next]))
    }

    fn plan(&mut self, map: &Map, from: IVec2, goal: IVec2) {
        let at_least = |square: &IVec2| {
            let gap = (goal - *square).abs().as_uvec2();
            gap.max_element() * STRAIGHT + gap.min_element() * (DIAGONAL - STRAIGHT)
        };
        let found = astar(&from, |square| steps_from(map, *square), at_least, |square| *square == goal);
        self.route = found.map(|(route, _)| route).unwrap_or_default();
        self.route.reverse();
    }
}

/// How far it is to walk from one square to each of the others.
#[derive(Clone, Debug)]
pub(crate) struct WalkingDistances {
    start: IVec2,
    costs: FxHashMap<IVec2, u32>,
}

impl WalkingDistances {
    pub fn from(map: &Map, start: DVec2) -> Self {
        let start = square_of(start);
        let reached = dijkstra_reach(&start, |square| steps_from(map, *square));
        Self { start, costs: reached.map(|square| (square.node, square.total_cost)).collect() }
    }

    pub fn starts_at(&self, point: DVec2) -> bool {
        self.start == square_of(point)
    }

    pub fn to(&self, point: DVec2) -> Option<f64> {
        self.costs.get(&square_of(point)).copied().map(f64::from)
    }
}
