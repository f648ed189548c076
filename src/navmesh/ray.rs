//! Walking in a straight line along the navmesh.

use glam::{Vec2, Vec4Swizzles};

use super::quad::NO_QUAD;
use super::{Navmesh, Spot};

/// A ray stops after crossing this many quads.
const MOST_CROSSINGS: usize = 1024;
/// A ray starts this share of the way to its quad's middle, so that one along a wall stays inside it.
const INSET: f32 = 1e-3;

/// Where a ray stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// As seen from above. It equals the limit if nothing was in the way.
    pub distance: f32,
    pub end: Spot,
    /// Whether a closed polygon stopped it.
    pub is_at_door: bool,
}

impl Navmesh {
    /// Walks from `from` along the unit `direction`, up to an edge, a closed polygon or `limit`. It takes no links.
    #[inline]
    pub(crate) fn ray(&self, from: Spot, direction: Vec2, limit: f32) -> Ray {
        let (mut index, mut distance, mut is_at_door) = (from.quad, 0.0, false);
        let mut quad = &self.quads[index as usize];
        let start = from.point.truncate() + (quad.middle() - from.point.truncate()) * INSET;
        for _ in 0..MOST_CROSSINGS {
            let (x, y) = (quad.x - start.x, quad.y - start.y);
            let (left, ahead) = (y * direction.x - x * direction.y, x * direction.x + y * direction.y);
            // The ray leaves by the edge that runs from its right to its left.
            let is_left = left.cmpgt(glam::Vec4::ZERO).bitmask();
            let exits = !is_left & (is_left >> 1 | is_left << 3) & 0b1111;
            if exits == 0 {
                break;
            }
            let edge = exits.trailing_zeros() as usize % 4;
            let shares = left / (left - left.yzwx());
            distance = (ahead + (ahead.yzwx() - ahead) * shares).to_array()[edge];
            if distance >= limit {
                break;
            }
            let mut next = quad.next[edge];
            if next == NO_QUAD {
                let share = shares.to_array()[edge];
                let mut portals = self.portals_of(quad).iter();
                let portal =
                    portals.find(|portal| (portal.edge == edge) & (portal.start <= share) & (share <= portal.end));
                next = portal.map_or(NO_QUAD, |portal| portal.quad);
            }
            match self.quads.get(next as usize) {
                Some(entered) if !entered.is_closed => (index, quad) = (next, entered),
                entered => {
                    is_at_door = entered.is_some();
                    break;
                }
            }
        }
        let distance = distance.min(limit).max(0.0);
        let end = start + direction * distance;
        Ray {
            distance,
            end: Spot { point: end.extend(quad.height(end)), polygon: quad.polygon, quad: index },
            is_at_door,
        }
    }
}
