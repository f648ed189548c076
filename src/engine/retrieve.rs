//! Retrieval: states make the shortlist, and views rank it.

use smallvec::SmallVec;

use super::Engine;
use super::config::{MAX_PAIRS, MAX_SHORTLIST};
use crate::cases::View;
use crate::index::Neighbour;

/// A case on the shortlist.
#[derive(Clone, Copy)]
pub(super) struct Retrieved {
    pub id: u32,
    pub distance_squared: f32,
    /// How well its state and its best view match, together.
    weight: f32,
}

pub(super) type Shortlist = SmallVec<[Retrieved; MAX_SHORTLIST]>;

/// Actions, with weights that sum to 1.
pub(super) type Votes<'a, A> = SmallVec<[(&'a A, f32); MAX_PAIRS]>;

/// What is left of a case's weight after comparing views.
fn view_factor(query: &View, stored: &View, view_weight: f32) -> f32 {
    libm::expf(view_weight * (query.similarity(stored) - 1.0))
}

impl<const D: usize, A, P> Engine<D, A, P> {
    /// The nearest states, the best combined match first.
    pub(super) fn shortlist(&self, state: &[f32; D], view: &View, view_weight: f32) -> Shortlist {
        let mut found = [Neighbour::default(); MAX_SHORTLIST];
        let found = self.library.nearest(state, &self.config.weights, &mut found[..self.config.shortlist()]);
        // States within the novelty threshold are as good as the same, so no weight may tell them far apart.
        let novelty = self.library.config().novelty;
        let softened = |case: &Neighbour| (case.distance_squared + novelty * novelty).clamp(1e-12, f32::MAX);
        let nearest = found.first().map_or(1.0, softened);
        let retrieve = |case: &Neighbour| {
            let similarities = self.library.views(case.id).iter().map(|(stored, _)| view.similarity(stored));
            let unlike = 1.0 - similarities.fold(0.0, f32::max);
            let weight = nearest / softened(case) * libm::expf(-view_weight * unlike);
            Retrieved { id: case.id, distance_squared: case.distance_squared, weight }
        };
        let mut shortlist: Shortlist = found.iter().map(retrieve).collect();
        shortlist.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight).then(a.id.cmp(&b.id)));
        shortlist
    }

    /// The actions of the best cases. A case shares its weight among its views, by how well each matches.
    pub(super) fn votes(&self, shortlist: &[Retrieved], view: &View, view_weight: f32) -> Votes<'_, A> {
        let best = &shortlist[..shortlist.len().min(self.config.neighbours)];
        let total: f32 = best.iter().map(|case| case.weight).sum();
        let mut votes = Votes::new();
        for case in best {
            let first = votes.len();
            let pairs = self.library.views(case.id);
            if let [(_, only)] = pairs {
                votes.push((only, case.weight / total));
                continue;
            }
            votes.extend(pairs.iter().map(|(stored, action)| (action, view_factor(view, stored, view_weight))));
            let shared: f32 = votes[first..].iter().map(|vote| vote.1).sum();
            votes[first..].iter_mut().for_each(|vote| vote.1 = vote.1 / shared * (case.weight / total));
        }
        votes
    }
}
