//! What a player seems to be doing.

use serde::{Deserialize, Serialize};

use crate::{Label, Labels};

/// How many behaviours are ranked.
const RANKED: usize = 8;

/// A behaviour, and the chance that it is the next to be completed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess<'a> {
    /// The behaviour's name.
    pub name: &'a str,
    /// From 0 to 1.
    pub probability: f32,
}

/// The likeliest few behaviours, by number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Label, f32)>", into = "Vec<(Label, f32)>")]
pub(crate) struct Ranking {
    best: [(Label, f32); RANKED],
    len: usize,
}

impl Ranking {
    pub const EMPTY: Self = Self { best: [(Label(0), 0.0); RANKED], len: 0 };

    /// Ranks behaviours by probability. A tie goes to the earlier.
    pub fn of(chances: impl Iterator<Item = (Label, f32)>) -> Self {
        let mut ranking = Self::EMPTY;
        for chance in chances {
            if ranking.len == RANKED && ranking.best[RANKED - 1].1 >= chance.1 {
                continue;
            }
            let mut place = ranking.len.min(RANKED - 1);
            ranking.len = place + 1;
            while place > 0 && ranking.best[place - 1].1 < chance.1 {
                ranking.best[place] = ranking.best[place - 1];
                place -= 1;
            }
            ranking.best[place] = chance;
        }
        ranking
    }

    /// For changing the chances in a way that keeps their order.
    pub fn best_mut(&mut self) -> &mut [(Label, f32)] {
        &mut self.best[..self.len]
    }

    pub fn best(&self) -> &[(Label, f32)] {
        &self.best[..self.len]
    }
}

impl From<Vec<(Label, f32)>> for Ranking {
    fn from(chances: Vec<(Label, f32)>) -> Self {
        Self::of(chances.into_iter().filter(|(_, chance)| (0.0..=1.0).contains(chance)))
    }
}

impl From<Ranking> for Vec<(Label, f32)> {
    fn from(ranking: Ranking) -> Self {
        ranking.best().to_vec()
    }
}

/// The behaviours that a player may be carrying out, likeliest first.
#[derive(Clone, Copy)]
pub struct Recognition<'a> {
    ranking: Ranking,
    names: &'a Labels,
}

impl<'a> Recognition<'a> {
    pub(crate) fn new(ranking: Ranking, names: &'a Labels) -> Self {
        Self { ranking, names }
    }

    /// The likeliest behaviour, or `None` for "unknown": the play is like nothing that has led to a goal.
    pub fn likeliest(&self) -> Option<Guess<'a>> {
        self.ranked().next()
    }

    /// The likeliest behaviour and up to seven runners-up.
    pub fn ranked(&self) -> impl Iterator<Item = Guess<'a>> + use<'a> {
        let names = self.names;
        let best = self.ranking.best.into_iter().take(self.ranking.len);
        best.map(|(behaviour, probability)| Guess { name: names.name(behaviour), probability })
    }

    /// The chance that it is none of those ranked.
    pub fn unknown(&self) -> f32 {
        (1.0 - self.ranked().map(|guess| guess.probability).sum::<f32>()).max(0.0)
    }
}

impl PartialEq for Recognition<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.ranked().eq(other.ranked())
    }
}

impl std::fmt::Debug for Recognition<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.ranked().map(|guess| (guess.name, guess.probability))).finish()
    }
}
