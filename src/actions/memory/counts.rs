//! How often each action has followed each context, in a table of fixed size.

use super::context::{CONTEXTS, Context};
use super::renaming::Renaming;
use crate::Label;
use crate::actions::intake::scene::NOTHING;

/// The most actions that one context keeps count of.
const FOLLOWERS: usize = 12;
/// The places where a context may be. A newcomer takes the least used.
const WAYS: usize = 4;
/// Contexts kept, whatever the number of cases.
const ENTRIES: usize = 9216;

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub context: Context,
    /// Includes followers that have lost their place.
    pub total: u16,
    pub actions: [Label; FOLLOWERS],
    pub counts: [u8; FOLLOWERS],
}

impl Tally {
    pub fn total(&self) -> f32 {
        f32::from(self.total)
    }

    pub fn followers(&self) -> impl Iterator<Item = (Label, f32)> {
        self.actions
            .into_iter()
            .zip(self.counts)
            .take_while(|&(action, _)| action != NOTHING)
            .map(|(action, count)| (action, f32::from(count)))
    }

    #[inline]
    pub fn count(&self, action: Label) -> f32 {
        let mut count = 0;
        for place in 0..FOLLOWERS {
            count |= u8::from(self.actions[place] == action).wrapping_neg() & self.counts[place];
        }
        count.into()
    }

    fn add(&mut self, action: Label) {
        let place = self.actions.iter().position(|&other| other == action).unwrap_or_else(|| {
            let rarest =
                (0..FOLLOWERS).min_by_key(|&place| (self.actions[place] != NOTHING, self.counts[place])).unwrap_or(0);
            (self.actions[rarest], self.counts[rarest]) = (action, 0);
            rarest
        });
        // Halving also lets old habits fade.
        if self.counts[place] == u8::MAX || self.total == u16::MAX {
            self.counts = self.counts.map(|count| count / 2);
            self.total /= 2;
        }
        self.counts[place] += 1;
        self.total += 1;
    }
}

#[derive(Clone, Debug)]
pub struct Counts(Vec<Option<Tally>>);

impl Counts {
    pub const BYTES: usize = ENTRIES * size_of::<Option<Tally>>();

    pub fn new() -> Self {
        Self(vec![None; ENTRIES])
    }

    fn places(&self, context: &Context) -> std::ops::Range<usize> {
        let first = ((u64::from(context.hash()) * (self.0.len() / WAYS) as u64) >> 32) as usize * WAYS;
        first..first + WAYS
    }

    pub fn get(&self, context: &Context) -> Option<&Tally> {
        self.0[self.places(context)].iter().flatten().find(|tally| tally.context == *context)
    }

    pub fn get_all<const N: usize>(&self, contexts: &[Option<Context>; N]) -> [Option<&Tally>; N] {
        contexts.each_ref().map(|context| self.get(context.as_ref()?))
    }

    /// In an order that [`Self::insert`] rebuilds exactly.
    pub fn iter(&self) -> impl Iterator<Item = &Tally> {
        self.0.iter().flatten()
    }

    pub fn add(&mut self, context: Context, action: Label) {
        let blank = || Tally { context, total: 0, actions: [NOTHING; _], counts: [0; _] };
        self.place_for(&context).get_or_insert_with(blank).add(action);
    }

    pub fn insert(&mut self, tally: Tally) {
        *self.place_for(&tally.context) = Some(tally);
    }

    /// Where `context` is counted, or else an emptied place for it.
    fn place_for(&mut self, context: &Context) -> &mut Option<Tally> {
        let places = self.places(context);
        let entries = &mut self.0[places];
        let found = entries.iter().position(|entry| entry.as_ref().is_some_and(|tally| tally.context == *context));
        let place = found.unwrap_or_else(|| {
            let least = (0..WAYS).min_by_key(|&place| entries[place].as_ref().map(|tally| tally.total)).unwrap_or(0);
            entries[least] = None;
            least
        });
        &mut entries[place]
    }

    pub fn retain(&mut self, keep: impl Fn(&Context) -> bool) {
        self.0.iter_mut().for_each(|entry| _ = entry.take_if(|tally| !keep(&tally.context)));
        // Empty places come last, as they do after loading.
        self.0.chunks_mut(WAYS).for_each(|entries| entries.sort_by_key(Option::is_none));
    }

    /// Adds the counts of `other`, in this table's terms. Counts of names that are dropped are left out.
    pub fn merge(&mut self, other: &Self, owner: impl Fn(u16) -> u16, action: &Renaming, setting: &Renaming) {
        for tally in other.iter() {
            let old = tally.context;
            if old.labels.iter().any(|&label| action.drops(label)) || setting.drops(old.setting) {
                continue;
            }
            let (labels, setting) = (action.all(old.labels), setting.of(old.setting));
            let context = Context { owner: owner(old.owner), labels, setting, ..old };
            for (follower, count) in tally.followers().filter(|&(follower, _)| !action.drops(follower)) {
                (0..count as u8).for_each(|_| self.add(context, action.of(follower)));
            }
        }
    }
}

/// The counts under each of a scene's contexts.
pub type Tallies<'a> = [Option<&'a Tally>; CONTEXTS];
