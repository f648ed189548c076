//! What a player seems to be doing.

use super::Ranking;
use crate::Labels;

/// A behaviour, and the chance that it is the next to be completed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess<'a> {
    /// The behaviour's name.
    pub name: &'a str,
    /// From 0 to 1.
    pub probability: f32,
}

/// The behaviours that a player may be carrying out, likeliest first.
///
/// ```
/// use forecase::{Sighting, Tracker};
///
/// let mut tracker = Tracker::default();
/// for (turn, goal) in (0..20).zip(["mine", "build"].into_iter().cycle()) {
///     tracker.observe(Sighting::unplaced(f64::from(turn), 7).events(goal))?;
/// }
/// let next = tracker.behaviour(7).unwrap();
/// assert_eq!(next.likeliest().unwrap().name, "mine");
/// assert!(next.unknown() > 0.0);
/// # Ok::<(), forecase::ObserveError>(())
/// ```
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
        self.ranking.into_iter().map(|(behaviour, probability)| Guess { name: names.name(behaviour), probability })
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
