//! The ground as a graph of small patches, for searches that spread along it.

use glam::Vec3;

use super::quad::Quad;
use super::{Navmesh, Spot};

/// Large quads are cut so that the ground has about this many patches at least, or one for every four quads.
const FEWEST: usize = 600;
/// A quad is cut into at most this many patches along each side.
const MOST_CUTS: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub centre: Vec3,
    /// As seen from above.
    pub area: f32,
    pub polygon: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    from: u32,
    pub to: u32,
    pub is_link: bool,
}

/// Edges take no notice of doors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patches {
    pub all: Vec<Patch>,
    /// Where each quad's patches start, and each patch's edges.
    first_patches: Vec<u32>,
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
}

impl Patches {
    pub(super) fn new(navmesh: &Navmesh, links: &[[Spot; 2]]) -> Self {
        let total: f32 = navmesh.quads.iter().map(|quad| area(std::array::from_fn(|at| quad.corner(at)))).sum();
        let width = (total / FEWEST.max(navmesh.quads.len() / 4) as f32).sqrt();
        let mut patches = Self { first_patches: vec![0], ..Self::default() };
        navmesh.quads.iter().for_each(|quad| patches.cut(quad, width));
        for (index, quad) in (0..).zip(&navmesh.quads) {
            for portal in navmesh.portals_of(quad) {
                let along = |share: f32| quad.corner(portal.edge).lerp(quad.corner(portal.edge + 1), share);
                let (start, end) = (along(portal.start), along(portal.end));
                let count = (2.0 * start.distance(end) / width).ceil().clamp(1.0, 2.0 * MOST_CUTS);
                for point in (0..count as u32).map(|at| start.lerp(end, (at as f32 + 0.5) / count)) {
                    let [from, to] = [index, portal.quad].map(|quad| patches.nearest(quad, point));
                    patches.edges.push(Edge { from, to, is_link: false });
                }
            }
        }
        for link in links {
            let [from, to] = link.map(|end| patches.at(end));
            patches.edges.push(Edge { from, to, is_link: true });
        }
        patches.edges.retain(|edge| edge.from != edge.to);
        patches.edges.sort_unstable();
        patches.edges.dedup_by_key(|edge| (edge.from, edge.to));
        let first_edge = |patch: u32| patches.edges.partition_point(|edge| edge.from < patch) as u32;
        Self { first_edges: (0..=patches.all.len() as u32).map(first_edge).collect(), ..patches }
    }

    /// Adds the patches of `quad` in rows and columns, each joined to the eight round it.
    fn cut(&mut self, quad: &Quad, width: f32) {
        let [a, b, c, d] = std::array::from_fn(|at| quad.corner(at));
        let [columns, rows] = [a.distance(b).max(d.distance(c)), a.distance(d).max(b.distance(c))]
            .map(|length| (length / width + 0.5).floor().clamp(1.0, MOST_CUTS) as u32);
        let point = |column: u32, row: u32| {
            let across = column as f32 / columns as f32;
            a.lerp(b, across).lerp(d.lerp(c, across), row as f32 / rows as f32)
        };
        let first = self.all.len() as u32;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| point(column + right, row + up));
            let centre = quad.nearest(corners.iter().sum::<Vec3>().truncate() * 0.25);
            let from = self.all.len() as u32;
            self.all.push(Patch { centre, area: area(corners), polygon: quad.polygon });
            for near_row in row.saturating_sub(1)..rows.min(row + 2) {
                let near = column.saturating_sub(1)..columns.min(column + 2);
                self.edges.extend(near.map(|at| Edge { from, to: first + near_row * columns + at, is_link: false }));
            }
        }
        self.first_patches.push(self.all.len() as u32);
    }

    fn nearest(&self, quad: u32, point: Vec3) -> u32 {
        let patches = self.first_patches[quad as usize]..self.first_patches[quad as usize + 1];
        let distance = |&patch: &u32| self.all[patch as usize].centre.distance_squared(point);
        patches.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    pub fn at(&self, spot: Spot) -> u32 {
        self.nearest(spot.quad, spot.point)
    }

    pub fn edges(&self, patch: u32) -> &[Edge] {
        &self.edges[self.first_edges[patch as usize] as usize..self.first_edges[patch as usize + 1] as usize]
    }
}

fn area([a, b, c, d]: [Vec3; 4]) -> f32 {
    0.5 * (c - a).cross(d - b).z.abs()
}
