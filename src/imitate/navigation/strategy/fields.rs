//! Thurau's strategy: for each prototype, potential fields that rise along its paths.

use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_all;

use super::paths::ItemPath;
use super::table::PolicyTable;
use crate::imitate::navigation::map::{Edge, Map};
use crate::learn::vectors::dot;

const SWEEPS: usize = 30;

/// Each waypoint's potential under each prototype.
pub(super) fn learn(map: &Map, paths: &[ItemPath], prototypes: usize) -> PolicyTable {
    let entrances = map.entrances();
    let mut fields: Vec<Option<Vec<f32>>> = vec![None; map.nodes.len()];
    let mut table = PolicyTable::zeros(map.nodes.len(), prototypes);
    for prototype in 0..prototypes {
        let desired = desired(paths.iter().filter(|path| usize::from(path.prototype) == prototype));
        for &source in desired.keys() {
            fields[source].get_or_insert_with(|| field(&entrances, source));
        }
        let sources: Vec<&[f32]> = desired.keys().filter_map(|&source| fields[source].as_deref()).collect();
        let mut potentials = vec![0.0; map.nodes.len()];
        for (field, force) in sources.iter().zip(forces(&sources, &desired)) {
            potentials.iter_mut().zip(*field).for_each(|(potential, reach)| *potential += force * reach);
        }
        let highest = potentials.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        potentials.iter_mut().for_each(|potential| *potential /= highest);
        table.set_column(prototype, &potentials);
    }
    table
}

/// Potentials that count up along each path, summed over the paths.
fn desired<'a>(paths: impl Iterator<Item = &'a ItemPath>) -> BTreeMap<usize, f32> {
    let mut sums = BTreeMap::new();
    for path in paths {
        let latest: BTreeMap<u16, usize> = path.nodes.iter().copied().zip(1..).collect();
        latest.into_iter().for_each(|(node, index)| *sums.entry(usize::from(node)).or_default() += index as f32);
    }
    sums
}

/// What a unit force at `source` adds at each waypoint: the inverse square of the edges from there to it, softened.
fn field(entrances: &[Vec<&Edge>], source: usize) -> Vec<f32> {
    let mut field = vec![0.0; entrances.len()];
    field[source] = 1.0;
    let before = |&node: &usize| entrances[node].iter().map(|edge| (usize::from(edge.from), 1_u32));
    for (node, (_, hops)) in dijkstra_all(&source, before) {
        field[node] = 1.0 / (1 + hops * hops) as f32;
    }
    field
}

/// The non-negative forces with the least squared error, by descent on one force at a time.
fn forces(sources: &[&[f32]], desired: &BTreeMap<usize, f32>) -> Vec<f32> {
    let columns: Vec<Vec<f32>> =
        sources.iter().map(|field| desired.keys().map(|&node| field[node]).collect()).collect();
    let norms: Vec<f32> = columns.iter().map(|column| dot(column, column)).collect();
    let mut errors: Vec<f32> = desired.values().copied().collect();
    let mut forces = vec![0.0; sources.len()];
    for _ in 0..SWEEPS {
        for ((force, column), norm) in forces.iter_mut().zip(&columns).zip(&norms) {
            let change = (dot(column, &errors) / norm).max(-*force);
            *force += change;
            errors.iter_mut().zip(column).for_each(|(error, reach)| *error -= change * reach);
        }
    }
    forces
}
