//! What a designer expects of players, before they have shown otherwise.

use std::cmp::Reverse;

use super::answer::Answer;
use super::player::Player;
use crate::cases::View;
use crate::{Label, SettingError};

/// The most seeds, and the most literals in them all. Their names must always fit beside others.
const MOST: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub given: View,
    pub action: Label,
    pub count: u32,
    pub total: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Seeds(pub Vec<Seed>);

impl Seeds {
    /// Adds `seed`, in place of any with its literals and action.
    pub fn insert(&mut self, seed: Seed) -> Result<(), SettingError> {
        SettingError::check("total", seed.total, 1..=1_000_000, "from 1 to 1,000,000")?;
        SettingError::check("count", seed.count, ..=seed.total, "at most `total`")?;
        if let Some(known) = self.0.iter_mut().find(|known| known.given == seed.given && known.action == seed.action) {
            *known = seed;
            return Ok(());
        }
        let literals: usize = self.0.iter().chain([&seed]).map(|seed| seed.given.len().max(1)).sum();
        SettingError::check("given", literals, ..=MOST, "at most 1,024 literals over all seeds")?;
        self.0.push(seed);
        Ok(())
    }

    /// Mixes in the most specific seeds that apply. Their share falls as the player's own occasions outnumber them.
    pub fn blend(&self, answer: &mut Answer, given: &View, player: Option<&Player>) {
        let holds = |part: &View, whole: &View| part.literals().iter().all(|&literal| whole.contains(literal));
        let applying = self.0.iter().filter(|seed| holds(&seed.given, given));
        let Some(Seed { given, .. }) = applying.min_by_key(|seed| Reverse(seed.given.len())) else { return };
        let seeds = || self.0.iter().filter(|seed| seed.given == *given);
        let seen = || player.into_iter().flat_map(Player::events).filter(|(view, _)| holds(given, view));

        let seeded = seeds().map(|seed| seed.total).fold(seeds().map(|seed| seed.count).sum(), u32::max) as f32;
        let all = seeded + seen().count() as f32;
        let share = seeded / all;
        answer.scale(1.0 - share);
        seeds().for_each(|seed| answer.add(seed.action, share * seed.count as f32 / all));
        seen().for_each(|&(_, action)| answer.add(action, share / all));
    }
}
