//! Gorman's strategy: rising rewards along observed paths, spread by value iteration.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::paths::ItemPath;
use super::table::PolicyTable;
use crate::imitate::navigation::map::{Edge, Map};

/// The most objectives; the rarest are dropped.
pub(super) const MAX_OBJECTIVES: usize = 512;
/// Seconds of running over which a value falls by a factor of e.
const DISCOUNT_SECONDS: f32 = 3.0;
/// The same for rewards, back along a path. They fall more slowly, so the player's way beats a shortcut.
const REWARD_SECONDS: f32 = 8.0;
/// Values stop spreading here, well before they underflow.
pub(crate) const MIN_VALUE: f32 = 1e-25;

/// An item that the player went for from one inventory prototype.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Objective {
    pub prototype: u8,
    pub site: u16,
    /// How many paths did so.
    pub paths: u16,
}

/// The objectives, and each waypoint's value under each.
pub(super) fn learn(map: &Map, paths: &[ItemPath]) -> (Vec<Objective>, PolicyTable) {
    let mut groups: BTreeMap<(u8, usize), Vec<&ItemPath>> = BTreeMap::new();
    paths.iter().for_each(|path| groups.entry((path.prototype, path.site)).or_default().push(path));
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, paths)| std::cmp::Reverse(paths.len()));
    groups.truncate(MAX_OBJECTIVES);

    let discounted = |edge: &Edge| (usize::from(edge.from), libm::expf(-map.seconds(edge) / DISCOUNT_SECONDS));
    let entrances: Vec<Vec<_>> =
        map.entrances().into_iter().map(|edges| edges.into_iter().map(discounted).collect()).collect();
    let mut table = PolicyTable::zeros(map.nodes.len(), groups.len());
    for (column, ((_, site), paths)) in groups.iter().enumerate() {
        let mut values = vec![0.0; map.nodes.len()];
        iterate(&entrances, &mut values, [(usize::from(map.sites[*site].node), 1.0)]);
        let rewards: Vec<_> = paths.iter().flat_map(|path| rewards(map, path, &values)).collect();
        iterate(&entrances, &mut values, rewards);
        table.set_column(column, &values);
    }
    let objective = |((prototype, site), paths): ((u8, usize), Vec<_>)| Objective {
        prototype,
        site: site as u16,
        paths: paths.len().min(u16::MAX.into()) as u16,
    };
    (groups.into_iter().map(objective).collect(), table)
}

/// Rewards that rise to the value at the path's end. Where it loops, the later and higher one counts.
fn rewards(map: &Map, path: &ItemPath, values: &[f32]) -> Vec<(usize, f32)> {
    let mut rewards: Vec<(usize, f32)> = Vec::new();
    for node in path.nodes.iter().rev().map(|&node| usize::from(node)) {
        let reward = rewards.last().map_or(values[node], |&(next, reward)| {
            let seconds = map.edge_between(node, next).map_or(f32::INFINITY, |edge| map.seconds(&map.edges()[edge]));
            reward * libm::expf(-seconds / REWARD_SECONDS)
        });
        let later = rewards.iter().find(|&&(seen, _)| seen == node);
        rewards.push((node, later.map_or(reward, |&(_, later)| later)));
    }
    rewards
}

/// Value iteration: a waypoint is worth its reward, or its best successor's discounted value if that is more.
///
/// Only the predecessors of a waypoint that changed are looked at again.
fn iterate(entrances: &[Vec<(usize, f32)>], values: &mut [f32], rewards: impl IntoIterator<Item = (usize, f32)>) {
    let mut offers: VecDeque<(usize, f32)> = rewards.into_iter().collect();
    while let Some((node, value)) = offers.pop_front() {
        if value > values[node].max(MIN_VALUE) {
            values[node] = value;
            let onward = entrances[node].iter().map(|&(from, discount)| (from, discount * value));
            offers.extend(onward.filter(|&(from, offer)| offer > values[from]));
        }
    }
}
