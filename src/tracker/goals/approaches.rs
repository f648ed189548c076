//! The states that players were in shortly before a goal.

use glam::Vec3;

use super::site::Site;
use super::sites::MOST_SITES;
use crate::Label;
use crate::cases::{CaseVote, Library, LibraryConfig, Maintenance};
use crate::index::Neighbour;

pub(super) type Key = [f32; 8];
/// The view is the player, so that they can be forgotten.
pub(super) type Approaches = Library<8, u64, Arrival>;

/// The site that each of the nearest approaches led to.
pub(super) type Voters = [CaseVote<u8>; NEIGHBOURS];

const NEIGHBOURS: usize = 8;
/// A level keeps a quarter as many approaches as cases of place, within these limits.
pub(super) const CAPACITY: [usize; 2] = [256, 4096];
/// The weights of the key's parts, with lengths in seconds of travel.
const ACROSS: f32 = 1.5;
const UP: f32 = 4.0;
const VELOCITY: f32 = 0.7;
const FACING: f32 = 0.7;

/// Where an approach led.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub tag: Label,
    pub site: u8,
    /// How long it took.
    pub seconds: f32,
}

pub(super) fn library(capacity: usize) -> Approaches {
    let config = LibraryConfig { capacity, views_per_case: 1, novelty: 0.0, ..LibraryConfig::default() };
    // Routes to a goal last as long as the level, so age counts for little.
    let policy = Maintenance { alpha: 0.0001, delta: 30.0, ..Maintenance::default() };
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

/// What the nearest approaches say for one site.
#[derive(Clone, Copy, Default)]
pub(super) struct Vote {
    /// The share of their weight that led there.
    pub share: f32,
    /// The weight of those that took about a second to.
    pub timely: f32,
    /// The weight of those that led to a site which is empty now, and which this one tends to follow.
    pub passed_on: f32,
    /// How near the nearest was, from 0 to 1.
    pub closest: f32,
}

/// The votes for each site, and who cast them. `is_empty` says whether a site's goal is still to return.
pub(super) fn votes(
    approaches: &Approaches,
    sites: &[Site],
    key: &Key,
    pace: f32,
    is_empty: impl Fn(&Site) -> bool,
) -> ([Vote; MOST_SITES], Voters) {
    let (mut votes, mut voters) = ([Vote::default(); MOST_SITES], Voters::default());
    let mut found = [Neighbour::default(); NEIGHBOURS];
    let mut total = 1.0;
    for (neighbour, voter) in approaches.nearest(key, &metric(pace), &mut found).iter().zip(&mut voters) {
        let Some((_, arrival)) = approaches.views(neighbour.id).first() else { continue };
        // The site's number may have passed to another since.
        let Some(site) = sites.get(usize::from(arrival.site)).filter(|site| site.tag == arrival.tag) else { continue };
        let near = 1.0 / (1.0 + 2.0 * neighbour.distance_squared);
        let weight = 4.0 * near * near / (1.0 + 0.5 * arrival.seconds);
        let timely = if (0.5..2.0).contains(&arrival.seconds) { 2.0 * near * near } else { 0.0 };
        let vote = &mut votes[usize::from(arrival.site)];
        (vote.share, vote.timely, vote.closest) = (vote.share + weight, vote.timely + timely, vote.closest.max(near));
        total += weight;
        *voter = CaseVote { case: approaches.handle(neighbour.id), said: arrival.site, weight };
        if is_empty(site) {
            // The sooner the empty site came, the sooner its successors will.
            let successors = site.successors.values();
            let each = (weight - timely).max(0.0) / (successors.len() + 1) as f32;
            successors.iter().for_each(|&next| votes[usize::from(next) % MOST_SITES].passed_on += each);
        }
    }
    votes[..sites.len()].iter_mut().for_each(|vote| vote.share /= total);
    (votes, voters)
}
