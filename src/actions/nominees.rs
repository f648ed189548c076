//! Every action that the cases or the counts speak for.

use super::contexts::{Context, Question};
use super::counts::{Counts, Tally};
use super::future::When;
use super::recall::{Recall, Witness};
use super::scene::NOTHING;
use crate::Label;

/// More than are ever worth considering. Any further ones share the last place, and are never chosen.
const ROOM: usize = 64;
/// The size of the table from labels to places.
const TABLE: usize = 256;
/// A witness with less weight is not worth looking up a sequel for.
const SLIGHT: f32 = 0.015;

#[derive(Clone, Copy)]
pub(super) struct Nominee {
    pub action: Label,
    /// The weight of the witnesses who did it, and their number.
    pub weight: f32,
    pub votes: f32,
    /// The weight of those who did it a beat sooner.
    pub sooner: f32,
    /// Its weight if each witness is followed only to their first change, and counts take over from there.
    /// That averages out the luck in the rest of a single future.
    pub sequel: f32,
    /// Its share of a few broad counts, which only helps it onto the ballot.
    habit: f32,
}

pub(super) struct Nominees {
    all: [Nominee; ROOM + 1],
    len: usize,
    /// By label, with linear probing: a place in `all` plus 1, or 0.
    table: [u8; TABLE],
}

impl Nominees {
    pub fn gather(
        recall: &Recall,
        question: Question,
        when: When,
        counts: &Counts,
        habits: [Option<&Tally>; 3],
    ) -> Self {
        let blank = Nominee { action: NOTHING, weight: 0.0, votes: 0.0, sooner: 0.0, sequel: 0.0, habit: 0.0 };
        let mut nominees = Self { all: [blank; _], len: 0, table: [0; _] };
        let current = recall.scene.action();
        // The current action comes first, and is always on the ballot unless the question is what will replace it.
        nominees.entry(current).habit = f32::MAX;
        for witness in recall.witnesses.iter().filter(|witness| witness.weight > 0.0) {
            let answer = match question {
                Question::Change => witness.future.first_change().map(|(action, _)| action),
                _ => witness.future.at(when, current),
            };
            let Some(answer) = answer else { continue };
            let mut left = witness.weight;
            if question != Question::Change {
                let sooner = witness.future.at(When { beats: when.beats - 1.0, ..when }, current);
                nominees.entry(sooner.unwrap_or(answer)).sooner += witness.weight;
                left = nominees.follow_sequel(witness, when, counts);
            }
            let nominee = nominees.entry(answer);
            nominee.weight += witness.weight;
            nominee.votes += 1.0;
            nominee.sequel += left;
        }
        for tally in habits.into_iter().flatten() {
            let share = 0.5 / (tally.total() + 1.0);
            tally.followers().for_each(|(action, count)| nominees.entry(action).habit += share * count);
        }
        nominees
    }

    /// Spreads the witness's weight over what usually follows their first change, and returns what is left of it.
    fn follow_sequel(&mut self, witness: &Witness, when: When, counts: &Counts) -> f32 {
        let change = witness
            .future
            .first_change()
            .filter(|&(_, start)| witness.weight > SLIGHT && start < when.beats - when.slack);
        let sequel =
            change.and_then(|(next, start)| counts.get(&Context::sequel(next, (when.beats - start + 0.5) as u16)));
        let Some(tally) = sequel else { return witness.weight };
        let share = witness.weight / (tally.total() + 0.3);
        tally.followers().for_each(|(action, count)| self.entry(action).sequel += share * count);
        0.3 * share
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
    fn entry(&mut self, action: Label) -> &mut Nominee {
        if self.len == ROOM {
            return &mut self.all[self.table[self.probe(action)].checked_sub(1).map_or(ROOM, usize::from)];
        }
        // Whether an action is new is too irregular to branch on.
        let slot = &mut self.table[self.probe(action)];
        let is_new = *slot == 0;
        self.len += usize::from(is_new);
        *slot = std::hint::select_unpredictable(is_new, self.len as u8, *slot);
        let nominee = &mut self.all[usize::from(*slot) - 1];
        nominee.action = action;
        nominee
    }

    /// The `N` with the most support, or as many as there are.
    pub fn best<const N: usize>(&self, question: Question) -> impl Iterator<Item = &Nominee> {
        let mut order = [0; ROOM];
        for (place, (entry, nominee)) in order.iter_mut().zip(&self.all[..self.len]).enumerate() {
            // The place goes in the lowest bits, so that plain integers are sorted.
            *entry = !((nominee.weight + nominee.sequel + nominee.habit).to_bits() | (ROOM as u32 - 1)) | place as u32;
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
