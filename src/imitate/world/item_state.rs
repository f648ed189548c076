//! The items of a learned world.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::imitate::Pickups;
use crate::imitate::navigation::{PASS_SECONDS, Site};

/// One item's state.
#[derive(Clone, Copy, Debug)]
pub(super) struct ItemState {
    due: f64,
    last_touch: f64,
    /// Each pass adds the item's presence, and a pickup costs 1: the share of lucky passes is exact, not left to chance.
    credit: f32,
}

impl ItemState {
    pub fn new(random: &mut Pcg32) -> Self {
        Self { due: 0.0, last_touch: f64::NEG_INFINITY, credit: random.random() }
    }
}

/// What a body at `point` collects.
pub(super) fn collect(sites: &[Site], items: &mut [ItemState], point: Vec3, now: f64) -> Pickups {
    let mut pickups = Pickups::default();
    for (site, item) in sites.iter().zip(items).filter(|(site, item)| item.due <= now && site.touches(point)) {
        if now - std::mem::replace(&mut item.last_touch, now) >= PASS_SECONDS {
            item.credit += site.presence;
        }
        if item.credit >= 1.0 && pickups.push(site.kind) {
            item.credit -= 1.0;
            item.due = now + f64::from(site.respawn);
        }
    }
    pickups
}
