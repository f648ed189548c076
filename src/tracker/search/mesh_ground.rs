//! A navmesh, in a search's terms.

use glam::Vec3;

use super::Origin;
use super::cells::{Cell, Ground};
use crate::navmesh::{Navmesh, Spot};
use crate::tracker::shared::Shared;

/// What lies behind a closed door is kept, as this many seconds further, in case the door opens.
const DOOR_DELAY: f32 = 4.0;

pub(super) struct MeshGround<'a> {
    pub navmesh: &'a Navmesh,
    /// The search's origin, among the navmesh's points.
    start: Vec3,
    pub pace: f32,
}

impl<'a> MeshGround<'a> {
    pub fn new(shared: &'a Shared, origin: &Origin) -> Option<Self> {
        let (navmesh, start) = shared.terrain(origin.position).navmesh?;
        Some(Self { navmesh, start, pace: origin.pace })
    }

    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.start + offset * self.pace
    }

    /// The ground under `offset`, even from high above, or else beside it.
    pub fn spot_at(&self, offset: Vec3) -> Option<Spot> {
        self.navmesh.locate(self.point(offset), None).or_else(|| self.navmesh.floor_below(self.point(offset)))
    }

    pub fn node_at(&self, offset: Vec3) -> Option<u32> {
        self.spot_at(offset).map(|spot| self.navmesh.patches.at(spot))
    }
}

impl Ground for MeshGround<'_> {
    fn node_count(&self) -> usize {
        self.navmesh.patches.all.len()
    }

    fn cell(&self, node: u32) -> Cell {
        let patch = self.navmesh.patches.all[node as usize];
        let position = (patch.centre - self.start) / self.pace;
        Cell::new(position, patch.area / self.pace / self.pace, Some(patch.polygon), false)
    }

    fn edges(&self, node: u32, mut visit: impl FnMut(u32, f32, bool)) {
        let patches = &self.navmesh.patches;
        let from = patches.all[node as usize];
        for edge in patches.edges(node) {
            let to = patches.all[edge.to as usize];
            let is_door = to.polygon != from.polygon && self.navmesh.is_closed(to.polygon);
            visit(edge.to, from.centre.distance(to.centre) / self.pace + f32::from(is_door) * DOOR_DELAY, edge.is_link);
        }
    }
}
