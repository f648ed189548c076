//! Forecasts that wait to be checked, which is how the mixture learns.

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::actions::ActionConfig;
use crate::actions::experts::neighbourhood::{NEIGHBOURS, Neighbourhood};
use crate::actions::experts::query::Query;
use crate::actions::experts::shortlist::Shortlist;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::Mode;
use crate::actions::knowledge::Knowledge;
use crate::actions::memory::question::Question;
use crate::actions::mixture::sample::Sample;
use crate::cases::CaseVote;

/// The most samples that wait for their answer, and the most of those that wait for a change.
const WAITING: usize = 12;
const WAITING_FOR_CHANGE: usize = 3;
/// The samples in one round, in which the questions take turns.
const ROUND: u32 = 7;
/// A sample costs more than a search, and weights change slowly. So after this many of a player's searches in placed
/// play, only one in a few is sampled: a prime, so that it does not fall in step with a player's cycle.
const WARM_UP: u32 = 1000;
const SPACING: u32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PendingSample {
    /// The player's clock at the forecast.
    made: f64,
    beats: f32,
    sample: Sample,
    votes: [CaseVote<Label>; NEIGHBOURS],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingSamples(Box<[Option<PendingSample>]>);

impl PendingSamples {
    pub const BYTES: usize = WAITING * size_of::<PendingSample>();

    pub fn new() -> Self {
        Self(vec![None; WAITING].into())
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    /// Perhaps takes a sample of `neighbourhood`, which is the player's `number`th.
    pub fn open(
        &mut self,
        number: u32,
        neighbourhood: &Neighbourhood,
        clock: &Clock,
        config: &ActionConfig,
        knowledge: &Knowledge,
    ) {
        let (mode, made) = (neighbourhood.scene.mode, neighbourhood.made);
        let spacing = if mode == Mode::Placed && number > WARM_UP { SPACING } else { 1 };
        if !number.is_multiple_of(spacing) {
            return;
        }
        let Some(query) = self.query(number / spacing, neighbourhood, clock, config) else { return };
        if let Some(free) = self.0.iter_mut().find(|pending| pending.is_none()) {
            let sample = Sample::new(&Shortlist::new(&query, &knowledge.memory));
            *free = Some(PendingSample { made, beats: query.when.beats, sample, votes: query.votes() });
        }
    }

    /// The query whose `turn` it is.
    fn query<'a>(
        &self,
        turn: u32,
        neighbourhood: &'a Neighbourhood,
        clock: &Clock,
        config: &ActionConfig,
    ) -> Option<Query<'a>> {
        let (round, mut lookaheads) = (turn / ROUND, Question::lookaheads(neighbourhood.scene.mode, clock, config));
        let frames = match turn % ROUND {
            0 | 2 | 5 => lookaheads.next()?.1 / clock.frame(),
            1 | 4 if neighbourhood.scene.held() > 0.0 => return None,
            1 | 3 | 4 => {
                let waiting = self.0.iter().flatten().filter(|pending| pending.sample.question == Question::Change);
                return (waiting.count() < WAITING_FOR_CHANGE).then(|| Query::change(neighbourhood, clock));
            }
            _ if round % 2 == 0 => {
                // The golden ratio spreads these times evenly.
                let share = f32::from((round as u16 / 2).wrapping_mul(40_503)) / 65_536.0;
                libm::ceilf(share * clock.reach(config) / clock.frame())
            }
            _ => lookaheads.skip(1).take(1 + (round as usize / 2) % config.steps).last()?.1 / clock.frame(),
        };
        Some(Query::ahead(neighbourhood, clock, config, frames))
    }

    /// Teaches the mixture, and credits the cases, from every sample that is answered by the player doing `action` now.
    pub fn resolve(&mut self, action: Label, is_change: bool, clock: &Clock, knowledge: &mut Knowledge) {
        let is_due = |pending: &PendingSample| match pending.sample.question {
            Question::Change => is_change,
            _ => clock.has_reached(pending.made, pending.beats),
        };
        for place in &mut self.0 {
            if let Some(pending) = place.as_ref().filter(|pending| is_due(pending)) {
                knowledge.mixture.learn(&pending.sample, action);
                knowledge.memory.cases.credit_choice(&pending.votes, &action);
                *place = None;
            }
        }
    }
}
