//! From the ranker's chances to how often they come true.

use super::features::CalibratorFeatures;
use super::weights;
use crate::Label;
use crate::behaviour::{ConditionalLogit, Ranking};

const FEATURES: usize = CalibratorFeatures::NAMES.len();
const RATE: f32 = 0.03;

/// The likeliest tag, and its [`CalibratorFeatures`].
pub(super) type TopGuess = (Label, [f32; FEATURES]);

/// The ranker learns mostly from the last seconds before a goal, so it is too sure of the rest.
#[derive(Clone, Debug)]
pub(super) struct GoalCalibrator(pub ConditionalLogit<FEATURES>);

impl GoalCalibrator {
    pub fn new() -> Self {
        Self(ConditionalLogit::new(weights::CALIBRATOR.into_array()))
    }

    /// `total` is one plus all the odds.
    pub fn top_guess(ranking: &Ranking, total: f32) -> Option<TopGuess> {
        let (likeliest, chance) = ranking.into_iter().next()?;
        let top = uncertain(chance);
        let (top_log_odds, total_log_odds) = (libm::logf(top / (1.0 - top)), libm::logf(total) - 1.5);
        Some((likeliest, CalibratorFeatures { constant: 1.0, top_log_odds, total_log_odds }.into_array()))
    }

    /// Corrects the likeliest tag's chance, and scales the others to stay behind it.
    pub fn calibrate(&self, mut ranking: Ranking, total: f32) -> Ranking {
        if let (Some((_, features)), [(_, chance), others @ ..]) =
            (Self::top_guess(&ranking, total), ranking.best_mut())
        {
            let (top, odds) = (uncertain(*chance), self.0.odds(&features));
            let fair = odds / (1.0 + odds);
            let scale = ((1.0 - fair) / (1.0 - top)).min(fair / top);
            *chance = fair;
            others.iter_mut().for_each(|(_, chance)| *chance = (*chance * scale).min(fair));
        }
        ranking
    }

    pub fn learn(&mut self, (tag, features): &TopGuess, reached: &[u16]) {
        self.0.learn([(features, reached.contains(&tag.0))].into_iter(), RATE);
    }
}

fn uncertain(chance: f32) -> f32 {
    chance.clamp(1e-4, 1.0 - 1e-4)
}
