//! Follows the strategy's edges, one at a time.

use glam::Vec3;
use rand_pcg::Pcg32;

use super::body::Body;
use super::planner::Planner;
use crate::imitate::navigation::Navigation;

/// A waypoint is reached within this distance, seen from above; the body may not control its height.
const ARRIVED: f32 = 0.05;
/// Seconds in a cell that is at neither end of the edge, after which the edge is given up.
const ASTRAY_SECONDS: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Follower {
    /// The edge being taken, as a place among the map's.
    pub edge: Option<usize>,
    astray: f32,
}

impl Follower {
    /// The point to run at.
    pub fn target(&mut self, navigation: &Navigation, planner: &Planner, body: &Body, random: &mut Pcg32) -> Vec3 {
        let map = &navigation.map;
        let from = match self.edge.map(|edge| &map.edges()[edge]).filter(|_| !body.jumped) {
            Some(edge) => {
                let is_on_edge = [edge.from, edge.to].map(usize::from).contains(&body.node);
                self.astray = if is_on_edge { 0.0 } else { self.astray + body.elapsed };
                if (edge.target - body.position).truncate().length() < ARRIVED || self.astray > ASTRAY_SECONDS {
                    body.node
                } else {
                    return edge.target;
                }
            }
            None => body.node,
        };
        *self = Self { edge: planner.choose(navigation, from, random), astray: 0.0 };
        // From a dead end, the only known way is back.
        let back =
            || map.edges().iter().find(|edge| usize::from(edge.to) == from).map_or(from, |edge| edge.from.into());
        self.edge.map_or_else(|| map.nodes[back()], |edge| map.edges()[edge].target)
    }
}
