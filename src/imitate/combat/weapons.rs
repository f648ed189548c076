//! The player's weapons, and what a recording shows of each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::imitate::{Recording, State};
use crate::learn::stats::quantile;

/// The most weapons told apart. Any that are held less often count as no weapon.
pub(super) const SLOTS: usize = 12;
/// The share of gaps between shots that lie below the reload time: a few, because of lost packets.
const RELOAD_QUANTILE: f64 = 0.1;
/// Seconds. A longer gap between shots is a pause, whatever the weapon.
const LONGEST_RELOAD: f64 = 2.0;
/// Shots and ticks with which each weapon's counts start: one that is seldom held is drawn to be used.
const UNSEEN_WEAPON: (f64, f64) = (2.0, 10.0);

/// A set of slots, one bit each.
pub(super) type SlotSet = u16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Weapons {
    /// The most held first.
    labels: [Option<Label>; SLOTS],
    /// Seconds from one shot to the next, for each slot and last for no weapon.
    reloads: [f64; SLOTS + 1],
    /// The logarithm of the share of ticks with a shot, likewise.
    log_fire_rate: [f64; SLOTS + 1],
    /// What the player has without picking it up.
    at_spawn: SlotSet,
}

impl Weapons {
    pub fn learn(recording: &Recording) -> Self {
        // Another player's weapons come last, and teach how each behaves should the agent be handed one.
        let mut held: BTreeMap<Label, (usize, usize)> = BTreeMap::new();
        let weapon = |state: &State| state.weapon;
        recording.states().filter_map(weapon).for_each(|weapon| held.entry(weapon).or_default().0 += 1);
        recording.all_states().filter_map(weapon).for_each(|weapon| held.entry(weapon).or_default().1 += 1);
        let mut held: Vec<_> = held.into_iter().collect();
        held.sort_by_key(|&(_, ticks)| std::cmp::Reverse(ticks));
        let labels = std::array::from_fn(|slot| held.get(slot).map(|&(weapon, _)| weapon));
        let mut weapons = Self { labels, reloads: [0.0; SLOTS + 1], log_fire_rate: [0.0; SLOTS + 1], at_spawn: 0 };
        weapons.reloads = weapons.reloads_in(recording);
        weapons.log_fire_rate = weapons.log_fire_rates_in(recording);
        weapons.at_spawn = weapons.at_spawn_in(recording);
        weapons
    }

    fn reloads_in(&self, recording: &Recording) -> [f64; SLOTS + 1] {
        let shots: Vec<&State> = recording.all_states().filter(|state| state.fire).collect();
        std::array::from_fn(|slot| {
            let with_it = |pair: &&[&State]| pair.iter().all(|shot| self.slot(shot.weapon).unwrap_or(SLOTS) == slot);
            let gaps = shots.windows(2).filter(with_it).map(|pair| pair[1].time - pair[0].time);
            quantile(gaps.filter(|&gap| gap > 0.0 && gap < LONGEST_RELOAD), RELOAD_QUANTILE).unwrap_or(0.0)
        })
    }

    fn log_fire_rates_in(&self, recording: &Recording) -> [f64; SLOTS + 1] {
        let mut counts = [UNSEEN_WEAPON; SLOTS + 1];
        for state in recording.all_states() {
            let (shots, ticks) = &mut counts[self.slot(state.weapon).unwrap_or(SLOTS)];
            (*shots, *ticks) = (*shots + f64::from(state.fire), *ticks + 1.0);
        }
        counts.map(|(shots, ticks)| libm::log(shots / ticks))
    }

    /// The weapons that are mostly held in lives in which they were not collected.
    fn at_spawn_in(&self, recording: &Recording) -> SlotSet {
        let (mut collected, mut balance) = (0, [0i64; SLOTS]);
        for state in recording.states() {
            collected = if state.spawned { 0 } else { collected } | self.among(state.pickups.iter());
            if let Some(slot) = self.slot(state.weapon) {
                balance[slot] += if has(collected, slot) { -1 } else { 1 };
            }
        }
        (0..SLOTS).filter(|&slot| balance[slot] > 0).fold(0, |at_spawn, slot| at_spawn | 1 << slot)
    }

    pub fn weapon(&self, slot: usize) -> Option<Label> {
        *self.labels.get(slot)?
    }

    pub fn slot(&self, weapon: Option<Label>) -> Option<usize> {
        weapon.and_then(|_| self.labels.iter().position(|&known| known == weapon))
    }

    pub fn reload(&self, slot: Option<usize>) -> f64 {
        self.reloads[slot.unwrap_or(SLOTS)]
    }

    pub fn log_fire_rate(&self, slot: Option<usize>) -> f64 {
        self.log_fire_rate[slot.unwrap_or(SLOTS)]
    }

    /// The weapons available at `state`, given those that were before it.
    pub fn available(&self, before: SlotSet, state: &State) -> SlotSet {
        let kept = if state.spawned { 0 } else { before };
        kept | self.at_spawn | self.among(state.pickups.iter().chain(state.weapon))
    }

    fn among(&self, labels: impl Iterator<Item = Label>) -> SlotSet {
        labels.filter_map(|label| self.slot(Some(label))).fold(0, |slots, slot| slots | 1 << slot)
    }
}

pub(super) fn has(slots: SlotSet, slot: usize) -> bool {
    slots >> slot & 1 == 1
}
