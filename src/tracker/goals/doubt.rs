//! Calibration: from the chooser's chances to how often they come true.

use crate::Label;
use crate::behaviour::{ConditionalLogit, Ranking};

/// What was claimed for the likeliest tag: a constant, its log odds, and the log odds that any option is right.
pub(super) type Claim = [f32; 3];
pub(super) type Doubt = ConditionalLogit<3>;

/// The chooser learns mostly from the last seconds before a goal, so it starts out too sure of the rest.
pub(super) const DOUBT: Doubt = ConditionalLogit::new([-0.7, 0.75, 0.15]);

/// The likeliest tag, and what is claimed for it. `total` is one plus all the odds.
pub(super) fn claim(ranking: &Ranking, total: f32) -> Option<(Label, Claim)> {
    let (likeliest, chance) = ranking.into_iter().next()?;
    let top = uncertain(chance);
    Some((likeliest, [1.0, libm::logf(top / (1.0 - top)), libm::logf(total) - 1.5]))
}

/// Corrects the likeliest tag's chance, and scales the others to stay behind it.
pub(super) fn temper(doubt: &Doubt, mut ranking: Ranking, total: f32) -> Ranking {
    if let (Some((_, claim)), [(_, chance), others @ ..]) = (claim(&ranking, total), ranking.best_mut()) {
        let (top, odds) = (uncertain(*chance), doubt.odds(&claim));
        let fair = odds / (1.0 + odds);
        let scale = ((1.0 - fair) / (1.0 - top)).min(fair / top);
        *chance = fair;
        others.iter_mut().for_each(|(_, chance)| *chance = (*chance * scale).min(fair));
    }
    ranking
}

fn uncertain(chance: f32) -> f32 {
    chance.clamp(1e-4, 1.0 - 1e-4)
}
