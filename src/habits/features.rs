//! Groups literals into features, of which each has at most one value in an event.

use smallvec::SmallVec;

use super::names::Names;
use super::player::Player;
use crate::Labels;
use crate::cases::{Literal, View};

/// The most features that are weighed. The most often present are chosen.
pub(super) const MAX_FEATURES: usize = 24;
/// The feature that no event mentions. Splitting by it is the guess that no literal matters.
pub(super) const NO_FEATURE: usize = 0;
/// The most flags that are weighed: the bits of a mask.
const MAX_FLAGS: usize = 64;
/// How much likelier to matter, before any evidence, is the feature that the game always writes first.
const LEADING_ODDS: f32 = 5.0;
/// The value of a feature that an event does not mention. Other values are at most [`Labels::MAX`].
pub(super) const ABSENT: u16 = 0;

#[derive(Clone, Copy, Debug)]
enum Feature {
    /// A predicate that never has two values at once.
    Predicate(u16),
    /// A mask of flags that never hold together, such as `sweep` and `thrust`. Any other literal is a flag.
    Flags(u64),
}

#[derive(Clone, Copy, Debug, Default)]
struct PredicateUse {
    events: u16,
    is_flag: bool,
    is_listed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Features {
    /// Each with the number of events that mention it.
    features: SmallVec<[(Feature, u16); MAX_FEATURES]>,
    /// Each with the last event that held it.
    flags: SmallVec<[(Literal, u16); MAX_FLAGS]>,
    /// The feature whose literal is written first in every event.
    leading: Option<usize>,
    predicates: Box<[PredicateUse]>,
    /// A row for each event, oldest first.
    values: Box<[[u16; MAX_FEATURES]]>,
}

impl Features {
    pub fn new(capacity: usize) -> Self {
        Self {
            features: SmallVec::new(),
            flags: SmallVec::new(),
            leading: None,
            predicates: vec![PredicateUse::default(); Labels::MAX].into(),
            values: vec![[ABSENT; MAX_FEATURES]; capacity].into(),
        }
    }

    /// Chooses the features of `player`'s events. Their order never depends on how names are numbered.
    pub fn fit(&mut self, player: &Player, names: &Names) {
        self.features.clear();
        self.features.push((Feature::Flags(0), u16::MAX));
        self.flags.clear();
        self.predicates.fill(PredicateUse::default());
        for (view, _) in player.events() {
            for (at, literal) in view.literals().iter().enumerate() {
                let used = &mut self.predicates[usize::from(literal.predicate)];
                let is_repeated = view.literals()[..at].iter().any(|other| other.predicate == literal.predicate);
                used.is_flag |= is_repeated || (used.events == 0 && names.is_bare(*literal));
                used.events += u16::from(!is_repeated);
            }
        }
        for (event, (view, _)) in (0..).zip(player.events()) {
            for &literal in view.literals() {
                let used = &mut self.predicates[usize::from(literal.predicate)];
                if used.is_flag {
                    match self.flags.iter_mut().find(|(flag, _)| *flag == literal) {
                        Some((_, last)) => *last = event,
                        None => keep_highest(&mut self.flags, (literal, event)),
                    }
                } else if !std::mem::replace(&mut used.is_listed, true) {
                    keep_highest(&mut self.features, (Feature::Predicate(literal.predicate), used.events));
                }
            }
        }
        self.group_flags(player);
        for (event, (view, _)) in player.events().enumerate() {
            self.values[event] = self.values_of(view);
        }
        self.leading = (0..self.len()).find(|&feature| {
            player.events().zip(&self.values).all(|((view, _), values)| {
                values[feature] != ABSENT && view.literals()[0] == self.literal(feature, values[feature])
            })
        });
    }

    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// How likely a feature is to matter before any evidence, in proportion to the others.
    pub fn odds(&self, feature: usize) -> f32 {
        if self.leading == Some(feature) { LEADING_ODDS } else { 1.0 }
    }

    pub fn value(&self, event: u16, feature: usize) -> u16 {
        self.values[usize::from(event)][feature]
    }

    pub fn values_of(&self, view: &View) -> [u16; MAX_FEATURES] {
        let (mut values, held) = ([ABSENT; MAX_FEATURES], self.flags_of(view));
        for (value, &(feature, _)) in values.iter_mut().zip(&self.features) {
            *value = match feature {
                Feature::Predicate(predicate) => {
                    let found = view.literals().iter().find(|literal| literal.predicate == predicate);
                    found.map_or(ABSENT, |literal| literal.value + 1)
                }
                Feature::Flags(mask) => (u64::BITS - (held & mask).leading_zeros()) as u16,
            };
        }
        values
    }

    /// The literal behind a value that is not [`ABSENT`].
    pub fn literal(&self, feature: usize, value: u16) -> Literal {
        match self.features[feature].0 {
            Feature::Predicate(predicate) => Literal::new(predicate, value - 1),
            Feature::Flags(_) => self.flags[usize::from(value - 1)].0,
        }
    }

    fn flags_of(&self, view: &View) -> u64 {
        self.flags.iter().enumerate().map(|(bit, &(flag, _))| u64::from(view.contains(flag)) << bit).sum()
    }

    fn group_flags(&mut self, player: &Player) {
        let (mut seen_with, mut events) = ([0; MAX_FLAGS], [0; MAX_FLAGS]);
        for held in player.events().map(|(view, _)| self.flags_of(view)) {
            for bit in (0..self.flags.len()).filter(|bit| held >> bit & 1 == 1) {
                seen_with[bit] |= held;
                events[bit] += 1;
            }
        }
        let mut grouped = 0;
        for first in 0..self.flags.len() {
            let (mut mask, mut present) = (0, 0);
            for bit in first..self.flags.len() {
                if grouped >> bit & 1 == 0 && seen_with[bit] & mask == 0 {
                    (mask, present) = (mask | 1 << bit, present + events[bit]);
                }
            }
            if mask != 0 {
                grouped |= mask;
                keep_highest(&mut self.features, (Feature::Flags(mask), present));
            }
        }
    }
}

/// Adds `new` to a list that must stay inline, in place of the lowest if it is full.
fn keep_highest<T, const N: usize>(list: &mut SmallVec<[(T, u16); N]>, new: (T, u16)) {
    if list.len() < N {
        list.push(new);
    } else if let Some(lowest) = list.iter_mut().min_by_key(|entry| entry.1).filter(|lowest| lowest.1 <= new.1) {
        *lowest = new;
    }
}
