//! The store of cases, and the ways to read it.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::admission::bump;
use super::slots::Slots;
use super::{CaseId, Counts, LibraryConfig, Maintenance, Policy, Usage};
use crate::SettingError;
use crate::index::{Index, Neighbour, prefetch, simd_level};

/// A bounded memory of cases. Each is a state of `D` numbers that links to views `V`, each with an action `A`.
///
/// A case's `id` is its slot, which a later case may take; keep a [`CaseId`] to refer to it across changes.
/// `now` is any clock that does not restart, so that ages stay comparable between matches.
/// If cloning a `V` or an `A` does not allocate, only `new`, `clone`, loading and `merge` do.
///
/// ```
/// use forecase::cases::{Library, LibraryConfig, Maintenance};
/// use forecase::index::Neighbour;
///
/// let mut library = Library::<2, _, _>::new(LibraryConfig::default(), Maintenance::default())?;
/// let weights = [1.0, 1.0];
/// library.learn(0.0, &[0.0, 0.0], &weights, "armed", "charge")?;
/// library.learn(1.0, &[0.0, 0.0], &weights, "unarmed", "flee")?;
///
/// let nearest = library.nearest(&[0.1, 0.0], &weights, &mut [Neighbour::default()])[0];
/// assert_eq!(library.views(nearest.id), [("armed", "charge"), ("unarmed", "flee")]);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Debug)]
pub struct Library<const D: usize, V, A, P = Maintenance> {
    pub(super) config: LibraryConfig,
    pub(super) policy: P,
    pub(super) index: Index<D>,
    pub(super) slots: Slots,
    /// `views_per_case` entries for each slot. Those past a slot's count of views are filler.
    pub(super) pairs: Vec<(V, A)>,
    pub(super) cursor: u32,
    pub(super) random: Pcg32,
    /// The latest time at which a case was offered.
    pub(super) clock: f64,
    pub(super) counts: Counts,
}

impl<const D: usize, V, A, P: Policy> Library<D, V, A, P> {
    /// An empty library, with all its memory reserved.
    pub fn new(config: LibraryConfig, policy: P) -> Result<Self, SettingError> {
        config.check()?;
        policy.check()?;
        let case_bytes = 8 * D + 72 + config.views_per_case * size_of::<(V, A)>();
        if !crate::memory::is_available(config.capacity.saturating_mul(case_bytes), 0) {
            return Err(SettingError::new("capacity", config.capacity, "small enough for the memory that is free"));
        }
        Ok(Self {
            config,
            policy,
            index: Index::new(config.capacity),
            slots: Slots::new(config.capacity),
            pairs: Vec::with_capacity(config.capacity * config.views_per_case),
            cursor: 0,
            random: Pcg32::seed_from_u64(config.seed),
            clock: 0.0,
            counts: Counts::default(),
        })
    }

    /// Changes the policy, and keeps the cases.
    pub fn set_policy(&mut self, policy: P) -> Result<(), SettingError> {
        policy.check()?;
        self.policy = policy;
        Ok(())
    }
}

