//! Places the waypoints, and joins those that the player moved between.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{AXES, Edge, EdgeKind, MAX_NODES, Map, Site, items};
use crate::imitate::lookup::Points;
use crate::imitate::navigation::config::{NavigationConfig, Placement};
use crate::imitate::scale::{Scale, cell};
use crate::imitate::{ImitateError, Recording, RunEnd};
use crate::learn::cluster::{k_means, neural_gas};

/// One position is clustered from each cube of this side, so that standing still draws no waypoints.
const THINNING: f32 = 0.06;
const MAX_POINTS: usize = 16 * MAX_NODES;
/// Items closer together than this share a waypoint.
const SAME_ANCHOR: f32 = 0.05;
/// A one-way edge that falls this far, and steeply, is a drop.
const DROP_HEIGHT: f32 = 0.15;
const DROP_SLOPE: f32 = 0.6;
/// The least that a step into a teleporter goes beyond the last recorded position.
const TELEPORTER_DEPTH: f32 = 0.05;

impl Map {
    /// The map, and the waypoint of each of the recording's states.
    pub(crate) fn learn(recording: &Recording, config: &NavigationConfig) -> Result<(Self, Vec<u16>), ImitateError> {
        let scale = Scale::of(recording);
        let points: Vec<Vec3> = recording.states().map(|state| scale.point(state.position)).collect();
        let mut sites = items::learn(recording, &scale);
        let centres = waypoints(&points, &sites, config)?;
        // An anchor may be nobody's nearest centre, and would be a waypoint with no edge.
        let used: BTreeSet<u16> = assign(&centres, points.iter().copied()).into_iter().collect();
        let nodes: Vec<Vec3> = used.into_iter().map(|centre| centres[usize::from(centre)]).collect();
        let route = assign(&nodes, points.iter().copied());
        let site_nodes = assign(&nodes, sites.iter().map(|site| site.position));
        sites.iter_mut().zip(site_nodes).for_each(|(site, node)| site.node = node);

        let strayed = points.iter().zip(&route).map(|(point, &node)| point.distance(nodes[usize::from(node)]));
        let radius = strayed.fold(0.0, f32::max);
        let edges = connect(recording, &points, &route, &nodes, config.two_way);
        let mut map = Self { scale, nodes, edges, sites, radius, lookup: None };
        map.prepare(recording.names().len())
            .map_err(|reason| ImitateError::OutOfRange { entity: recording.entity().into(), reason })?;
        Ok((map, route))
    }
}

/// The step that carries on into a teleporter, after `last_step` reached the last position before it.
pub(crate) fn into_teleporter(last_step: Vec3) -> Vec3 {
    last_step.normalize_or_zero() * last_step.length().max(TELEPORTER_DEPTH)
}

fn waypoints(points: &[Vec3], sites: &[Site], config: &NavigationConfig) -> Result<Vec<Vec3>, ImitateError> {
    let occupied: BTreeSet<_> = points.iter().map(|&point| cell(point, config.spacing as f32)).collect();
    let count = occupied.len().min(MAX_NODES);
    let thinned: BTreeMap<_, _> = points.iter().map(|&point| (cell(point, THINNING), point * AXES)).collect();
    let sample = thinned.values().step_by(thinned.len().div_ceil(MAX_POINTS));
    let rows: Vec<f32> = sample.flat_map(Vec3::to_array).collect();
    let clusters = match config.placement {
        Placement::NeuralGas => neural_gas(&rows, 3, count, config.seed)?,
        Placement::KMeans => {
            let mut anchors: Vec<Vec3> = Vec::new();
            for site in sites {
                if anchors.iter().all(|anchor| anchor.distance(site.position) > SAME_ANCHOR) {
                    anchors.push(site.position);
                }
            }
            let count = (count + anchors.len() / 2).min(MAX_NODES);
            let anchors: Vec<f32> = anchors.iter().flat_map(|&anchor| (anchor * AXES).to_array()).collect();
            k_means(&rows, 3, count, &anchors, config.seed)?
        }
    };
    Ok(clusters.centres().map(|centre| Vec3::from_slice(centre) / AXES).collect())
}

/// The nearest of `nodes`, which is not empty, to each point.
fn assign(nodes: &[Vec3], points: impl Iterator<Item = Vec3>) -> Vec<u16> {
    let nodes = Points::new(nodes, AXES);
    points.map(|point| nodes.nearest(point).map_or(0, |node| node.id as u16)).collect()
}

fn connect(recording: &Recording, points: &[Vec3], route: &[u16], nodes: &[Vec3], two_way: bool) -> Vec<Edge> {
    let mut edges: BTreeMap<(u16, u16), Edge> = BTreeMap::new();
    let mut cross = |from: u16, to: u16, kind, target| {
        if from != to {
            edges.entry((from, to)).or_insert(Edge { from, to, kind, crossings: 0, target }).crossings += 1;
        }
    };
    let mut first = 0;
    for run in recording.runs() {
        let last = first + run.states.len() - 1;
        for pair in route[first..=last].windows(2) {
            cross(pair[0], pair[1], EdgeKind::Walk, nodes[usize::from(pair[1])]);
        }
        if let (RunEnd::Teleport, Some(&exit)) = (run.end, route.get(last + 1)) {
            let last_step = points[last] - points[last.saturating_sub(1).max(first)];
            cross(route[last], exit, EdgeKind::Teleport, points[last] + into_teleporter(last_step));
        }
        first = last + 1;
    }
    let is_one_way = |edge: &&Edge| !edges.contains_key(&(edge.to, edge.from));
    let one_way: Vec<Edge> = edges.values().filter(is_one_way).copied().collect();
    for edge @ Edge { from, to, .. } in one_way {
        let start = nodes[usize::from(from)];
        let fall = start.z - edge.target.z;
        if two_way {
            edges.insert((to, from), Edge { from: to, to: from, crossings: 0, target: start, ..edge });
        } else if edge.kind == EdgeKind::Walk && fall > DROP_HEIGHT.max(DROP_SLOPE * start.distance(edge.target)) {
            edges.insert((from, to), Edge { kind: EdgeKind::Drop, ..edge });
        }
    }
    edges.into_values().collect()
}
