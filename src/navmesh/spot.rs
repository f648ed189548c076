//! Finding where on the navmesh a point is.

use glam::{Vec2, Vec3};

use super::Navmesh;
use super::grid::Cell;

/// How far [`Navmesh::locate`] looks, in median edges.
const LOCATE_REACH: f32 = 4.0;
/// What height counts for beside distance along the ground. Players jump above their floor, but are never under it.
const ABOVE_WEIGHT: f32 = 0.5;
const BELOW_WEIGHT: f32 = 2.0;

/// A point on an open polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    /// Its z is the floor's height.
    pub point: Vec3,
    pub polygon: u32,
    pub(super) quad: u32,
}

impl Navmesh {
    /// The spot under `point`, or else the nearest within a few polygons' lengths.
    ///
    /// `hint` is the last answer for the same player. It only saves time, and may be stale or from another navmesh.
    #[inline]
    pub(crate) fn locate(&self, point: Vec3, hint: Option<Spot>) -> Option<Spot> {
        let hinted = hint.and_then(|hint| self.spot_in(hint.quad, point.truncate()));
        hinted.filter(|spot| self.stands_on(point, spot)).or_else(|| self.search(point, LOCATE_REACH * self.scale))
    }

    /// The nearest spot, however far. The work grows with the distance, up to one look at each cell of the grid.
    pub(crate) fn nearest(&self, point: Vec3) -> Option<Spot> {
        self.search(point, f32::MAX)
    }

    /// The highest spot straight under `point`, or up to a step above it.
    pub(crate) fn floor_below(&self, point: Vec3) -> Option<Spot> {
        let under = self.spots_at(point.truncate()).filter(|spot| spot.point.z <= point.z + self.step);
        under.max_by(|a, b| a.point.z.total_cmp(&b.point.z))
    }

    #[inline(always)]
    fn spot_in(&self, index: u32, point: Vec2) -> Option<Spot> {
        let quad = self.quads.get(index as usize).filter(|quad| quad.contains(point) && !quad.is_closed)?;
        Some(Spot { point: point.extend(quad.height(point)), polygon: quad.polygon, quad: index })
    }

    #[inline(always)]
    fn spots_at(&self, point: Vec2) -> impl Iterator<Item = Spot> {
        self.grid.quads(self.grid.cell(point)).iter().filter_map(move |&quad| self.spot_in(quad, point))
    }

    /// Whether `point` is so near the floor that no other need be tried.
    #[inline(always)]
    fn stands_on(&self, point: Vec3, spot: &Spot) -> bool {
        (point.z - spot.point.z).abs() <= self.clearances[spot.quad as usize]
    }

    /// For each quad, a height within which no floor above or under it can be nearer.
    pub(super) fn find_clearances(&self) -> Vec<f32> {
        let clearance = |(index, quad): (u32, &super::Quad)| {
            let near = self.grid.cells(quad.low.truncate(), quad.high.truncate()).flat_map(|at| self.grid.quads(at));
            let others = near.filter(|&&other| other != index).map(|&other| &self.quads[other as usize]);
            let stacked = others.filter(|other| {
                other.low.truncate().cmplt(quad.high.truncate()).all()
                    && other.high.truncate().cmpgt(quad.low.truncate()).all()
            });
            let gaps = stacked.map(|other| (other.low.z - quad.high.z).max(quad.low.z - other.high.z));
            let share = ABOVE_WEIGHT / (ABOVE_WEIGHT + BELOW_WEIGHT);
            gaps.filter(|&gap| gap > 0.0).fold(self.step, |least, gap| least.min(share * gap))
        };
        (0..).zip(&self.quads).map(clearance).collect()
    }

    fn search(&self, point: Vec3, reach: f32) -> Option<Spot> {
        if !point.is_finite() {
            return None;
        }
        let flat = point.truncate();
        let cost = |offset: Vec3| {
            let height = (offset.z * ABOVE_WEIGHT).max(-offset.z * BELOW_WEIGHT);
            offset.truncate().length_squared() + height * height
        };
        let (mut best, mut least) = (None, reach * reach);
        for spot in self.spots_at(flat) {
            if self.stands_on(point, &spot) {
                return Some(spot);
            } else if cost(point - spot.point) < least {
                (best, least) = (Some(spot), cost(point - spot.point));
            }
        }
        // The box starts as one cell, and widens until nothing outside it can be nearer.
        let (mut radius, mut done) = (0.0, None);
        loop {
            let (low, high) = (self.grid.cell(flat - radius), self.grid.cell(flat + radius));
            for cell in self.grid.cells(flat - radius, flat + radius) {
                if done.is_some_and(|[low, high]: [Cell; 2]| {
                    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&cell[axis]))
                }) {
                    continue;
                }
                for &index in self.grid.quads(cell) {
                    let quad = &self.quads[index as usize];
                    if cost(point - point.max(quad.low).min(quad.high)) < least && !quad.is_closed {
                        let on = quad.nearest(flat);
                        if cost(point - on) < least {
                            (best, least) =
                                (Some(Spot { point: on, polygon: quad.polygon, quad: index }), cost(point - on));
                        }
                    }
                }
            }
            if radius >= least.sqrt() || self.grid.is_whole(low, high) {
                return best;
            }
            (radius, done) = ((2.0 * radius + self.grid.width()).min(least.sqrt()), Some([low, high]));
        }
    }
}
