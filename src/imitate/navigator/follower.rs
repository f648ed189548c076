//! Follows the strategy's edges, one at a time.

use glam::Vec3;
use rand_pcg::Pcg32;

use super::body::Body;
use super::planner::Planner;
use crate::imitate::navigation::Navigation;

/// A waypoint is reached within this distance, seen from above; the body may not control its height.
const ARRIVED: f32 = 0.05;
/// Seconds in a cell that is at neither end of the edge, after which the edge is given up.
const OFF_EDGE_SECONDS: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Follower {
    /// The edge being taken, as an index into the map's.
    pub edge: Option<usize>,
    off_edge: f32,
}

impl Follower {
    /// The point to run at.
    pub fn target(&mut self, navigation: &Navigation, planner: &Planner, body: &Body, random: &mut Pcg32) -> Vec3 {
        let map = &navigation.map;
        if let Some(edge) = self.edge.map(|edge| &map.edges()[edge]).filter(|_| !body.jumped) {
            let is_on_edge = [edge.from, edge.to].map(usize::from).contains(&body.node);
            self.off_edge = if is_on_edge { 0.0 } else { self.off_edge + body.elapsed };
            if (edge.target - body.position).truncate().length() >= ARRIVED && self.off_edge <= OFF_EDGE_SECONDS {
                return edge.target;
            }
        }
        let from = body.node;
        *self = Self { edge: planner.choose(navigation, from, random), off_edge: 0.0 };
        // From a dead end, the only known way is back.
        let back =
            || map.edges().iter().find(|edge| usize::from(edge.to) == from).map_or(from, |edge| edge.from.into());
        self.edge.map_or_else(|| map.nodes[back()], |edge| map.edges()[edge].target)
    }
}
