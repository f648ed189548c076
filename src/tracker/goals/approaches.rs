//! The states that players were in shortly before a goal.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sites::{MOST_SITES, Site};
use crate::Label;
use crate::cases::{Eviction, Library, LibraryConfig, Maintenance};
use crate::index::Neighbour;

pub(super) type Key = [f32; 8];
/// The view is the player, so that they can be forgotten.
pub(super) type Approaches = Library<8, u64, Arrival>;

const NEIGHBOURS: usize = 8;
const CAPACITY: usize = 4096;
/// The weights of the key's parts, with lengths in seconds of travel.
const ACROSS: f32 = 1.5;
const UP: f32 = 4.0;
const VELOCITY: f32 = 0.7;
const FACING: f32 = 0.7;

/// Where an approach led.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub tag: Label,
    pub site: u8,
    /// How long it took.
    pub seconds: f32,
}

pub(super) fn library() -> Approaches {
    let config = LibraryConfig { capacity: CAPACITY, views_per_case: 1, novelty: 0.0, ..LibraryConfig::default() };
    // Cases are offered with no neighbours and never marked as used, so age alone decides.
    let policy = Maintenance { eviction: Eviction::Oldest, ..Maintenance::default() };
    Library::new(config, policy).expect("the settings are valid")
}

/// Lengths are in the game's unit, so that stored keys outlast a change of pace.
pub(super) fn key(position: Vec3, velocity: Vec3, facing: Vec3) -> Key {
    [position.x, position.y, position.z, velocity.x, velocity.y, facing.x, facing.y, facing.z]
}

pub(super) fn metric(pace: f32) -> Key {
    let [across, up, velocity] = [ACROSS, UP, VELOCITY].map(|weight| weight / pace);
    [across, across, up, velocity, velocity, FACING, FACING, FACING]
}

/// For each site, what the nearest approaches say.
pub(super) struct Votes {
    /// The weight of those that led there, and of those that took about a second to.
    pub all: [f32; MOST_SITES],
    pub timely: [f32; MOST_SITES],
    /// How near the nearest was, from 0 to 1.
    pub closest: [f32; MOST_SITES],
    pub total: f32,
}

impl Votes {
    pub fn poll(approaches: &Approaches, sites: &[Site], key: &Key, pace: f32) -> Self {
        let mut votes = Self { all: [0.0; _], timely: [0.0; _], closest: [0.0; _], total: 0.0 };
        let mut found = [Neighbour::default(); NEIGHBOURS];
        for neighbour in approaches.nearest(key, &metric(pace), &mut found) {
            let Some((_, arrival)) = approaches.views(neighbour.id).first() else { continue };
            let site = usize::from(arrival.site);
            // The site's number may have passed to another since.
            if sites.get(site).is_some_and(|site| site.tag == arrival.tag) {
                let near = 1.0 / (1.0 + 2.0 * neighbour.distance_squared);
                let vote = 4.0 * near * near / (1.0 + 0.5 * arrival.seconds);
                (votes.all[site], votes.total) = (votes.all[site] + vote, votes.total + vote);
                votes.timely[site] += if (0.5..2.0).contains(&arrival.seconds) { 2.0 * near * near } else { 0.0 };
                votes.closest[site] = votes.closest[site].max(near);
            }
        }
        votes
    }
}
