//! The items of a learned world.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::imitate::Pickups;
use crate::imitate::navigation::{PASS_GAP, Site};

/// One item's state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shelf {
    due: f64,
    last_touch: f64,
    /// Each pass adds the item's presence, and a pickup costs 1: the share of lucky passes is exact, not left to chance.
    credit: f32,
}

impl Shelf {
    pub fn new(random: &mut Pcg32) -> Self {
        Self { due: 0.0, last_touch: f64::NEG_INFINITY, credit: random.random() }
    }
}

/// What a body at `point` collects.
pub(super) fn collect(sites: &[Site], shelves: &mut [Shelf], point: Vec3, now: f64) -> Pickups {
    let mut pickups = Pickups::default();
    for (site, shelf) in sites.iter().zip(shelves).filter(|(site, shelf)| shelf.due <= now && site.touches(point)) {
        if now - std::mem::replace(&mut shelf.last_touch, now) >= PASS_GAP {
            shelf.credit += site.presence;
        }
        if shelf.credit >= 1.0 && pickups.push(site.kind) {
            shelf.credit -= 1.0;
            shelf.due = now + f64::from(site.respawn);
        }
    }
    pickups
}
