//! What one match measured.

use std::ops::Range;

use crate::arena::LibraryCount;

/// Shots and forecasts over some stretch of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Period {
    /// The agent's shots that ended before the match did.
    pub shots: u32,
    /// Those that hit.
    pub hits: u32,
    /// Forecasts, half a second ahead, that came due.
    pub forecasts: u32,
    /// The sum of their misses, in world units.
    pub missed_by: f64,
}

impl Period {
    /// The share of shots that hit; NaN if there were none.
    pub fn hit_rate(&self) -> f64 {
        f64::from(self.hits) / f64::from(self.shots)
    }

    /// The forecasts' mean miss, in world units; NaN if there were none.
    pub fn error(&self) -> f64 {
        self.missed_by / f64::from(self.forecasts)
    }
}

/// What one match measured. Counts that do not concern the agent's role are zero.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchFigures {
    /// The match, in stretches of [`PERIOD`](Self::PERIOD) seconds.
    pub periods: Vec<Period>,
    /// Times that the agent caught the player.
    pub catches: u32,
    /// Catches at which the player was running towards the agent.
    pub cut_offs: u32,
    /// Seconds for which the escort had a living partner.
    pub escorted: f64,
    /// Seconds for which it was beside or just ahead of them.
    pub abreast: f64,
    /// Completions of each of the [`paper_behaviours`](crate::arena::paper_behaviours).
    pub completed: [u32; 3],
    /// Those that had been named one second before.
    pub named: [u32; 3],
    /// The predictor's libraries at the end.
    pub library: Option<LibraryCount>,
}

impl MatchFigures {
    /// Seconds in each of the periods.
    pub const PERIOD: f64 = 5.0;

    pub(super) fn new(seconds: f64) -> Self {
        Self { periods: vec![Period::default(); (seconds / Self::PERIOD).ceil() as usize], ..Self::default() }
    }

    pub(super) fn period_at(&mut self, time: f64) -> &mut Period {
        let last = self.periods.len() - 1;
        &mut self.periods[last.min((time / Self::PERIOD) as usize)]
    }

    /// The sum of the periods that start within `seconds`.
    pub fn during(&self, seconds: Range<f64>) -> Period {
        let periods = self.periods.iter().enumerate();
        let within = periods.filter(|(index, _)| seconds.contains(&(*index as f64 * Self::PERIOD)));
        within.fold(Period::default(), |sum, (_, period)| Period {
            shots: sum.shots + period.shots,
            hits: sum.hits + period.hits,
            forecasts: sum.forecasts + period.forecasts,
            missed_by: sum.missed_by + period.missed_by,
        })
    }

    /// The whole match as one period.
    pub fn whole(&self) -> Period {
        self.during(0.0..f64::INFINITY)
    }
}
