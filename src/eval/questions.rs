//! Which rows of a trace are scored, and what really followed each.

use std::collections::HashSet;

use glam::DVec3;

use super::Exposure;
use super::jumps::cut_at_jumps;
use crate::Label;
use crate::trace::{Row, Trace};

/// An entity that is missing for longer than this many ticks has been out of sight.
const GAP: f64 = 1.5;
/// At high rates, a wait of up to this many seconds is only a slow frame.
const HITCH: f64 = 0.05;
/// A horizon this close to a whole number of ticks differs only by the rounding of times.
const ROUNDING: f64 = 0.01;

/// What is asked at one row. Other rows are named by their index in the trace.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Question {
    /// The run that the row is in, and its place there.
    pub place: Option<(usize, usize)>,
    /// The next action that differs from this row's.
    pub next_action: Option<Label>,
    /// Whether this row's action starts here.
    pub action_starts: bool,
    /// The predictor is not shown both this row and the one before, so its movement is not asked.
    pub is_unseen: bool,
}

/// A row's movement: what linear lead sees, and what followed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub from: DVec3,
    pub velocity: DVec3,
    pub to: DVec3,
}

impl Move {
    /// The miss of a straight lead by `seconds`.
    pub fn lead_miss(&self, seconds: f64) -> f64 {
        (self.from + self.velocity * seconds).distance(self.to)
    }
}

/// A trace cut into runs: stretches in which one player is seen on every tick, with no spawn, teleport or other jump.
#[derive(Clone, Debug)]
pub(crate) struct Questions<'a> {
    pub trace: &'a Trace,
    pub tick: f64,
    pub runs: Vec<Vec<usize>>,
    pub rows: Vec<Question>,
}

impl<'a> Questions<'a> {
    /// `None` if no entity has two rows.
    pub fn new(trace: &'a Trace, is_asked: impl Fn(&Row) -> bool) -> Option<Self> {
        let tick = trace.tick()?;
        let runs = cut_at_jumps(trace.rows(), &runs(trace, tick, is_asked));
        let mut rows = vec![Question::default(); trace.rows().len()];
        for (number, run) in runs.iter().enumerate() {
            let action = |place: usize| trace.rows()[run[place]].action;
            let mut next_action = None;
            for (place, &row) in run.iter().enumerate().rev() {
                let action_starts = place == 0 || action(place - 1) != action(place);
                rows[row] = Question {
                    place: Some((number, place)),
                    next_action: action(place).and(next_action),
                    action_starts,
                    is_unseen: false,
                };
                if action_starts {
                    next_action = action(place);
                }
            }
        }
        Some(Self { trace, tick, runs, rows })
    }

    /// Stops asking about movement that `exposure` hides.
    pub fn expose(&mut self, exposure: Exposure) {
        let (seen, periods) = (exposure.seen(self.trace), exposure.periods(self.trace));
        let period = |row| periods.partition_point(|period| period.end <= row);
        for pair in self.runs.iter().flat_map(|run| run.windows(2)) {
            self.rows[pair[1]].is_unseen = !(seen[pair[0]] && seen[pair[1]] && period(pair[0]) == period(pair[1]));
        }
    }

    /// The whole number of ticks nearest to `seconds`, and at least one.
    pub fn steps(&self, seconds: f64) -> usize {
        ((seconds / self.tick).round_ties_even() as usize).max(1)
    }

    /// The time nearest to `seconds` at which the trace shows the outcome.
    pub fn on_tick(&self, seconds: f64) -> f64 {
        let whole = in_seconds(self.steps(seconds), self.tick);
        if (whole - seconds).abs() <= ROUNDING * seconds { seconds } else { whole }
    }

    /// The same player's row, `steps` ticks after `row` in its run. At an uneven rate, it is the nearest in time.
    pub fn later(&self, row: usize, steps: usize) -> Option<&'a Row> {
        let (run, place) = self.rows[row].place?;
        let (rows, ahead) = (self.trace.rows(), &self.runs[run][place..]);
        let due = rows[row].time + steps as f64 * self.tick;
        let off = |later: &&usize| (rows[**later].time - due).abs();
        let nearest = || {
            let after = ahead.partition_point(|&later| rows[later].time < due);
            ahead.get(after.max(1) - 1..=after)?.iter().min_by(|a, b| off(a).total_cmp(&off(b)))
        };
        ahead.get(steps).filter(|later| off(later) <= 0.5 * self.tick).or_else(nearest).map(|&later| &rows[later])
    }

    /// The row before `row` in its run.
    pub fn before(&self, row: usize) -> Option<&'a Row> {
        let (run, place) = self.rows[row].place?;
        Some(&self.trace.rows()[self.runs[run][place.checked_sub(1)?]])
    }

    /// The movement over `steps` ticks from `row`, if its run has a row before it and lasts that long.
    pub fn movement(&self, row: usize, steps: usize) -> Option<Move> {
        let (before, now) = (self.before(row).filter(|_| !self.rows[row].is_unseen)?, &self.trace.rows()[row]);
        let velocity = (now.position? - before.position?) / (now.time - before.time);
        Some(Move { from: now.position?, velocity, to: self.later(row, steps)?.position? })
    }

    /// Every scored movement.
    pub fn movements(&self, steps: usize) -> impl Iterator<Item = Move> {
        (0..self.rows.len()).filter_map(move |row| self.movement(row, steps))
    }

    /// The root mean square speed of those who move, to two figures; 1 if nobody does.
    pub fn usual_speed(&self) -> f64 {
        let squares = self.movements(0).map(|m| m.velocity.length_squared()).filter(|&square| square > 0.0);
        let (count, sum) = squares.fold((0.0, 0.0), |(count, sum), square| (count + 1.0, sum + square));
        format!("{:.1e}", (sum / count).sqrt()).parse().ok().filter(|speed: &f64| speed.is_normal()).unwrap_or(1.0)
    }
}

/// Nine decimals drop the noise that subtracting two times leaves in a `tick`.
pub(super) fn in_seconds(ticks: usize, tick: f64) -> f64 {
    (ticks as f64 * tick * 1e9).round() / 1e9
}

fn runs(trace: &Trace, tick: f64, is_asked: impl Fn(&Row) -> bool) -> Vec<Vec<usize>> {
    let mut runs: Vec<Vec<usize>> = Vec::new();
    let mut current: Vec<Option<usize>> = vec![None; trace.entities().len()];
    let mut numbers = 0..;
    for rows in trace.matches() {
        // Among teams, an entity with no team is what they play for.
        let in_teams: HashSet<_> = rows.iter().filter(|row| row.team.is_some()).map(|row| row.entity).collect();
        for (row, number) in rows.iter().zip(&mut numbers) {
            let is_player = in_teams.is_empty() || in_teams.contains(&row.entity);
            if !is_player || !is_asked(row) {
                continue;
            }
            let run = &mut current[row.entity.index()];
            let last = run.and_then(|run| runs[run].last()).map(|&last| &trace.rows()[last]);
            let wait = last.filter(|last| last.match_index == row.match_index).map(|last| row.time - last.time);
            match (*run, wait) {
                // A repeated row teaches a predictor nothing, and is not asked about.
                (_, Some(0.0)) => {}
                (Some(run), Some(wait)) if wait <= (GAP * tick).max(HITCH) && !row.events.jumped() => {
                    runs[run].push(number)
                }
                _ => {
                    *run = Some(runs.len());
                    runs.push(vec![number]);
                }
            }
        }
    }
    runs
}
