//! One question about one player, at their latest moment.

use super::neighbourhood::{NEIGHBOURS, Neighbour, Neighbourhood};
use crate::Label;
use crate::actions::ActionConfig;
use crate::actions::intake::clock::{Clock, When};
use crate::actions::intake::scene::NOTHING;
use crate::actions::memory::future::Future;
use crate::actions::memory::question::Question;
use crate::cases::CaseVote;

/// A time within this share of a lookahead counts as that lookahead.
const NEAR_ENOUGH: f32 = 0.21;

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub neighbourhood: &'a Neighbourhood,
    pub question: Question,
    /// The time in question, counted from the search.
    pub when: When,
    /// Beats from the search to the latest moment, in which the action has not changed.
    pub since: f32,
    /// That time as a multiple of the lookahead whose counts are used.
    pub stretch: f32,
}

impl<'a> Query<'a> {
    /// Asks for the next different action.
    pub fn change(neighbourhood: &'a Neighbourhood, clock: &Clock) -> Self {
        let since = clock.since(neighbourhood.made).max(0.0);
        Self { neighbourhood, question: Question::Change, when: clock.when(since), since, stretch: 1.0 }
    }

    /// Asks for the action so many `frames` ahead: at least one, and at most as far as the settings reach.
    pub fn ahead(neighbourhood: &'a Neighbourhood, clock: &Clock, config: &ActionConfig, frames: f32) -> Self {
        let query = Self::change(neighbourhood, clock);
        let beats = (frames.max(1.0) * clock.frame()).min(clock.reach(config)) + query.since;
        let miss = |stretch: f32| (stretch - 1.0).abs();
        let (nearest, stretch) = Question::lookaheads(neighbourhood.scene.mode, clock, config)
            .map(|(question, lookahead)| (question, beats / lookahead))
            .min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)))
            .unwrap_or((Question::First(1), 1.0));
        let question = if miss(stretch) <= NEAR_ENOUGH { nearest } else { Question::Between(nearest.lookahead()) };
        Self { question, when: clock.when(beats), stretch, ..query }
    }

    /// What each neighbour says. One that does not answer has no weight.
    pub fn votes(&self) -> [CaseVote<Label>; NEIGHBOURS] {
        self.neighbourhood.neighbours.each_ref().map(|&Neighbour { weight, ref future, case }| {
            let (said, weight) = self.answer(future).map_or((NOTHING, 0.0), |said| (said, weight));
            CaseVote { case, said, weight }
        })
    }

    /// What a similar case says: nothing if it does not reach so far, or if its action would have ended by now.
    #[inline]
    pub fn answer(&self, future: &Future) -> Option<Label> {
        let change = future.first_change();
        if change.is_some_and(|(_, start)| start < self.since + self.when.slack) {
            return None;
        }
        match self.question {
            Question::Change => change.map(|(action, _)| action),
            _ => future.at(self.when, self.neighbourhood.scene.action()),
        }
    }
}