impl<const D: usize, V, A, P> Library<D, V, A, P> {
    /// Writes the `out.len()` nearest cases into `out`, nearest first, and returns the filled part.
    #[inline]
    pub fn nearest<'a>(&self, query: &[f32; D], weights: &[f32; D], out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        let (found, level) = (self.index.nearest(query, weights, out), simd_level());
        // The caller is about to read these cases, which are seldom in the cache.
        for &Neighbour { id, .. } in found {
            prefetch(level, &self.slots.all[id as usize]);
            prefetch(level, &self.pairs[id as usize * self.config.views_per_case]);
        }
        found
    }

    /// A case's views and their actions, oldest first; empty if there is no such case.
    #[inline]
    pub fn views(&self, id: u32) -> &[(V, A)] {
        &self.pairs[self.span(id)]
    }

    /// A case's views and their actions, for completing an action that was not yet known.
    #[inline]
    pub(crate) fn views_mut(&mut self, id: u32) -> &mut [(V, A)] {
        let span = self.span(id);
        &mut self.pairs[span]
    }

    /// A case's state.
    #[inline(always)]
    pub fn state(&self, id: u32) -> Option<[f32; D]> {
        self.index.key(id)
    }

    /// When a case was learned; NaN if there is no such case.
    #[inline]
    pub fn born(&self, id: u32) -> f64 {
        self.slots.get(id).map_or(f64::NAN, |slot| slot.usage.born)
    }

    /// How many predictions a case has served.
    #[inline]
    pub fn uses(&self, id: u32) -> u32 {
        self.slots.get(id).map_or(0, |slot| slot.usage.uses)
    }

    /// Records that a case served a prediction, unless learning is frozen.
    #[inline]
    pub fn mark_used(&mut self, id: u32, now: f64) {
        if let Some(slot) = self.slots.all.get_mut(id as usize).filter(|_| !self.config.frozen) {
            slot.usage.mark_used(now);
        }
    }

    /// The sum of a case's credits.
    #[inline]
    pub fn credit(&self, id: u32) -> f32 {
        self.slots.get(id).map_or(0.0, |slot| slot.usage.credit)
    }

    /// Adds how much larger a prediction's miss would have been without `case`, which is negative if it misled.
    ///
    /// [`leave_one_out`](super::leave_one_out) works that out. Nothing changes if the case has gone, if learning is
    /// frozen, or if the sum would be NaN or beyond ±1e20.
    #[inline]
    pub fn add_credit(&mut self, case: CaseId, credit: f32) {
        if let Some(id) = self.slots.resolve(case).filter(|_| !self.config.frozen) {
            self.slots.all[id as usize].usage.add_credit(credit);
        }
    }

    /// A lasting name for the case now in slot `id`.
    #[inline]
    pub fn handle(&self, id: u32) -> CaseId {
        self.slots.handle(id)
    }

    /// The slot of a case, unless it has gone.
    #[inline]
    pub fn resolve(&self, case: CaseId) -> Option<u32> {
        self.slots.resolve(case)
    }

    /// Every case, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.slots.oldest_first()
    }

    /// Forgets a case, even while frozen. Returns whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        let present = self.slots.get(id).is_some();
        if present {
            self.release(id);
            bump(&mut self.counts.removed);
        }
        present
    }

    /// Forgets every view that `keep` refuses, and every case that is left without one.
    pub fn retain(&mut self, mut keep: impl FnMut(&V, &A) -> bool) {
        for id in 0..self.slots.all.len() as u32 {
            let views = self.views_mut(id);
            let mut kept = 0;
            for at in 0..views.len() {
                if keep(&views[at].0, &views[at].1) {
                    views.swap(kept, at);
                    kept += 1;
                }
            }
            if kept == 0 {
                self.remove(id);
            } else {
                self.slots.all[id as usize].views = kept as u32;
            }
        }
    }

    /// How many cases there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there is no case.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The settings.
    pub fn config(&self) -> &LibraryConfig {
        &self.config
    }

    /// The policy.
    pub fn policy(&self) -> &P {
        &self.policy
    }

    /// How many cases have come and gone, by reason.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The latest time at which a case was offered, or 0.
    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }

    /// Tells the library the weights that searches usually have. This changes its speed, and never an answer.
    pub fn set_metric(&mut self, weights: &[f32; D]) {
        self.index.set_metric(weights);
    }

    /// Stops or resumes learning.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.config.frozen = frozen;
    }

    #[inline]
    fn span(&self, id: u32) -> std::ops::Range<usize> {
        self.slots.get(id).map_or(0..0, |slot| {
            let first = id as usize * self.config.views_per_case;
            first..first + slot.views as usize
        })
    }

    #[inline]
    pub(super) fn release(&mut self, id: u32) {
        self.index.remove(id);
        self.slots.release(id);
    }
}

impl<const D: usize, V: Clone, A: Clone, P> Library<D, V, A, P> {
    /// Stores a case whose state has passed [`check_state`](super::check_state), in a library that has room.
    #[inline]
    pub(super) fn store(&mut self, usage: Usage, state: &[f32; D], pair: (V, A)) -> u32 {
        let id = self.slots.take(usage);
        self.index.insert(id, state).expect("the slot is vacant and the state was checked");
        let first = id as usize * self.config.views_per_case;
        match self.pairs.get_mut(first) {
            Some(entry) => *entry = pair,
            None => self.pairs.resize(first + self.config.views_per_case, pair),
        }
        id
    }
}

impl<const D: usize, V: Clone, A: Clone, P: Clone> Clone for Library<D, V, A, P> {
    // A derived clone would lose the spare capacity, and allocate while learning.
    fn clone(&self) -> Self {
        let mut slots = Slots::new(self.config.capacity);
        slots.copy_from(&self.slots);
        let mut pairs = Vec::with_capacity(self.config.capacity * self.config.views_per_case);
        pairs.extend_from_slice(&self.pairs);
        let (policy, index, random) = (self.policy.clone(), self.index.clone(), self.random.clone());
        Self { policy, index, slots, pairs, random, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let size = |config: &LibraryConfig| (config.capacity, config.views_per_case);
        if size(&self.config) != size(&source.config) {
            *self = source.clone();
            return;
        }
        self.policy.clone_from(&source.policy);
        self.index.clone_from(&source.index);
        self.slots.copy_from(&source.slots);
        self.pairs.clone_from(&source.pairs);
        self.random.clone_from(&source.random);
        (self.config, self.cursor, self.clock, self.counts) =
            (source.config, source.cursor, source.clock, source.counts);
    }
}
