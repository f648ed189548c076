//! Calibration: from the chooser's chances to how often they come true.

use crate::Label;
use crate::behaviour::{Choice, Ranking};

/// What was claimed for the likeliest tag: a constant, its log odds, and the log odds that any option is right.
pub(super) type Claim = [f32; 3];
pub(super) type Doubt = Choice<3>;

/// The chooser learns mostly from the last seconds before a goal, so it starts out too sure of the rest.
pub(super) const DOUBT: Doubt = Choice::new([-0.35, 0.5, 0.3]);

/// Corrects the likeliest tag's chance, and scales the others to stay behind it. `total` is one plus all the odds.
pub(super) fn temper(doubt: &Doubt, ranking: &mut Ranking, total: f32) -> Option<(Label, Claim)> {
    let ((likeliest, chance), others) = ranking.best_mut().split_first_mut()?;
    let top = chance.clamp(1e-4, 1.0 - 1e-4);
    let claim = [1.0, libm::logf(top / (1.0 - top)), libm::logf(total) - 1.5];
    let odds = doubt.odds(&claim);
    let fair = odds / (1.0 + odds);
    let scale = ((1.0 - fair) / (1.0 - top)).min(fair / top);
    *chance = fair;
    others.iter_mut().for_each(|(_, chance)| *chance = (*chance * scale).min(fair));
    Some((*likeliest, claim))
}
