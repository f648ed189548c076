//! The level, as far as play reveals it: waypoints, the ways between them, and items.

mod items;
mod learn;

use std::ops::Range;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use items::{PASS_SECONDS, Site, nearest_site};
pub(crate) use learn::into_teleporter;

use crate::Label;
use crate::imitate::lookup::Points;
use crate::imitate::scale::{Scale, is_within_bounds};

/// The most waypoints; a larger level gets wider cells.
pub(crate) const MAX_NODES: usize = 1024;
/// Height counts double, so that a waypoint's cell keeps to one floor.
const AXES: Vec3 = Vec3::new(1.0, 1.0, 2.0);

/// How the player got from one waypoint to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    /// On foot, or by jumping.
    Walk,
    /// By falling; they never went back up this way.
    Drop,
    /// Through a teleporter.
    Teleport,
}

/// A way that the player took between two waypoints.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Edge {
    /// The waypoint that it leaves, as an index into [`Map::waypoints`].
    pub from: u16,
    /// The waypoint that it reaches.
    pub to: u16,
    /// How it is crossed.
    pub kind: EdgeKind,
    /// How often the player took it.
    pub crossings: u32,
    /// Where to run to take it: the far waypoint, or into the teleporter.
    pub(crate) target: Vec3,
}

/// A place where the player collects something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What lies there.
    pub kind: Label,
    /// Where it lies.
    pub position: DVec3,
    /// Seconds from being taken to being back.
    pub respawn: f64,
    /// The share of their passes, once it was due back, on which the player got it.
    pub presence: f64,
    /// How often the player took it.
    pub pickups: u32,
}

/// A directed graph of waypoints, and the items among them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Map {
    pub(crate) scale: Scale,
    pub(crate) nodes: Vec<Vec3>,
    /// In order of `from`, then `to`.
    edges: Vec<Edge>,
    pub(crate) sites: Vec<Site>,
    /// The furthest that the player was from their nearest waypoint.
    pub(crate) radius: f32,
    #[serde(skip)]
    lookup: Option<Lookup>,
}

#[derive(Clone, Debug)]
struct Lookup {
    nodes: Points,
    /// Where each waypoint's edges begin, and where the last one's end.
    first_edges: Vec<usize>,
}

impl Map {
    /// Where each waypoint is.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.nodes.iter().map(|&node| self.scale.game_point(node))
    }

    /// Every edge, in order of the waypoint that it leaves.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Every place where the player took something.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Item> {
        self.sites.iter().map(|site| Item {
            kind: site.kind,
            position: self.scale.game_point(site.position),
            respawn: site.respawn.into(),
            presence: site.presence.into(),
            pickups: site.pickups,
        })
    }

    pub(crate) fn nearest(&self, point: Vec3) -> usize {
        self.lookup.as_ref().and_then(|lookup| lookup.nodes.nearest(point)).map_or(0, |node| node.id as usize)
    }

    /// The edges that leave `node`, as indices into [`edges`](Self::edges).
    pub(crate) fn exits(&self, node: usize) -> Range<usize> {
        self.lookup.as_ref().map_or(0..0, |lookup| lookup.first_edges[node]..lookup.first_edges[node + 1])
    }

    pub(crate) fn edge_between(&self, from: usize, to: usize) -> Option<usize> {
        self.exits(from).find(|&edge| usize::from(self.edges[edge].to) == to)
    }

    /// How long `edge` takes at a run.
    pub(crate) fn seconds(&self, edge: &Edge) -> f32 {
        const SHORTEST: f32 = 0.02;
        self.nodes[usize::from(edge.from)].distance(edge.target).max(SHORTEST)
    }

    /// For each waypoint, the edges that reach it.
    pub(crate) fn entrances(&self) -> Vec<Vec<&Edge>> {
        let mut entrances = vec![Vec::new(); self.nodes.len()];
        self.edges.iter().for_each(|edge| entrances[usize::from(edge.to)].push(edge));
        entrances
    }

    /// Checks what was learned or loaded, and builds the tables that are not saved.
    pub(crate) fn prepare(&mut self, labels: usize) -> Result<(), &'static str> {
        let count = self.nodes.len();
        let is_edge = |edge: &Edge| usize::from(edge.from.max(edge.to)) < count && is_within_bounds(edge.target);
        if !(0.0..=f32::MAX).contains(&self.radius) {
            return Err("its radius is out of range");
        } else if !(1..=MAX_NODES).contains(&count) || !self.nodes.iter().all(|&node| is_within_bounds(node)) {
            return Err("its waypoints are out of range");
        } else if !self.edges.iter().all(is_edge) || !self.edges.is_sorted_by(|a, b| (a.from, a.to) < (b.from, b.to)) {
            return Err("its edges do not fit its waypoints");
        } else if self.sites.len() > items::MAX_SITES || !self.sites.iter().all(|site| site.is_valid(count, labels)) {
            return Err("its items are out of range");
        }
        let first_edge = |node| self.edges.partition_point(|edge| usize::from(edge.from) < node);
        let nodes = Points::new(&self.nodes, AXES);
        self.lookup = Some(Lookup { nodes, first_edges: (0..=count).map(first_edge).collect() });
        Ok(())
    }
}
