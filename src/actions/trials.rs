//! Forecasts that wait to be checked, which is how the judges learn.

use serde::{Deserialize, Serialize};

use super::ActionConfig;
use super::ballot::Ballot;
use super::clock::Clock;
use super::contexts::Question;
use super::knowledge::Knowledge;
use super::recall::Recall;
use super::scene::Style;
use crate::Label;

/// The most trials that wait for their answer, and the most of those that wait for a change.
const WAITING: usize = 12;
const WAITING_FOR_CHANGE: usize = 3;
/// The trials in one round, in which the questions take turns.
const ROTA: u32 = 7;
/// A trial costs more than a search, and judges change slowly. So after this many of a player's recalls in bodily play,
/// only one in a few is tried: a prime, so that it does not fall in step with a player's cycle.
const APPRENTICESHIP: u32 = 1000;
const SPACING: u32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Trial {
    /// The player's clock at the forecast.
    made: f64,
    beats: f32,
    question: Question,
    style: Style,
    ballot: Ballot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trials([Option<Trial>; WAITING]);

impl Trials {
    /// Perhaps tries a question on `recall`, which is the player's `number`th.
    pub fn open(&mut self, number: u32, recall: &Recall, clock: &Clock, config: &ActionConfig, knowledge: &Knowledge) {
        let (style, made) = (recall.scene.style, recall.made);
        let spacing = if style == Style::Bodily && number > APPRENTICESHIP { SPACING } else { 1 };
        if !number.is_multiple_of(spacing) {
            return;
        }
        let Some((question, beats)) = self.question(number / spacing, recall, clock, config) else { return };
        if let Some(free) = self.0.iter_mut().find(|trial| trial.is_none()) {
            let ballot = Ballot::new(recall, question, clock.when(beats), knowledge);
            *free = Some(Trial { made, beats, question, style, ballot });
        }
    }

    /// The question whose `turn` it is, and how many beats ahead it looks.
    fn question(&self, turn: u32, recall: &Recall, clock: &Clock, config: &ActionConfig) -> Option<(Question, f32)> {
        let (round, mut knots) = (turn / ROTA, Question::knots(recall.scene.style, clock, config));
        match turn % ROTA {
            0 | 2 | 5 => knots.next(),
            1 | 4 if recall.scene.held() > 0.0 => None,
            1 | 3 | 4 => {
                let waiting = self.0.iter().flatten().filter(|trial| trial.question == Question::Change).count();
                (waiting < WAITING_FOR_CHANGE).then_some((Question::Change, 0.0))
            }
            _ if round % 2 == 0 => {
                // The golden ratio spreads these times evenly.
                let share = f32::from((round as u16 / 2).wrapping_mul(40_503)) / 65_536.0;
                let frames = libm::ceilf(share * clock.reach(config) / clock.frame()).max(1.0);
                Some((Question::Between, frames * clock.frame()))
            }
            _ => knots.skip(1).take(1 + (round as usize / 2) % config.steps).last(),
        }
    }

    /// Teaches the judges from every trial that is answered by the player doing `action` now.
    pub fn judge(&mut self, action: Label, is_change: bool, clock: &Clock, knowledge: &mut Knowledge) {
        let is_due = |trial: &Trial| match trial.question {
            Question::Change => is_change,
            _ => clock.has_reached(trial.made, trial.beats),
        };
        for place in &mut self.0 {
            if let Some(trial) = place.as_ref().filter(|trial| is_due(trial)) {
                trial.ballot.teach(knowledge.judge_mut(trial.style, trial.question), action, trial.learning_rate());
                *place = None;
            }
        }
    }
}

impl Trial {
    fn learning_rate(&self) -> f32 {
        match (self.style, self.question) {
            // Turns start from weights that are nearly right, and noise would cost a slight bias its lead.
            (Style::Turn | Style::Reply, _) => 0.005,
            // These trials are few.
            (_, Question::Change) => 0.07,
            (Style::Unplaced, _) => 0.035,
            (Style::Bodily, _) => 0.025,
        }
    }
}
