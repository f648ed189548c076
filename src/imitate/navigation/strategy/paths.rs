//! Cuts the play into paths: from entering an inventory state to the pickup that ends it.

use std::ops::Range;

use super::Inventory;
use super::inventory::{InventoryLayout, Prototypes};
use crate::imitate::navigation::map::{Map, nearest_site};
use crate::imitate::navigation::motion_database::{Frame, MotionDatabase};
use crate::imitate::{ImitateError, Recording, RunEnd, State};

/// What the player did longer than this many seconds before a pickup was not on the way to it.
const LONGEST_PATH: f32 = 20.0;

/// One observed way to an item.
pub(super) struct ItemPath {
    pub prototype: u8,
    pub site: usize,
    /// The waypoints passed, in order.
    pub nodes: Vec<u16>,
}

/// The stretch of play spent in one inventory state.
struct Stretch {
    frames: Range<usize>,
    inventory: Inventory,
    /// The item whose pickup ended it.
    site: Option<usize>,
}

/// Learns the prototypes, labels each frame with its own, and returns the paths that end in a pickup.
pub(super) fn learn(
    recording: &Recording,
    map: &Map,
    database: &mut MotionDatabase,
    seed: u64,
) -> Result<(Prototypes, Vec<ItemPath>), ImitateError> {
    let layout = InventoryLayout::learn(recording, map.sites.iter().map(|site| site.kind));
    let stretches = stretches(recording, map, &database.frames, &layout);
    let inventories: Vec<Inventory> = stretches.iter().map(|stretch| stretch.inventory).collect();
    let prototypes = Prototypes::learn(layout, &inventories, seed)?;
    let mut paths = Vec::new();
    for Stretch { frames, inventory, site } in stretches {
        let prototype = prototypes.nearest(&inventory);
        let frames = &mut database.frames[frames];
        frames.iter_mut().for_each(|frame| frame.prototype = prototype);
        let recent = &frames[frames.len().saturating_sub(map.scale.ticks(LONGEST_PATH))..];
        let mut nodes: Vec<u16> = recent.iter().map(|frame| frame.node).collect();
        nodes.dedup();
        paths.extend(site.map(|site| ItemPath { prototype, site, nodes }));
    }
    Ok((prototypes, paths))
}

fn stretches(recording: &Recording, map: &Map, frames: &[Frame], layout: &InventoryLayout) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut due = vec![0; map.sites.len()];
    let mut inventory = Inventory::default();
    let mut start = (0, inventory);
    for (index, (state, frame)) in recording.states().zip(frames).enumerate() {
        if start.0 == index {
            // The paths of a life's first frame start from what it had before any pickup there.
            layout.update(&mut inventory, &State { pickups: Default::default(), ..*state });
            start.1 = inventory;
        }
        layout.update(&mut inventory, state);
        let stretch = |site| Stretch { frames: start.0..index + 1, inventory: start.1, site };
        for kind in state.pickups.iter() {
            if let Some(site) = nearest_site(&map.sites, kind, frame.position, |site| due[site] <= index) {
                due[site] = index.saturating_add(map.scale.ticks(map.sites[site].respawn));
                stretches.push(stretch(Some(site)));
            }
        }
        if !state.pickups.is_empty() {
            start = (index, inventory);
        }
        if matches!(frame.end, Some(RunEnd::Lost | RunEnd::Death)) {
            stretches.push(Stretch { frames: start.0..index + 1, inventory: start.1, site: None });
            start.0 = index + 1;
        }
    }
    stretches
}
