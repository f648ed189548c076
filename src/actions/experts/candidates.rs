//! Every action that the cases or the counts speak for.

use super::neighbourhood::Neighbour;
use super::query::Query;
use crate::Label;
use crate::actions::intake::clock::When;
use crate::actions::intake::scene::NOTHING;
use crate::actions::memory::context::Context;
use crate::actions::memory::counts::{Counts, Tally};
use crate::actions::memory::question::Question;

/// More than are ever worth considering. Any further ones share the last place, and are never chosen.
const ROOM: usize = 64;
/// The size of the table from labels to places.
const TABLE: usize = 256;
/// A neighbour with less weight is not worth looking up a continuation for.
const SLIGHT: f32 = 0.015;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub action: Label,
    /// The weight of the neighbours who did it, and their number.
    pub weight: f32,
    pub votes: f32,
    /// The weight of those who did it a beat sooner, a beat later, and next at any time.
    pub sooner: f32,
    pub later: f32,
    pub next: f32,
    /// The similarity of the most similar neighbour who did it.
    pub nearest: f32,
    /// Its weight if each neighbour is followed only to their first change, and counts take over from there.
    /// That averages out the luck in the rest of a single future.
    pub continuation: f32,
    /// The same from counts alone: its share of what follows the current action's successors.
    pub chain: f32,
    /// Its share of a few broad counts, which only helps it onto the shortlist.
    frequency: f32,
}

pub struct Candidates {
    /// The weight of the neighbours that answer.
    pub weight: f32,
    all: [Candidate; ROOM + 1],
    len: usize,
    /// By label, with linear probing: a place in `all` plus 1, or 0.
    table: [u8; TABLE],
}

impl Candidates {
    pub fn gather(query: &Query, counts: &Counts, broad: [Option<&Tally>; 3]) -> Self {
        let Query { neighbourhood, question, when, .. } = *query;
        let blank = Candidate {
            action: NOTHING,
            weight: 0.0,
            votes: 0.0,
            sooner: 0.0,
            later: 0.0,
            next: 0.0,
            nearest: 0.0,
            continuation: 0.0,
            chain: 0.0,
            frequency: 0.0,
        };
        let mut candidates = Self { weight: 0.0, all: [blank; _], len: 0, table: [0; _] };
        let current = neighbourhood.scene.action();
        // The current action comes first, and is always on the shortlist unless the question is what will replace it.
        candidates.entry(current).frequency = f32::MAX;
        for neighbour in neighbourhood.neighbours.iter().filter(|neighbour| neighbour.weight > 0.0) {
            let Some(answer) = query.answer(&neighbour.future) else { continue };
            candidates.weight += neighbour.weight;
            let mut left = neighbour.weight;
            if question != Question::Change {
                let [sooner, later] =
                    [-1.0, 1.0].map(|shift| neighbour.future.at(When { beats: when.beats + shift, ..when }, current));
                let next = neighbour.future.first_change().map_or(current, |(next, _)| next);
                candidates.entry(sooner.unwrap_or(answer)).sooner += neighbour.weight;
                candidates.entry(later.unwrap_or(answer)).later += neighbour.weight;
                candidates.entry(next).next += neighbour.weight;
                left = candidates.follow_continuation(neighbour, when, counts);
            }
            let candidate = candidates.entry(answer);
            candidate.weight += neighbour.weight;
            candidate.votes += 1.0;
            candidate.nearest = candidate.nearest.max(neighbour.weight * neighbourhood.similarity);
            candidate.continuation += left;
        }
        if question != Question::Change
            && let Some(successors) = counts.get(&Context::successors(&neighbourhood.scene))
        {
            candidates.follow_successors(successors, when, counts);
        }
        for tally in broad.into_iter().flatten() {
            let share = 0.5 / (tally.total() + 1.0);
            tally.followers().for_each(|(action, count)| candidates.entry(action).frequency += share * count);
        }
        candidates
    }

    /// Spreads the neighbour's weight over what usually follows their first change, and returns what is left of it.
    fn follow_continuation(&mut self, neighbour: &Neighbour, when: When, counts: &Counts) -> f32 {
        let change = neighbour
            .future
            .first_change()
            .filter(|&(_, start)| neighbour.weight > SLIGHT && start < when.beats - when.slack);
        let continuation = change
            .and_then(|(next, start)| counts.get(&Context::continuation(next, (when.beats - start + 0.5) as u16)));
        let Some(tally) = continuation else { return neighbour.weight };
        let share = neighbour.weight / (tally.total() + 0.3);
        tally.followers().for_each(|(action, count)| self.entry(action).continuation += share * count);
        0.3 * share
    }

    /// Takes each successor to start half-way to the time in question.
    fn follow_successors(&mut self, successors: &Tally, when: When, counts: &Counts) {
        for (next, count) in successors.followers() {
            let share = count / (successors.total() + 1.0);
            let Some(tally) = counts.get(&Context::continuation(next, (0.5 * when.beats + 0.5) as u16)) else {
                self.entry(next).chain += share;
                continue;
            };
            let share = share / tally.total().max(1.0);
            tally.followers().for_each(|(action, count)| self.entry(action).chain += share * count);
        }
    }

    /// Where `action` is in the table, or would go.
    #[inline]
    fn probe(&self, action: Label) -> usize {
        let mut at = action.index() % TABLE;
        while (self.table[at] != 0) & (self.all[usize::from(self.table[at]).saturating_sub(1)].action != action) {
            at = (at + 1) % TABLE;
        }
        at
    }

    #[inline]
    fn entry(&mut self, action: Label) -> &mut Candidate {
        if self.len == ROOM {
            return &mut self.all[self.table[self.probe(action)].checked_sub(1).map_or(ROOM, usize::from)];
        }
        // Whether an action is new is too irregular to branch on.
        let slot = &mut self.table[self.probe(action)];
        let is_new = *slot == 0;
        self.len += usize::from(is_new);
        *slot = std::hint::select_unpredictable(is_new, self.len as u8, *slot);
        let candidate = &mut self.all[usize::from(*slot) - 1];
        candidate.action = action;
        candidate
    }

    /// The `N` with the most support, or as many as there are.
    pub fn best<const N: usize>(&self, question: Question) -> impl Iterator<Item = &Candidate> {
        let mut order = [0; ROOM];
        for (place, (entry, candidate)) in order.iter_mut().zip(&self.all[..self.len]).enumerate() {
            let support = candidate.weight + candidate.continuation + 0.3 * candidate.chain + candidate.frequency;
            // The place goes in the lowest bits, so that plain integers are sorted.
            *entry = !(support.to_bits() | (ROOM as u32 - 1)) | place as u32;
        }
        let candidates = usize::from(question == Question::Change)..self.len;
        if candidates.len() > N {
            order[candidates.clone()].select_nth_unstable(N);
            // Selection leaves no defined order, and the order of sums must be the same in every build.
            order[candidates.start..][..N].sort_unstable();
        }
        candidates.take(N).map(move |place| &self.all[order[place] as usize % ROOM])
    }
}
