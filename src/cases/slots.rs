//! The bookkeeping of cases: which slots are taken, since when, and in what order.

use serde::{Deserialize, Serialize};

use super::Usage;

/// Ends the list of cases in order of age.
const NONE: u32 = u32::MAX;

/// Names a case, and is recognised as stale once the case has gone. The default names no case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CaseId {
    slot: u32,
    generation: u32,
}

/// One case's metadata.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub usage: Usage,
    /// Never 0 while the slot is taken.
    pub generation: u32,
    /// 0 when the slot is vacant.
    pub views: u32,
    older: u32,
    newer: u32,
}

impl Slot {
    pub fn vacant(generation: u32) -> Self {
        Self { generation, ..Self::default() }
    }
}

/// Every slot used so far. Taken ones form a list in order of age.
#[derive(Debug)]
pub(super) struct Slots {
    pub all: Vec<Slot>,
    pub vacant: Vec<u32>,
    oldest: u32,
    newest: u32,
}

impl Slots {
    pub fn new(capacity: usize) -> Self {
        Self { all: Vec::with_capacity(capacity), vacant: Vec::with_capacity(capacity), oldest: NONE, newest: NONE }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.all.clone_from(&source.all);
        self.vacant.clone_from(&source.vacant);
        (self.oldest, self.newest) = (source.oldest, source.newest);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.all.len() - self.vacant.len()
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<&Slot> {
        self.all.get(id as usize).filter(|slot| slot.views > 0)
    }

    #[inline]
    pub fn handle(&self, id: u32) -> CaseId {
        self.get(id).map_or_else(CaseId::default, |slot| CaseId { slot: id, generation: slot.generation })
    }

    #[inline]
    pub fn resolve(&self, case: CaseId) -> Option<u32> {
        self.get(case.slot).filter(|slot| slot.generation == case.generation).map(|_| case.slot)
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = u32> {
        let linked = |id: u32| (id != NONE).then_some(id);
        std::iter::successors(linked(self.oldest), move |&id| linked(self.all[id as usize].newer))
    }

    /// Takes a slot for the newest case, which has one view.
    #[inline]
    pub fn take(&mut self, usage: Usage) -> u32 {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.all.push(Slot::default());
            self.all.len() as u32 - 1
        });
        let slot = &mut self.all[id as usize];
        (slot.usage, slot.views, slot.generation) = (usage, 1, slot.generation.wrapping_add(1).max(1));
        self.link_as_newest(id);
        id
    }

    #[inline]
    pub fn release(&mut self, id: u32) {
        let Slot { older, newer, .. } = self.all[id as usize];
        *self.all.get_mut(older as usize).map_or(&mut self.oldest, |slot| &mut slot.newer) = newer;
        *self.all.get_mut(newer as usize).map_or(&mut self.newest, |slot| &mut slot.older) = older;
        self.all[id as usize].views = 0;
        self.vacant.push(id);
    }

    #[inline]
    pub fn link_as_newest(&mut self, id: u32) {
        let older = std::mem::replace(&mut self.newest, id);
        *self.all.get_mut(older as usize).map_or(&mut self.oldest, |slot| &mut slot.newer) = id;
        let slot = &mut self.all[id as usize];
        (slot.older, slot.newer) = (older, NONE);
    }

    /// Restores the order of age after cases have been given earlier births.
    pub fn sort_by_age(&mut self) {
        let mut ids: Vec<u32> = self.oldest_first().collect();
        ids.sort_by(|&a, &b| self.all[a as usize].usage.born.total_cmp(&self.all[b as usize].usage.born));
        (self.oldest, self.newest) = (NONE, NONE);
        ids.into_iter().for_each(|id| self.link_as_newest(id));
    }
}
