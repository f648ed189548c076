//! What a player carries, and the few typical inventories that strategies are learned for.

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::imitate::{ImitateError, Recording, State};
use crate::learn::cluster::{Clusters, k_means};
use crate::learn::stats::quantile;
use crate::learn::vectors::{distance_squared, normalise};

pub(crate) const MAX_PROTOTYPES: usize = 48;
/// The most kinds of item that an inventory tells apart.
const MAX_KINDS: usize = 46;
/// Health and armor come before the items.
const CONDITION: usize = 2;
/// Added to each distance, which the paper divides by and which may be zero.
const SOFTENING: f32 = 0.02;

/// Health, armor, and how much of each kind was collected since the last spawn; each from 0 to about 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inventory {
    amounts: [f32; CONDITION + MAX_KINDS],
    is_known: [bool; CONDITION],
}

impl Default for Inventory {
    fn default() -> Self {
        Self { amounts: [0.0; _], is_known: [false; _] }
    }
}

/// What each number of an [`Inventory`] stands for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct InventoryLayout {
    /// The health and the armor that count as 1.
    full: [f32; CONDITION],
    kinds: Vec<Label>,
}

impl InventoryLayout {
    /// `kinds` has the commonest first, and may repeat.
    pub fn learn(recording: &Recording, kinds: impl Iterator<Item = Label>) -> Self {
        let full = |read: fn(&State) -> Option<f64>| {
            quantile(recording.states().filter_map(read), 0.95).filter(|&full| full > 1e-9).unwrap_or(1.0).min(1e9)
                as f32
        };
        let kinds: indexmap::IndexSet<Label, rustc_hash::FxBuildHasher> = kinds.collect();
        Self {
            full: [full(|state| state.health), full(|state| state.armor)],
            kinds: kinds.into_iter().take(MAX_KINDS).collect(),
        }
    }

    pub fn update(&self, inventory: &mut Inventory, state: &State) {
        if state.spawned {
            *inventory = Inventory::default();
        }
        for (slot, value) in [state.health, state.armor].into_iter().enumerate() {
            let value = value.filter(|value| value.is_finite());
            inventory.is_known[slot] = value.is_some();
            inventory.amounts[slot] = value.map_or(0.0, |value| (value as f32 / self.full[slot]).clamp(0.0, 2.0));
        }
        for slot in state.pickups.iter().filter_map(|kind| self.kinds.iter().position(|&known| known == kind)) {
            // The first of a kind matters most; each later one goes half of the way to full.
            let amount = &mut inventory.amounts[CONDITION + slot];
            *amount += (1.0 - *amount) / 2.0;
        }
    }

    fn width(&self) -> usize {
        CONDITION + self.kinds.len()
    }
}

/// The typical inventories.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Prototypes {
    pub layout: InventoryLayout,
    clusters: Clusters,
}

impl Prototypes {
    /// `inventories` is not empty.
    pub fn learn(layout: InventoryLayout, inventories: &[Inventory], seed: u64) -> Result<Self, ImitateError> {
        let rows: Vec<f32> =
            inventories.iter().flat_map(|inventory| &inventory.amounts[..layout.width()]).copied().collect();
        Ok(Self { clusters: k_means(&rows, layout.width(), MAX_PROTOTYPES, &[], seed)?, layout })
    }

    pub fn count(&self) -> usize {
        self.clusters.count()
    }

    pub fn nearest(&self, inventory: &Inventory) -> u8 {
        self.clusters.nearest(&inventory.amounts) as u8
    }

    /// Gorman's fuzzy membership of each prototype. They sum to 1.
    pub fn memberships(&self, inventory: &Inventory, out: &mut [f32]) {
        for (membership, centre) in out.iter_mut().zip(self.clusters.centres()) {
            let gap = |slot: usize| distance_squared(&centre[slot..=slot], &inventory.amounts[slot..]);
            let condition: f32 = (0..CONDITION).filter(|&slot| inventory.is_known[slot]).map(gap).sum();
            let items = distance_squared(&centre[CONDITION..], &inventory.amounts[CONDITION..]);
            *membership = 1.0 / (SOFTENING + (condition + items).sqrt());
        }
        normalise(out);
    }

    pub fn is_valid(&self) -> bool {
        self.layout.kinds.len() <= MAX_KINDS
            && self.layout.full.iter().all(|full| (1e-10..=1e10).contains(full))
            && self.clusters.width() == self.layout.width()
            && self.count() <= MAX_PROTOTYPES
    }
}
