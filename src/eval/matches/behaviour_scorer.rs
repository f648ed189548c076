//! Scores the recognition of the paper's three behaviours, one second before each is completed.

use std::collections::VecDeque;

use super::MatchFigures;
use crate::arena::{Senses, World, paper_behaviours};
use crate::behaviour::{BehaviourConfig, Recogniser};
use crate::engine::Actuators;

const TICKS_EARLY: usize = World::RATE as usize;

pub(super) struct BehaviourScorer {
    recogniser: Recogniser<Actuators>,
    /// The likeliest behaviour in each tick of the last second, oldest first, since the last completion or spawn.
    guesses: VecDeque<Option<usize>>,
}

impl BehaviourScorer {
    pub fn new() -> Self {
        let mut recogniser = Recogniser::new(BehaviourConfig::default()).expect("the defaults are valid");
        recogniser.declare(&paper_behaviours()).expect("the paper's behaviours are valid");
        Self { recogniser, guesses: VecDeque::new() }
    }

    /// A completion within a second of the one before is not scored: a second earlier, the player was about that one.
    pub fn observe(&mut self, senses: &Senses, figures: &mut MatchFigures) {
        let (player, recogniser) = (senses.id as u64, &mut self.recogniser);
        if !senses.me().is_alive() {
            recogniser.leave(player);
            return self.guesses.clear();
        }
        let view = recogniser.vocabulary_mut().view(senses.literals()).expect("the arena's literals are valid");
        let action = Actuators::from(senses.me().controls).snapped();
        recogniser.observe(player, senses.world.time(), &view, action).expect("the arena's clock runs forwards");

        let number = |name: &str| recogniser.names().get(name).map(|label| label.index());
        let earlier = (self.guesses.len() == TICKS_EARLY).then(|| self.guesses.pop_front()).flatten();
        for behaviour in recogniser.completed(player).filter_map(number) {
            figures.completed[behaviour] += u32::from(earlier.is_some());
            figures.named[behaviour] += u32::from(earlier == Some(Some(behaviour)));
            self.guesses.clear();
        }
        self.guesses.push_back(recogniser.behaviour(player).likeliest().and_then(|guess| number(guess.name)));
    }
}
