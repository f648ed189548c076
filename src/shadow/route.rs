//! The way to an ordered place: A*, a slice on each frame, over the navmesh or else the ground that people have trodden.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use smallvec::SmallVec;

use crate::stitch::{Database, Mesh};

/// Nodes expanded in one frame, and seconds from one search to the next.
const SLICE: usize = 1024;
const REPLAN_SECONDS: f64 = 0.5;
/// The first nodes of a route that are kept.
const KEPT: usize = 48;
/// The body makes for the last node that is within this many seconds of running, and slows to stop in this many.
const LOOK_AHEAD: f32 = 0.45;
const ARRIVAL: f32 = 0.4;
/// Further than this from all trodden ground, it goes straight.
const OFF_GROUND: f32 = 0.4;

pub(super) struct Graph<'a> {
    pub database: &'a Database,
    pub mesh: Option<Mesh<'a>>,
    pub level: u16,
}

impl Graph<'_> {
    fn node_at(&self, position: Vec3) -> Option<u32> {
        if let Some(mesh) = self.mesh {
            return mesh.locate(position).map(|spot| mesh.navmesh.patches.at(spot));
        }
        let nearest = self.database.ground.nearest(position, self.level, false, self.database.speed());
        nearest.filter(|&(_, distance)| distance < OFF_GROUND).map(|(node, _)| node)
    }

    fn position(&self, node: u32) -> Vec3 {
        match self.mesh {
            Some(mesh) => mesh.position(mesh.navmesh.patches.all[node as usize].centre),
            None => self.database.ground.point(node).map_or(Vec3::ZERO, |point| point.position),
        }
    }

    fn for_each_step(&self, node: u32, visit: impl FnMut(u32)) {
        let (ground, here) = (&self.database.ground, self.position(node));
        match self.mesh.map(|mesh| mesh.navmesh) {
            Some(navmesh) => (navmesh.patches.edges(node).iter().map(|edge| edge.to))
                .filter(|&to| !navmesh.is_closed(navmesh.patches.all[to as usize].polygon))
                .for_each(visit),
            // A point that has made room for another is no longer near.
            None => (ground.point(node).iter().flat_map(|point| point.steps.iter().flatten().copied()))
                .filter(|&to| ground.point(to).is_some_and(|it| it.position.distance(here) < self.database.speed()))
                .for_each(visit),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that reached the node, from which node, and by how long a way.
    search: u32,
    parent: u32,
    length: f32,
}

#[derive(Debug)]
pub(super) struct Route {
    visits: Vec<Visit>,
    /// By the bits of the estimated length, which order as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    search: u32,
    next_search: f64,
    /// The node nearest the goal so far, and its distance; `None` between searches.
    best: Option<(u32, f32)>,
    goal: (Vec3, Option<u32>),
    /// The nearest node is last.
    path: SmallVec<[Vec3; KEPT]>,
}

impl Route {
    pub fn new(nodes: usize) -> Self {
        let (visits, open) = (vec![Visit::default(); nodes], BinaryHeap::with_capacity(nodes));
        Self {
            visits,
            open,
            search: 0,
            next_search: f64::MIN,
            best: None,
            goal: (Vec3::ZERO, None),
            path: SmallVec::new(),
        }
    }

    /// Drops the route, as when the body or the level has changed.
    pub fn clear(&mut self) {
        (self.best, self.next_search) = (None, f64::MIN);
        self.path.clear();
    }

    /// The velocity that takes a body at `position` towards `goal`.
    pub fn course(&mut self, graph: &Graph, time: f64, position: Vec3, goal: Vec3) -> Vec3 {
        let speed = graph.database.speed();
        if self.best.is_none() && time >= self.next_search {
            self.next_search = time + REPLAN_SECONDS;
            self.start(graph, position, goal);
        }
        self.expand(graph);
        let is_clear = |point: Vec3| graph.mesh.is_none_or(|mesh| mesh.is_clear(position, point, speed));
        let is_near = |point: Vec3| point.distance(position) < LOOK_AHEAD * speed;
        // A navmesh shows what can be walked to straight, however far that is.
        let is_next = |&point: &Vec3| (graph.mesh.is_some() || is_near(point)) && is_clear(point);
        let first = self.path.len().saturating_sub(if graph.mesh.is_some() { 8 } else { KEPT });
        if let Some(reached) = self.path[first..].iter().position(is_next) {
            self.path.truncate(first + reached + 1);
        }
        match self.path[..] {
            [_, .., next] if !is_next(&goal) => (next - position).with_z(0.0).normalize_or_zero() * speed,
            _ => ((goal - position).with_z(0.0) / ARRIVAL).clamp_length_max(speed),
        }
    }

    fn start(&mut self, graph: &Graph, position: Vec3, goal: Vec3) {
        let Some(start) = graph.node_at(position) else { return self.path.clear() };
        self.search = self.search.checked_add(1).unwrap_or(1);
        self.visits[start as usize] = Visit { search: self.search, parent: start, length: 0.0 };
        self.open.clear();
        self.open.push(Reverse((0, start)));
        (self.best, self.goal) = (Some((start, f32::INFINITY)), (goal, graph.node_at(goal)));
    }

    fn expand(&mut self, graph: &Graph) {
        let Self { visits, open, search, best: Some(best), goal: (goal, last), .. } = self else { return };
        for _ in 0..SLICE {
            let Some(Reverse((_, node))) = open.pop() else { break };
            let (here, length) = (graph.position(node), visits[node as usize].length);
            if Some(node) == *last {
                *best = (node, 0.0);
                open.clear();
                break;
            } else if here.distance(*goal) < best.1 {
                *best = (node, here.distance(*goal));
            }
            graph.for_each_step(node, |to| {
                let (there, visit) = (graph.position(to), &mut visits[to as usize]);
                let length = length + here.distance(there);
                if (visit.search != *search || length < visit.length) && open.len() < open.capacity() {
                    *visit = Visit { search: *search, parent: node, length };
                    open.push(Reverse(((length + there.distance(*goal)).to_bits(), to)));
                }
            });
        }
        if open.is_empty() {
            let parent = |&node: &u32| Some(visits[node as usize].parent).filter(|&parent| parent != node);
            let nodes = std::iter::successors(Some(best.0), parent).take(visits.len());
            self.path.clear();
            self.path.extend(nodes.clone().skip(nodes.count().saturating_sub(KEPT)).map(|node| graph.position(node)));
            self.best = None;
        }
    }
}

impl Clone for Route {
    // A derived clone would lose the heap's spare capacity, which bounds the search.
    fn clone(&self) -> Self {
        let mut open = BinaryHeap::with_capacity(self.visits.len());
        open.extend(self.open.iter().copied());
        Self { visits: self.visits.clone(), open, path: self.path.clone(), ..*self }
    }
}
