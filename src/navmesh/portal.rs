//! Where quads join.

use glam::{Vec2, Vec3};

use super::Navmesh;
use super::quad::Quad;

/// A stretch of a quad's edge that leads into another quad.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub edge: usize,
    /// Where it starts and ends, as shares of the edge.
    pub start: f32,
    pub end: f32,
    pub quad: u32,
    /// How far apart the two edges are.
    distance: f32,
}

impl Portal {
    /// Where the edge `from` and the opposed edge `to` overlap, within `gap` sideways and `step` in height.
    fn between(from: [Vec3; 2], to: [Vec3; 2], gap: f32, step: f32) -> Option<Self> {
        let run = (from[1] - from[0]).truncate();
        let [far, near] = to.map(|corner| (corner - from[0]).truncate().dot(run) / run.length_squared());
        let (start, end) = (near.max(0.0), far.min(1.0));
        // Edges that meet only at a corner overlap a little through rounding.
        if !(near < far && end - start > (gap / run.length()).min(0.5 * (far - near).min(1.0))) {
            return None;
        }
        let apart = |share: f32| to[1].lerp(to[0], (share - near) / (far - near)) - from[0].lerp(from[1], share);
        let [first, last] = [start, end].map(apart);
        let sideways = first.truncate().length().max(last.truncate().length());
        let rise = if first.z * last.z < 0.0 { 0.0 } else { first.z.abs().min(last.z.abs()) };
        let distance = sideways + (first.z + last.z).abs();
        (sideways <= gap && rise <= step).then_some(Self { edge: 0, start, end, quad: 0, distance })
    }

    fn hides(&self, other: &Self) -> bool {
        self.end.min(other.end) - self.start.max(other.start) > 0.5 * (other.end - other.start)
    }
}

impl Navmesh {
    /// Joins the quads whose edges lie within `gap` of each other.
    pub(super) fn join(&mut self, gap: f32) {
        let (mut near, mut found) = (Vec::new(), Vec::new());
        let ends = |quad: &Quad, edge: usize| [quad.corner(edge), quad.corner(edge + 1)];
        for index in 0..self.quads.len() {
            let first = self.portals.len() as u32;
            for edge in 0..4 {
                let from = ends(&self.quads[index], edge);
                let margin = Vec2::splat(gap).extend(self.step);
                let (low, high) = (from[0].min(from[1]) - margin, from[0].max(from[1]) + margin);
                near.clear();
                near.extend(self.grid.cells(low.truncate(), high.truncate()).flat_map(|cell| self.grid.quads(cell)));
                near.retain(|&other: &u32| {
                    let quad = &self.quads[other as usize];
                    other as usize != index && quad.low.cmple(high).all() && quad.high.cmpge(low).all()
                });
                near.sort_unstable();
                near.dedup();
                for &quad in &near {
                    let edges = (0..4).map(|other| ends(&self.quads[quad as usize], other));
                    let portals = edges.filter_map(|to| Portal::between(from, to, gap, self.step));
                    found.extend(portals.map(|portal| Portal { edge, quad, ..portal }));
                }
                // Where floors lie one above another, only the nearest joins.
                found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
                let kept = self.portals.len();
                for portal in found.drain(..) {
                    if !self.portals[kept..].iter().any(|nearer| nearer.hides(&portal)) {
                        self.portals.push(portal);
                    }
                }
                if let [only] = self.portals[kept..]
                    && (1.0 - only.end + only.start) * from[0].distance(from[1]) <= gap
                {
                    self.quads[index].next[edge] = only.quad;
                }
            }
            self.quads[index].portals = first..self.portals.len() as u32;
        }
    }

    #[inline(always)]
    pub(super) fn portals_of(&self, quad: &Quad) -> &[Portal] {
        &self.portals[quad.portals.start as usize..quad.portals.end as usize]
    }
}
