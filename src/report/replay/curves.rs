//! How a predictor's results change in the course of a trace.

use crate::arena::{Guess, LibraryCount};
use crate::eval::{Scored, Scorer};

/// The most points on a curve, and the fewest rows behind each.
const SLICES: usize = 20;
const FEWEST_ROWS: usize = 200;

/// The sums over one stretch of play.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slice {
    /// Seconds of play at the first row and the last.
    pub span: Option<(f64, f64)>,
    pub moves: f64,
    pub miss: f64,
    pub lead_miss: f64,
    pub hits: f64,
    pub lead_hits: f64,
    pub actions: f64,
    pub actions_right: f64,
    pub actions_repeated: f64,
    pub goals: f64,
    pub goals_right: f64,
    /// As at the last row.
    pub library: LibraryCount,
}

pub(super) struct Curves<'a> {
    scorer: &'a Scorer<'a>,
    /// Seconds of play, which go on from one match to the next.
    played: f64,
    pub slices: Vec<Slice>,
}

impl<'a> Curves<'a> {
    pub fn new(scorer: &'a Scorer<'a>) -> Self {
        let slices = (scorer.questions.rows.len() / FEWEST_ROWS).clamp(2, SLICES);
        Self { scorer, played: 0.0, slices: vec![Slice::default(); slices] }
    }

    pub fn add(&mut self, Scored { row: index, player, predictor, answer }: Scored<'_>) {
        let Self { scorer, played, slices } = self;
        let (trace, horizon, radius) = (scorer.questions.trace, scorer.horizon(), scorer.hit_radius());
        let (row, before) = (&trace.rows()[index], &trace.rows()[index.saturating_sub(1)]);
        *played += if row.match_index == before.match_index { row.time - before.time } else { 0.0 };
        let number = index * slices.len() / trace.rows().len();
        let slice = &mut slices[number];
        slice.span = Some((slice.span.map_or(*played, |span| span.0), *played));
        slice.library = predictor.library().unwrap_or_default();
        if let Some(answer) = answer {
            slice.moves += 1.0;
            slice.miss += answer.miss;
            slice.lead_miss += answer.lead_miss;
            slice.hits += f64::from(answer.aim_miss < radius);
            slice.lead_hits += f64::from(answer.lead_miss < radius);
        }
        if let Some(action) = scorer.action_after(index) {
            let guess = predictor.action_in(player, horizon);
            slice.actions += 1.0;
            slice.actions_right += f64::from(guess.is_some_and(|guess| guess.name == trace.label(action)));
            slice.actions_repeated += f64::from(row.action == Some(action));
        }
        if let Some(next) = scorer.goals.next[index] {
            let is_reached = |guess: Guess<'_>| trace.tags(&trace.rows()[next]).any(|tag| tag == guess.name);
            slice.goals += 1.0;
            slice.goals_right += f64::from(predictor.behaviour(player).is_some_and(is_reached));
        }
    }

    /// `figure` at the middle of each slice.
    pub fn points(&self, figure: impl Fn(&Slice) -> f64) -> impl Iterator<Item = (f64, f64)> {
        self.slices.iter().filter_map(move |slice| Some((slice.span?.0.midpoint(slice.span?.1), figure(slice))))
    }

    /// `figure` at the end of each slice.
    pub fn totals(&self, figure: impl Fn(&Slice) -> f64) -> impl Iterator<Item = (f64, f64)> {
        self.slices.iter().filter_map(move |slice| Some((slice.span?.1, figure(slice))))
    }
}
