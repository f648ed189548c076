//! Forecasts that wait to be checked, which is how the models learn.

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::actions::ActionConfig;
use crate::actions::experts::neighbourhood::Neighbourhood;
use crate::actions::experts::shortlist::Shortlist;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::Mode;
use crate::actions::knowledge::Knowledge;
use crate::actions::memory::question::Question;

/// The most samples that wait for their answer, and the most of those that wait for a change.
const WAITING: usize = 12;
const WAITING_FOR_CHANGE: usize = 3;
/// The samples in one round, in which the questions take turns.
const ROUND: u32 = 7;
/// A sample costs more than a search, and models change slowly. So after this many of a player's searches in placed play,
/// only one in a few is tried: a prime, so that it does not fall in step with a player's cycle.
const WARM_UP: u32 = 1000;
const SPACING: u32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PendingSample {
    /// The player's clock at the forecast.
    made: f64,
    beats: f32,
    question: Question,
    mode: Mode,
    shortlist: Shortlist,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PendingSamples([Option<PendingSample>; WAITING]);

impl PendingSamples {
    /// Perhaps tries a question on `neighbourhood`, which is the player's `number`th.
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
        let Some((question, beats)) = self.question(number / spacing, neighbourhood, clock, config) else { return };
        if let Some(free) = self.0.iter_mut().find(|sample| sample.is_none()) {
            let shortlist = Shortlist::new(neighbourhood, question, clock.when(beats), &knowledge.memory);
            *free = Some(PendingSample { made, beats, question, mode, shortlist });
        }
    }

    /// The question whose `turn` it is, and how many beats ahead it looks.
    fn question(
        &self,
        turn: u32,
        neighbourhood: &Neighbourhood,
        clock: &Clock,
        config: &ActionConfig,
    ) -> Option<(Question, f32)> {
        let (round, mut lookaheads) = (turn / ROUND, Question::lookaheads(neighbourhood.scene.mode, clock, config));
        match turn % ROUND {
            0 | 2 | 5 => lookaheads.next(),
            1 | 4 if neighbourhood.scene.held() > 0.0 => None,
            1 | 3 | 4 => {
                let waiting = self.0.iter().flatten().filter(|sample| sample.question == Question::Change).count();
                (waiting < WAITING_FOR_CHANGE).then_some((Question::Change, 0.0))
            }
            _ if round % 2 == 0 => {
                // The golden ratio spreads these times evenly.
                let share = f32::from((round as u16 / 2).wrapping_mul(40_503)) / 65_536.0;
                let frames = libm::ceilf(share * clock.reach(config) / clock.frame()).max(1.0);
                Some((Question::Between, frames * clock.frame()))
            }
            _ => lookaheads.skip(1).take(1 + (round as usize / 2) % config.steps).last(),
        }
    }

    /// Teaches the models from every sample that is answered by the player doing `action` now.
    pub fn resolve(&mut self, action: Label, is_change: bool, clock: &Clock, knowledge: &mut Knowledge) {
        let is_due = |sample: &PendingSample| match sample.question {
            Question::Change => is_change,
            _ => clock.has_reached(sample.made, sample.beats),
        };
        for place in &mut self.0 {
            if let Some(sample) = place.as_ref().filter(|sample| is_due(sample)) {
                knowledge.mixture.learn(
                    &sample.shortlist,
                    (sample.mode, sample.question),
                    &knowledge.memory,
                    action,
                    sample.learning_rate(),
                );
                *place = None;
            }
        }
    }
}

impl PendingSample {
    fn learning_rate(&self) -> f32 {
        match (self.mode, self.question) {
            // Turns start from weights that are nearly right, and noise would cost a slight bias its lead.
            (Mode::Turn | Mode::Reply, _) => 0.005,
            // These samples are few.
            (_, Question::Change) => 0.07,
            (Mode::Unplaced, _) => 0.035,
            (Mode::Placed, _) => 0.025,
        }
    }
}
