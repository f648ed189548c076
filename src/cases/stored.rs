//! A library's cases without their keys, for a learner that derives keys from what it observed.

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::slots::Slot;
use super::{Counts, Library, Usage, check_time};

/// Part of the saved format: changing it needs a migration of every section that holds one.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<T> {
    pub clock: f64,
    /// Oldest first.
    pub cases: Vec<StoredCase<T>>,
    /// Where the cases lay, for continuing bit for bit. Without it, they fill the slots in order.
    pub layout: Option<Layout>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCase<T> {
    pub usage: Usage,
    pub case: T,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Layout {
    /// The slot of each case, and then the vacant ones.
    slots: Vec<u32>,
    generations: Vec<u32>,
    cursor: u32,
    random: Pcg32,
    counts: Counts,
}

impl<T> Stored<T> {
    /// The least capacity that it needs.
    pub fn slots(&self) -> usize {
        self.layout.as_ref().map_or(self.cases.len(), |layout| layout.slots.len())
    }
}

impl<const D: usize, V: Clone, A: Clone, P> Library<D, V, A, P> {
    /// The cases of a library with one view for each, as `describe` gives them from their keys, views and actions.
    pub(crate) fn stored<T>(&self, describe: impl Fn(&[f32; D], &V, &A) -> T) -> Stored<T> {
        let case = |id: u32| {
            let (usage, (view, action)) = (self.slots.get(id)?.usage, self.views(id).first()?);
            Some(StoredCase { usage, case: describe(&self.state(id)?, view, action) })
        };
        let layout = Layout {
            slots: self.ids().chain(self.slots.vacant.iter().copied()).collect(),
            generations: self.slots.all.iter().map(|slot| slot.generation).collect(),
            cursor: self.cursor,
            random: self.random.clone(),
            counts: self.counts,
        };
        Stored { clock: self.clock, cases: self.ids().filter_map(case).collect(), layout: Some(layout) }
    }

    /// Fills an empty library with one view for each case. `derive` gives a case's key, view and action.
    pub(crate) fn restore<T>(
        &mut self,
        Stored { clock, cases, layout }: Stored<T>,
        mut derive: impl FnMut(T) -> ([f32; D], V, A),
    ) -> Result<(), String> {
        check_time(clock).map_err(|error| error.to_string())?;
        let count = cases.len();
        let layout = layout.unwrap_or_else(|| Layout {
            slots: (0..count as u32).collect(),
            generations: vec![1; count],
            cursor: 0,
            random: self.random.clone(),
            counts: Counts { merged: count as u64, ..Counts::default() },
        });
        if count > layout.slots.len() || !layout.fits(self.config.capacity) {
            return Err("a case library's slots do not match its cases".into());
        }
        (self.clock, self.cursor, self.random, self.counts) = (clock, layout.cursor, layout.random, layout.counts);
        self.slots.vacant.extend(&layout.slots[count..]);
        self.slots.all.extend(layout.generations.into_iter().map(Slot::vacant));
        for (StoredCase { usage, case }, id) in cases.into_iter().zip(layout.slots) {
            let (key, view, action) = derive(case);
            if !usage.is_valid() {
                return Err("a case's age or credit is not finite".into());
            }
            self.index.insert(id, &key).map_err(|error| error.to_string())?;
            let slot = &mut self.slots.all[id as usize];
            (slot.usage, slot.views) = (usage, 1);
            self.slots.link_as_newest(id);
            if self.pairs.is_empty() {
                self.pairs.resize(self.slots.all.len(), (view.clone(), action.clone()));
            }
            self.pairs[id as usize] = (view, action);
        }
        Ok(())
    }
}

impl Layout {
    /// Whether each slot is listed exactly once, within `capacity`.
    fn fits(&self, capacity: usize) -> bool {
        let mut slots = self.slots.clone();
        slots.sort_unstable();
        self.generations.len() <= capacity
            && (self.cursor as usize) < capacity
            && !self.generations.contains(&0)
            && slots.into_iter().eq(0..self.generations.len() as u32)
    }
}
