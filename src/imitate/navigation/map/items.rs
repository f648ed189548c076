//! Where items lie and when they come back, from where and when they were collected.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Label;
use crate::imitate::Recording;
use crate::imitate::recording::Pickup;
use crate::imitate::scale::{Scale, is_within_bounds};
use crate::learn::stats::quantile;

/// The most items; those that the player took least are dropped.
pub(super) const MAX_SITES: usize = 384;
/// Pickups of one kind within this distance are of one item, unless they come too soon after each other.
const SAME_SITE: f32 = 0.25;
/// Seconds within which no item comes back. This tells apart the items in a row of small ones.
const MIN_RESPAWN: f64 = 2.5;
/// An item is touched within this distance of a spot where the player collected it.
const TOUCH: f32 = 0.08;
const MAX_SPOTS: usize = 32;
/// The respawn time is a low quantile of the gaps, not their minimum, since a few gaps span two items.
const RESPAWN_QUANTILE: f64 = 0.1;
/// Seconds out of touch that end one pass over an item.
pub(crate) const PASS_SECONDS: f64 = 1.0;

/// An item, with lengths in seconds of running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Site {
    pub kind: Label,
    pub position: Vec3,
    pub node: u16,
    pub respawn: f32,
    pub presence: f32,
    pub pickups: u32,
    /// Where the player stood on collecting it.
    spots: Vec<Vec3>,
    /// No spot is further than this from `position`.
    spread: f32,
}

impl Site {
    pub fn touches(&self, point: Vec3) -> bool {
        let within = |centre: &Vec3, radius: f32| centre.distance_squared(point) <= radius * radius;
        within(&self.position, self.spread + TOUCH) && self.spots.iter().any(|spot| within(spot, TOUCH))
    }

    pub(super) fn is_valid(&self, nodes: usize, labels: usize) -> bool {
        usize::from(self.node) < nodes
            && self.kind.index() < labels
            && self.spots.len() <= MAX_SPOTS
            && self.spots.iter().chain([&self.position]).all(|&point| is_within_bounds(point))
            && (0.0..=f32::MAX).contains(&self.respawn)
            && (0.0..=1.0).contains(&self.presence)
    }
}

