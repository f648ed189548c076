//! Retrieval: states make the shortlist, and views rank it.

use smallvec::SmallVec;

use super::Engine;
use super::config::{MAX_PAIRS, MAX_SHORTLIST};
use crate::cases::{Action, View};
use crate::index::Neighbour;

/// Similarities that a retrieval remembers. Successive steps and neighbouring branches mostly meet the same cases.
const REMEMBERED: usize = 256;

/// A case on the shortlist.
#[derive(Clone, Copy)]
pub(super) struct Retrieved {
    pub id: u32,
    pub distance_squared: f32,
    /// How similar its best view is, and the [`view_factor`] of that.
    similarity: f32,
    factor: f32,
    /// How well its state and that view match, together.
    weight: f32,
}

/// This and [`Votes`] lie inline, and are filled in place, because moving them costs as much as a search.
pub(super) type Shortlist = SmallVec<[Retrieved; MAX_SHORTLIST]>;

/// Actions, with weights that sum to 1.
pub(super) type Votes<'a, A> = SmallVec<[(&'a A, f32); MAX_PAIRS]>;

/// Any number of searches under one view.
pub(super) struct Retrieval<'a, const D: usize, A, P> {
    pub engine: &'a Engine<D, A, P>,
    view: View,
    found: [Neighbour; MAX_SHORTLIST],
    /// A stored view's number, from 1, and its similarity. The number also gives the slot.
    similarities: [(u32, f32); REMEMBERED],
}

impl<'a, const D: usize, A, P> Retrieval<'a, D, A, P> {
    pub fn new(engine: &'a Engine<D, A, P>, view: View) -> Self {
        Self { engine, view, found: [Neighbour::default(); _], similarities: [(0, 0.0); _] }
    }

    /// Fills the empty `shortlist` with the nearest states, the best combined match first.
    pub fn shortlist(&mut self, state: &[f32; D], view_weight: f32, shortlist: &mut Shortlist) {
        let Engine { config, library, .. } = self.engine;
        let count = library.nearest(state, &config.weights, &mut self.found[..config.shortlist()]).len();
        // States within the novelty threshold are as good as the same, so no weight may tell them far apart.
        let novelty = library.config().novelty;
        let softened = |distance_squared: f32| (distance_squared + novelty * novelty).clamp(1e-12, f32::MAX);
        let nearest = softened(self.found[0].distance_squared);
        for at in 0..count {
            let Neighbour { id, distance_squared } = self.found[at];
            let similarity = (0..library.views(id).len()).map(|pair| self.similarity(id, pair)).fold(0.0, f32::max);
            let factor = view_factor(similarity, view_weight);
            let weight = nearest / softened(distance_squared) * factor;
            shortlist.push(Retrieved { id, distance_squared, similarity, factor, weight });
        }
        shortlist.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight).then(a.id.cmp(&b.id)));
    }

    /// Fills the empty `votes` with the actions of the best cases. A case shares its weight among its views, by how
    /// well each matches.
    pub fn vote(&mut self, shortlist: &[Retrieved], view_weight: f32, votes: &mut Votes<'a, A>) {
        let Engine { config, library, .. } = self.engine;
        let best = &shortlist[..shortlist.len().min(config.neighbours)];
        let total: f32 = best.iter().map(|case| case.weight).sum();
        for case in best {
            let first = votes.len();
            for (pair, (_, action)) in library.views(case.id).iter().enumerate() {
                let similarity = self.similarity(case.id, pair);
                let is_best = similarity == case.similarity;
                votes.push((action, if is_best { case.factor } else { view_factor(similarity, view_weight) }));
            }
            let shared: f32 = votes[first..].iter().map(|vote| vote.1).sum();
            votes[first..].iter_mut().for_each(|vote| vote.1 = vote.1 / shared * (case.weight / total));
        }
    }

    /// For each of the best cases, how much further from `action` their blend would have been without it.
    pub fn credits(&mut self, shortlist: &[Retrieved], action: &A) -> SmallVec<[f32; MAX_SHORTLIST]>
    where
        A: Action,
    {
        let Engine { config, library, .. } = self.engine;
        let (mut votes, mut others, mut credits) = (Votes::new(), Votes::new(), SmallVec::new());
        self.vote(shortlist, config.view_weight, &mut votes);
        if votes.is_empty() {
            return credits;
        }
        let (miss, mut end) = (A::blend(&votes).distance(action), 0);
        for case in shortlist.iter().take(config.neighbours) {
            let start = end;
            end += library.views(case.id).len();
            others.clear();
            others.extend_from_slice(&votes[..start]);
            others.extend_from_slice(&votes[end..]);
            let total: f32 = others.iter().map(|vote| vote.1).sum();
            others.iter_mut().for_each(|vote| vote.1 /= total);
            credits.push(if total > 0.0 { A::blend(&others).distance(action) - miss } else { 0.0 });
        }
        credits
    }

    #[inline]
    fn similarity(&mut self, id: u32, pair: usize) -> f32 {
        let library = &self.engine.library;
        let number = pair * library.config().capacity + id as usize + 1;
        // The odd multiple keeps one case's views apart, whatever the capacity.
        let known = &mut self.similarities[(id as usize + pair * 67) % REMEMBERED];
        if known.0 as usize != number {
            *known = (number as u32, self.view.similarity(&library.views(id)[pair].0));
        }
        known.1
    }
}

/// What is left of a case's weight after comparing views.
#[inline]
fn view_factor(similarity: f32, view_weight: f32) -> f32 {
    libm::expf(view_weight * (similarity - 1.0))
}
