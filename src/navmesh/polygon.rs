//! The level as a graph, for searches that spread along it.

use std::ops::Range;

use glam::Vec3;

use super::Navmesh;
use super::quad::Quad;

/// One of the game's polygons. One without area has no quads, and no neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    pub centre: Vec3,
    /// As seen from above.
    pub area: f32,
    pub is_closed: bool,
    pub(super) quads: Range<usize>,
    pub(super) neighbours: Vec<Neighbour>,
}

/// A way out of a polygon. Two polygons may have several between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub polygon: u32,
    /// The right and left ends of the shared edge, on leaving; or a link's start and end.
    pub portal: [Vec3; 2],
    pub is_link: bool,
    /// The length from centre to centre, through the portal's middle or along the link.
    pub cost: f32,
}

impl Polygon {
    /// Adds the polygon's quads to `quads`. `None` if it is concave by more than `gap`.
    pub(super) fn new(mut corners: Vec<Vec3>, index: u32, gap: f32, quads: &mut Vec<Quad>) -> Option<Self> {
        corners.dedup();
        let (first, count) = (corners[0], corners.len());
        let (mut area, mut moment) = (0.0, Vec3::ZERO);
        for pair in corners.windows(2) {
            let (b, c) = (pair[0] - first, pair[1] - first);
            area += 0.5 * b.cross(c).z;
            moment += (b + c) * (b.cross(c).z / 6.0);
        }
        if area < 0.0 {
            corners[1..].reverse();
        }
        let turns_right = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).z < -gap * a.distance(c).max(a.distance(b));
        for (index, &a) in corners.iter().enumerate() {
            let (b, c) = (corners[(index + 1) % count], corners[(index + 2) % count]);
            if turns_right(a, b, c) || turns_right(first, a, b) {
                return None;
            }
        }
        let start = quads.len();
        quads.extend((1..count - 1).step_by(2).filter_map(|at| {
            Quad::new([first, corners[at], corners[at + 1], corners[(at + 2).min(count - 1)]], index, 1e-3 * gap)
        }));
        let centre = if quads.len() > start && area != 0.0 { first + moment / area } else { first };
        Some(Self { centre, area: area.abs(), is_closed: false, quads: start..quads.len(), neighbours: Vec::new() })
    }
}

impl Navmesh {
    pub(crate) fn polygons(&self) -> &[Polygon] {
        &self.polygons
    }

    /// The ways from `polygon` into open polygons.
    pub(crate) fn neighbours(&self, polygon: u32) -> impl Iterator<Item = &Neighbour> {
        let all = self.polygons[polygon as usize].neighbours.iter();
        all.filter(|neighbour| !self.polygons[neighbour.polygon as usize].is_closed)
    }

    pub(super) fn connect(&mut self, from: u32, to: u32, portal: [Vec3; 2], is_link: bool) {
        if from != to {
            let [out, into] = if is_link { portal } else { [portal[0].midpoint(portal[1]); 2] };
            let [start, end] = [from, to].map(|polygon| self.polygons[polygon as usize].centre);
            let cost = start.distance(out) + out.distance(into) + into.distance(end);
            self.polygons[from as usize].neighbours.push(Neighbour { polygon: to, portal, is_link, cost });
        }
    }
}
