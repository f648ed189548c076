//! The level, as the shapes that the page draws.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use minijinja::{Value, context};

use crate::imitate::{EdgeKind, Navigation, Recording, State};
use crate::learn::stats::quantile;
use crate::report::projection::Projection;

/// The longer side of a plan, and the margin around it, in SVG units.
const SIZE: f64 = 1000.0;
const MARGIN: f64 = 30.0;
/// The side of a heat map's cell, and of the finer cells that mark the ground.
const HEAT_CELL: f64 = 20.0;
const GROUND_CELL: f64 = 8.0;
/// Colours are classes `level-0` and up, of the style sheet.
const LEVELS: f64 = 8.0;

pub(super) struct Plan {
    pub projection: Projection,
    low: DVec2,
    high: DVec2,
    zoom: f64,
}

impl Plan {
    /// A plan that takes in everybody in `recording`.
    pub fn around(recording: &Recording) -> Self {
        let projection = Projection::of(recording.states().map(|state| state.velocity));
        let points = || recording.all_states().map(|state| projection.apply(state.position).truncate());
        let (low, high) = (points().fold(DVec2::MAX, DVec2::min), points().fold(DVec2::MIN, DVec2::max));
        Self { projection, low, high, zoom: SIZE / (high - low).max_element().max(recording.speed()) }
    }

    /// The width and the height.
    pub fn frame(&self) -> [i64; 2] {
        ((self.high - self.low) * self.zoom + 2.0 * MARGIN).to_array().map(|side| side as i64)
    }

    /// North is up, or height in a side view.
    pub fn point(&self, position: DVec3) -> [i64; 2] {
        let position = self.projection.apply(position);
        [position.x - self.low.x, self.high.y - position.y].map(|offset| (MARGIN + offset * self.zoom).round() as i64)
    }

    fn cells<'a>(&self, states: impl Iterator<Item = &'a State>, side: f64) -> BTreeMap<[i64; 2], f64> {
        let mut cells = BTreeMap::new();
        let corner = |state: &State| self.point(state.position).map(|axis| axis - axis.rem_euclid(side as i64));
        states.for_each(|state| *cells.entry(corner(state)).or_default() += 1.0);
        cells
    }

    /// A path with a dot wherever somebody has been.
    pub fn ground(&self, recording: &Recording) -> String {
        let cells = self.cells(recording.all_states(), GROUND_CELL);
        let half = GROUND_CELL as i64 / 2;
        cells.into_keys().map(|[x, y]| format!("M{} {}h0", x + half, y + half)).collect()
    }

    pub fn graph(&self, navigation: &Navigation) -> Value {
        let map = navigation.map();
        let nodes: Vec<[i64; 2]> = map.waypoints().map(|waypoint| self.point(waypoint)).collect();
        let lines = |kind: EdgeKind| -> String {
            let edges = map.edges().iter().filter(|edge| edge.kind == kind);
            let ends = edges.map(|edge| [edge.from, edge.to].map(|node| nodes[usize::from(node)]));
            ends.map(|[[x1, y1], [x2, y2]]| format!("M{x1} {y1}L{x2} {y2}")).collect()
        };
        let items: Vec<Value> = (map.items())
            .map(|item| context! { at => self.point(item.position), name => navigation.names().name(item.kind) })
            .collect();
        context! { walks => lines(EdgeKind::Walk), drops => lines(EdgeKind::Drop), teleports => lines(EdgeKind::Teleport), items, nodes }
    }

    /// Each waypoint and its colour, the best last so that it is drawn on top.
    pub fn utilities(&self, navigation: &Navigation, utilities: Vec<f64>) -> Vec<([i64; 2], u8)> {
        // A few waypoints lead nowhere, and would flatten the rest.
        let [low, high] = [0.1, 1.0].map(|share| quantile(utilities.iter().copied(), share).unwrap_or(0.0));
        let shade = |utility: f64| level((utility - low) / (high - low));
        let waypoints = navigation.map().waypoints().map(|waypoint| self.point(waypoint));
        let mut nodes: Vec<_> = waypoints.zip(utilities.iter().copied().map(shade)).collect();
        nodes.sort_by_key(|&(_, level)| level);
        nodes
    }

    /// One path for each run in the first `seconds` of play.
    pub fn routes(&self, recording: &Recording, seconds: f64) -> Vec<String> {
        const POINTS_A_SECOND: f64 = 10.0;
        let stride = ((1.0 / (POINTS_A_SECOND * recording.tick())) as usize).max(1);
        let path = |states: &[State]| {
            let points = states.iter().step_by(stride).map(|state| self.point(state.position));
            points.map(|[x, y]| format!("{x} {y} ")).collect()
        };
        recording.slice(0..(seconds / recording.tick()) as usize).runs().iter().map(|run| path(&run.states)).collect()
    }

    /// The share of the time spent in one of the busiest cells, which takes the hottest colour.
    pub fn busiest(&self, recording: &Recording) -> f64 {
        let cells = self.cells(recording.states(), HEAT_CELL);
        quantile(cells.into_values(), 0.99).unwrap_or(1.0) / recording.frame_count() as f64
    }

    /// A path of squares for each colour.
    pub fn heat(&self, recording: &Recording, busiest: f64) -> Vec<String> {
        let mut paths = vec![String::new(); LEVELS as usize];
        for ([x, y], frames) in self.cells(recording.states(), HEAT_CELL) {
            let shade = level((frames / recording.frame_count() as f64 / busiest).sqrt());
            paths[usize::from(shade)] += &format!("M{x} {y}h{HEAT_CELL}v{HEAT_CELL}h-{HEAT_CELL}z");
        }
        paths
    }
}

fn level(share: f64) -> u8 {
    (share * LEVELS).min(LEVELS - 1.0) as u8
}
