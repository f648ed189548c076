//! The answer to one question: a probability for every action that has been seen.

use std::fmt;

use crate::actions::experts::neighbourhood::Neighbourhood;
use crate::actions::experts::shortlist::SHORTLIST;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::NOTHING;
use crate::{Label, Labels};

/// One action and its chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Likely<'a> {
    /// Its name.
    pub action: &'a str,
    /// From 0 to 1.
    pub probability: f64,
    /// For [`next_change`](super::ActionForecast::next_change), the seconds until it starts, if it is the next.
    pub starts_in: Option<f64>,
}

/// The likeliest actions, at most twelve, and their chances.
///
/// The chances sum to less than 1. The rest belongs to other actions, seen or not.
#[derive(Clone, Copy)]
pub struct Distribution<'a> {
    names: &'a Labels,
    neighbourhood: &'a Neighbourhood,
    clock: &'a Clock,
    is_change: bool,
    /// Likeliest first.
    listed: [(Label, f32); SHORTLIST],
    len: usize,
    /// The chance of each action that is known but not listed; 0 once a mask has been applied.
    unlisted: f32,
}

impl<'a> Distribution<'a> {
    /// `odds` are against all the actions that they leave out.
    pub(in crate::actions) fn new(
        names: &'a Labels,
        neighbourhood: &'a Neighbourhood,
        clock: &'a Clock,
        is_change: bool,
        odds: impl Iterator<Item = (Label, f32)>,
    ) -> Self {
        let mut listed = [(NOTHING, 0.0); SHORTLIST];
        let len = listed.iter_mut().zip(odds).map(|(slot, entry)| *slot = entry).count();
        // One share is for an action that has never been seen.
        let others = names.len().saturating_sub(len + usize::from(is_change)) + 1;
        Self { names, neighbourhood, clock, is_change, listed, len, unlisted: 1.0 / others as f32 }.normalised(1.0)
    }

    fn normalised(mut self, rest: f32) -> Self {
        let listed = &mut self.listed[..self.len];
        let total = (rest + listed.iter().map(|(_, odds)| odds).sum::<f32>()).max(f32::MIN_POSITIVE);
        listed.iter_mut().for_each(|(_, odds)| *odds /= total);
        // The sort is stable, so that a mask keeps the order of equals. It does not allocate for so few.
        listed.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { unlisted: self.unlisted / total, ..self }
    }

    /// Levels the current action with those that lead it, and puts it first, if none leads by more than `margin`.
    pub(super) fn staying_within(mut self, margin: f32) -> Self {
        let (listed, current) = (&mut self.listed[..self.len], self.neighbourhood.scene.action());
        let place = listed.iter().position(|&(action, _)| action == current);
        if let Some(place) = place.filter(|&place| listed[0].1 - listed[place].1 < margin) {
            let level = &mut listed[..=place];
            let mean = level.iter().map(|(_, chance)| chance).sum::<f32>() / level.len() as f32;
            level.iter_mut().for_each(|(_, chance)| *chance = mean);
            level.rotate_right(1);
        }
        self
    }

    /// The likeliest action.
    pub fn best(&self) -> Option<Likely<'a>> {
        self.iter().next()
    }

    /// The listed actions, likeliest first.
    pub fn iter(&self) -> impl Iterator<Item = Likely<'a>> + use<'a> {
        let Self { names, neighbourhood, clock, is_change, listed, len, .. } = *self;
        listed.into_iter().take(len).map(move |(action, probability)| Likely {
            action: names.name(action),
            probability: probability.into(),
            starts_in: is_change.then(|| neighbourhood.seconds_until(action, clock)),
        })
    }

    /// The chance of `action`, listed or not; 0 if it has never been seen.
    pub fn probability(&self, action: &str) -> f64 {
        self.names.get(action).map_or(0.0, |action| self.chance(action).into())
    }

    fn chance(&self, action: Label) -> f32 {
        let is_excluded = self.is_change && action == self.neighbourhood.scene.action();
        let listed = self.listed[..self.len].iter().find(|&&(other, _)| other == action);
        listed.map_or(if is_excluded { 0.0 } else { self.unlisted }, |&(_, probability)| probability)
    }

    /// The chances given that only the actions that are `legal` can happen. An action left off the list then has none.
    #[must_use]
    pub fn only(self, mut legal: impl FnMut(&str) -> bool) -> Self {
        let mut masked = Self { len: 0, unlisted: 0.0, ..self };
        let mut rest = 0.0;
        let listed = self.listed.into_iter().take(self.len).map(|(action, _)| action);
        let unlisted =
            self.names.iter().map(|(action, _)| action).filter(|&action| listed.clone().all(|other| other != action));
        for action in listed.clone().chain(unlisted) {
            let chance = self.chance(action);
            if chance == 0.0 || !legal(self.names.name(action)) {
                continue;
            }
            match masked.listed.get_mut(masked.len) {
                Some(slot) => (*slot, masked.len) = ((action, chance), masked.len + 1),
                None => rest += chance,
            }
        }
        masked.normalised(rest)
    }
}

impl fmt::Debug for Distribution<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
