//! The item collector.

use super::{Intent, Mind, Script};
use crate::arena::{Fighter, Item, ItemKind, Senses};

/// The cosine of 30°: the collector shoots only at a rival who is about in front.
const IN_FRONT: f64 = 0.87;
/// Seconds added to every trip, so that a valuable item can outweigh a near one.
const TRIP_OVERHEAD: f64 = 1.0;
/// A second of waiting at an empty site is as bad as this many of running.
const IMPATIENCE: f64 = 3.0;

#[derive(Default)]
pub(super) struct Collector {
    /// The item being fetched, and its timer when last looked at.
    errand: Option<(usize, f64)>,
}

impl Script for Collector {
    fn decide(&mut self, senses: &Senses, mind: &mut Mind) -> Intent {
        let (me, items) = (senses.me(), senses.world.items());
        let still_wanted = self.errand.filter(|&(item, back_in)| items[item].back_in <= back_in && !me.events.spawned);
        let wanted = still_wanted.map(|(item, _)| item).or_else(|| {
            let appeals = items.iter().map(|item| mind.about(appeal(me, item))).enumerate();
            appeals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
        });
        self.errand = wanted.map(|item| (item, items[item].back_in));
        let Some(item) = wanted.map(|item| items[item]) else { return Intent::fight(Default::default()) };
        if me.position.distance(item.position) < Item::REACH {
            return Intent::fight(Default::default());
        }
        let movement = mind.heading(senses, item.position);
        let towards_rival = mind.rival().map(|rival| (rival.position - me.position).normalize_or_zero());
        Intent {
            engage: towards_rival.is_some_and(|towards| towards.dot(movement) > IN_FRONT),
            ..Intent::run(movement)
        }
    }
}

fn appeal(me: &Fighter, item: &Item) -> f64 {
    let worth = match item.kind {
        ItemKind::Health => 2.0 - me.health / 100.0,
        ItemKind::Armor | ItemKind::Weapon(_) => 1.5,
    };
    let trip = me.position.distance(item.position) / Fighter::SPEED;
    worth / (TRIP_OVERHEAD + trip + IMPATIENCE * (item.back_in - trip).max(0.0))
}
