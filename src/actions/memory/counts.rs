//! How often each action has followed each context, in a table of fixed size.

use serde::{Deserialize, Serialize};

use super::context::{CONTEXTS, Context};
use crate::Label;
use crate::actions::intake::scene::NOTHING;

/// The most actions that one context keeps count of.
const FOLLOWERS: usize = 12;
/// The places where a context may be. A newcomer takes the least used.
const WAYS: usize = 4;
/// Contexts kept, whatever the number of cases.
const ENTRIES: usize = 9216;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tally {
    context: Context,
    /// Includes followers that have lost their place.
    total: u16,
    actions: [Label; FOLLOWERS],
    counts: [u8; FOLLOWERS],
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<Option<Tally>>")]
pub struct Counts(Vec<Option<Tally>>);

impl TryFrom<Vec<Option<Tally>>> for Counts {
    type Error = &'static str;

    fn try_from(mut entries: Vec<Option<Tally>>) -> Result<Self, Self::Error> {
        entries.shrink_to_fit();
        if entries.len() >= WAYS { Ok(Self(entries)) } else { Err("the table of action counts is too small") }
    }
}

impl Counts {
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

    pub fn add(&mut self, context: Context, action: Label) {
        let places = self.places(&context);
        let entries = &mut self.0[places];
        if let Some(tally) = entries.iter_mut().flatten().find(|tally| tally.context == context) {
            return tally.add(action);
        }
        let Some(entry) = entries.iter_mut().min_by_key(|entry| entry.as_ref().map(|tally| tally.total)) else {
            return;
        };
        entry.insert(Tally { context, total: 0, actions: [NOTHING; _], counts: [0; _] }).add(action);
    }

    pub fn retain(&mut self, keep: impl Fn(&Context) -> bool) {
        self.0.iter_mut().for_each(|entry| _ = entry.take_if(|tally| !keep(&tally.context)));
    }

    /// Adds the counts of `other`, whose owners and labels are translated into this table's.
    pub fn merge(
        &mut self,
        other: &Self,
        owner: impl Fn(u16) -> u16,
        label: impl Fn(Label) -> Label,
        setting: impl Fn(Label) -> Label,
    ) {
        for tally in other.0.iter().flatten() {
            let context = Context {
                owner: owner(tally.context.owner),
                labels: tally.context.labels.map(&label),
                setting: setting(tally.context.setting),
                ..tally.context
            };
            for (action, count) in tally.followers() {
                (0..count as u8).for_each(|_| self.add(context, label(action)));
            }
        }
    }
}

/// The chance of `action` under each context. One that is seldom seen leans on the first, which is the most general.
pub fn chances(tallies: &Tallies, action: Label) -> [f32; CONTEXTS] {
    let smooth = |tally: Option<&Tally>, prior: f32, strength: f32| {
        tally.map_or(prior, |tally| (tally.count(action) + strength * prior) / (tally.total() + strength))
    };
    let general = smooth(tallies[0], 0.2, 2.0);
    std::array::from_fn(|shape| if shape == 0 { general } else { smooth(tallies[shape], general, 1.5) })
}

pub type Tallies<'a> = [Option<&'a Tally>; CONTEXTS];
