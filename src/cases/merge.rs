//! Pouring one library into another.

use rand::RngExt;

use super::admission::bump;
use super::{Eviction, Library, Policy, Usage, check_state};
use crate::SettingError;
use crate::index::Neighbour;

/// A case of the other library, in this one's terms.
struct Newcomer<const D: usize, V, A> {
    usage: Usage,
    state: [f32; D],
    pairs: Vec<(V, A)>,
}

impl<const D: usize, V: Clone + PartialEq, A: Clone, P: Policy> Library<D, V, A, P> {
    /// Adds the cases of `other`, even while frozen, and keeps the best of both within this library's capacity.
    ///
    /// `remap` translates each state, view and action into this library's terms, or leaves the view out.
    /// Cases keep their uses, their credit, and their age on their own library's clock, so neither library is favoured.
    /// A case that is not novel under `weights` only adds its views. An error changes nothing.
    pub fn merge<Q>(
        &mut self,
        other: &Library<D, V, A, Q>,
        weights: &[f32; D],
        mut remap: impl FnMut([f32; D], &V, &A) -> Option<([f32; D], V, A)>,
    ) -> Result<(), SettingError> {
        check_state("weights", weights)?;
        let mut newcomers = Vec::with_capacity(other.len());
        for (id, state) in other.ids().filter_map(|id| Some((id, other.state(id)?))) {
            let mut remapped = other.views(id).iter().filter_map(|(view, action)| remap(state, view, action));
            let Some((state, view, action)) = remapped.next() else { continue };
            check_state("state", &state)?;
            let pairs = [(view, action)].into_iter().chain(remapped.map(|(_, view, action)| (view, action))).collect();
            let usage = other.slots.all[id as usize].usage.moved(other.clock, self.clock);
            newcomers.push(Newcomer { usage, state, pairs });
        }
        newcomers.retain_mut(|newcomer| !self.absorb(newcomer, weights));
        for Newcomer { usage, state, pairs } in self.make_room(newcomers) {
            let mut pairs = pairs.into_iter();
            if let Some(first) = pairs.next() {
                let id = self.store(usage, &state, first);
                pairs.for_each(|pair| _ = self.attach(id, pair));
                bump(&mut self.counts.merged);
            }
        }
        self.slots.sort_by_age();
        Ok(())
    }

    /// Hands a newcomer's views to its near-duplicate, if it has one.
    fn absorb(&mut self, newcomer: &mut Newcomer<D, V, A>, weights: &[f32; D]) -> bool {
        let nearest = self.nearest(&newcomer.state, weights, &mut [Neighbour::default()]).first().copied();
        let Some(twin) = nearest.filter(|nearest| nearest.distance_squared.sqrt() <= self.config.novelty) else {
            return false;
        };
        newcomer.pairs.drain(..).for_each(|pair| _ = self.attach(twin.id, pair));
        true
    }

    /// Evicts the residents that rank below the capacity, and returns the newcomers that rank within it.
    fn make_room(&mut self, newcomers: Vec<Newcomer<D, V, A>>) -> Vec<Newcomer<D, V, A>> {
        let residents: Vec<u32> = self.ids().collect();
        let usages = residents.iter().map(|&id| self.slots.all[id as usize].usage);
        let mut ranked: Vec<(f32, usize)> = (usages.chain(newcomers.iter().map(|newcomer| newcomer.usage)))
            .map(|usage| usage.candidate(self.clock, self.config.novelty))
            .map(|candidate| match self.policy.eviction() {
                Eviction::Metric => self.policy.metric(&candidate),
                Eviction::Oldest => -candidate.age,
                Eviction::Random => self.random.random(),
            })
            .zip(0..)
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut newcomers: Vec<_> = newcomers.into_iter().map(Some).collect();
        for &(_, at) in ranked.iter().skip(self.config.capacity) {
            if let Some(&id) = residents.get(at) {
                self.release(id);
                bump(&mut self.counts.evicted);
            } else {
                newcomers[at - residents.len()] = None;
            }
        }
        newcomers.into_iter().flatten().collect()
    }
}