/// The item that a pickup of `kind` at `point` was of: the nearest that `is_there`, or else the nearest.
pub(crate) fn nearest_site(
    sites: &[Site],
    kind: Label,
    point: Vec3,
    is_there: impl Fn(usize) -> bool,
) -> Option<usize> {
    let near = (sites.iter().enumerate().filter(|(_, site)| site.kind == kind))
        .map(|(index, site)| (index, site.position.distance(point)))
        .filter(|&(_, distance)| distance <= 2.0 * SAME_SITE)
        .map(|(index, distance)| (index, distance + if is_there(index) { 0.0 } else { SAME_SITE }));
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Everybody's pickups of one item, in order of time, and whether each was the player's.
struct Group {
    centre: Vec3,
    pickups: Vec<(Pickup, bool)>,
}

/// The items that the player took. Their waypoints are not yet known.
pub(super) fn learn(recording: &Recording, scale: &Scale) -> Vec<Site> {
    let mut kinds: BTreeMap<Label, Vec<(Pickup, bool)>> = BTreeMap::new();
    for (index, run) in recording.everyone().enumerate() {
        run.pickups()
            .for_each(|pickup| kinds.entry(pickup.kind).or_default().push((pickup, index < recording.runs().len())));
    }
    let mut sites = Vec::new();
    for (kind, mut pickups) in kinds {
        pickups.sort_by(|(a, _), (b, _)| a.match_index.cmp(&b.match_index).then(a.time.total_cmp(&b.time)));
        // The first pass finds the centres, so that the second does not depend on who came first.
        let groups = group(&pickups, scale, group(&pickups, scale, Vec::new()));
        let gaps = (groups.iter().flat_map(|group| group.pickups.windows(2)))
            .filter(|pair| pair[0].0.match_index == pair[1].0.match_index)
            .map(|pair| pair[1].0.time - pair[0].0.time);
        let respawn = quantile(gaps, RESPAWN_QUANTILE).unwrap_or(recording.seconds()).min(recording.seconds()) as f32;
        for group in groups {
            let taken: Vec<Pickup> =
                group.pickups.into_iter().filter_map(|(pickup, own)| own.then_some(pickup)).collect();
            sites.extend(site(kind, respawn, &taken, scale).map(|site| (site, taken)));
        }
    }
    sites.sort_by_key(|(site, _)| std::cmp::Reverse(site.pickups));
    sites.truncate(MAX_SITES);
    let path: Vec<_> = (recording.runs().iter())
        .flat_map(|run| run.states.iter().map(|state| (run.match_index, state.time, scale.point(state.position))))
        .collect();
    sites.into_iter().map(|(site, taken)| Site { presence: presence(&site, &taken, &path), ..site }).collect()
}

fn group(pickups: &[(Pickup, bool)], scale: &Scale, mut groups: Vec<Group>) -> Vec<Group> {
    groups.iter_mut().for_each(|group| group.pickups.clear());
    let settled = groups.len();
    for &(pickup, own) in pickups {
        let point = scale.point(pickup.position);
        let is_back = |group: &Group| {
            let last = group.pickups.last();
            last.is_none_or(|(last, _)| last.match_index != pickup.match_index || pickup.time - last.time > MIN_RESPAWN)
        };
        let near = (groups.iter().enumerate().map(|(index, group)| (index, group.centre.distance(point))))
            .filter(|&(index, distance)| distance < SAME_SITE && is_back(&groups[index]));
        match near.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, _)) => {
                let group = &mut groups[index];
                group.pickups.push((pickup, own));
                if index >= settled {
                    group.centre = group.centre.lerp(point, 1.0 / group.pickups.len() as f32);
                }
            }
            // Past this many, pickups of one kind lie anywhere, and more sites would only cost time.
            None if groups.len() >= 8 * MAX_SITES => {}
            None => groups.push(Group { centre: point, pickups: vec![(pickup, own)] }),
        }
    }
    groups
}

/// The item of the player's pickups `taken`; `None` if there are none.
fn site(kind: Label, respawn: f32, taken: &[Pickup], scale: &Scale) -> Option<Site> {
    let own = || taken.iter().map(|pickup| scale.point(pickup.position));
    let count = Some(taken.len()).filter(|&count| count > 0)?;
    let position = own().sum::<Vec3>() / count as f32;
    let spots: Vec<Vec3> = own().step_by(count.div_ceil(MAX_SPOTS)).collect();
    let spread = spots.iter().map(|spot| spot.distance(position)).fold(0.0, f32::max);
    Some(Site { kind, position, node: 0, respawn, presence: 1.0, pickups: count as u32, spots, spread })
}

/// How often the item was there when the player passed it and had not taken it lately.
///
/// The rest of the time a rival had it, the player could carry no more, or it is only dropped there now and then.
fn presence(site: &Site, taken: &[Pickup], path: &[(u32, f64, Vec3)]) -> f32 {
    let mut misses = 0;
    let mut last_touch = None;
    for &(match_index, time, _) in path.iter().filter(|(.., point)| site.touches(*point)) {
        let is_same_pass = last_touch.is_some_and(|(last, then)| last == match_index && time - then < PASS_SECONDS);
        last_touch = Some((match_index, time));
        let latest =
            taken.partition_point(|pickup| (pickup.match_index, pickup.time) <= (match_index, time + PASS_SECONDS));
        let is_own_doing = taken[..latest]
            .last()
            .is_some_and(|pickup| pickup.match_index == match_index && time - pickup.time < f64::from(site.respawn));
        misses += usize::from(!is_same_pass && !is_own_doing);
    }
    taken.len() as f32 / (taken.len() + misses) as f32
}
