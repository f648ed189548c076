//! The figures of many matches, as a table with intervals.

use std::ops::Range;

use super::{MatchFigures, Matches, Pairing};
use crate::arena::{Method, Role, Settings};
use crate::eval::{Cell, Estimate, Sweep, Table};

/// Seconds after a change of style: the stretch in which recovery is judged, and the start of settled play.
const RECOVERED: Range<f64> = 25.0..35.0;
const SETTLED: f64 = 60.0;

/// The matches of one pairing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchRow {
    /// Who played.
    pub pairing: Pairing,
    /// One match for each seed, in order.
    pub matches: Vec<MatchFigures>,
}

impl MatchRow {
    /// The mean of `figure` over the seeds, with its interval. Matches in which it is not finite are left out.
    pub fn estimate(&self, figure: impl Fn(&MatchFigures) -> f64) -> Option<Estimate> {
        Estimate::of(self.matches.iter().map(figure))
    }

    /// The mean of `figure` as a multiple of its mean in `baseline`, with an interval from pairing the seeds.
    pub fn ratio(&self, baseline: &Self, figure: impl Fn(&MatchFigures) -> f64) -> Option<Estimate> {
        ratio(self.matches.iter().zip(&baseline.matches).map(|(own, other)| (figure(own), figure(other))))
    }
}

/// The ratio of two means, by the delta method. A mean of ratios would be inflated by small denominators.
fn ratio(pairs: impl Iterator<Item = (f64, f64)>) -> Option<Estimate> {
    let pairs: Vec<_> = pairs.filter(|(above, below)| above.is_finite() && below.is_finite()).collect();
    let (above, below) = pairs.iter().fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    let (ratio, mean_below) = (above / below, below / pairs.len() as f64);
    Estimate::of(pairs.iter().map(|(above, below)| ratio + (above - ratio * below) / mean_below))
}

/// What [`Matches::run`] found.
#[derive(Clone, Debug)]
pub struct MatchResults {
    rows: Vec<MatchRow>,
    sweep: Sweep,
    seeds: Range<u64>,
    seconds: f64,
    switch_at: f64,
    shows_skill: bool,
}

impl MatchResults {
    pub(super) fn new(matches: &Matches, rows: Vec<MatchRow>) -> Self {
        let (sweep, switch_at) = (matches.sweep.clone(), matches.temperament.switch_every);
        let seeds = matches.seeds.clone();
        Self { rows, sweep, seeds, seconds: matches.seconds, switch_at, shows_skill: matches.skills != [1.0] }
    }

    /// One row for each of [`Matches::pairings`].
    pub fn rows(&self) -> &[MatchRow] {
        &self.rows
    }

    /// One line for each row, with 95% intervals over the seeds. `docs/research.md` explains the columns.
    pub fn table(&self) -> Table {
        let mut table = Table::default();
        let same_matchup = |a: &MatchRow, b: &MatchRow| {
            a.pairing.role == b.pairing.role && a.pairing.opponent.name() == b.pairing.opponent.name()
        };
        for matchup in self.rows.chunk_by(same_matchup) {
            for method in matchup.chunk_by(|a, b| a.pairing.contender.name() == b.pairing.contender.name()) {
                for row in method {
                    let first = method.first().filter(|first| first.pairing.settings != row.pairing.settings);
                    let figures =
                        role_figures(row, matchup, self.seconds).into_iter().chain(self.forecasts(row, first));
                    let figures = figures.chain(behaviours(row)).map(|(name, figure)| (name, figure.into()));
                    table.push(self.labels(&row.pairing).into_iter().chain(figures));
                }
            }
        }
        table.without_empty_columns()
    }

    /// As [`table`](Self::table), with a line for each match, under its `seed`.
    pub fn each(&self) -> Table {
        let mut table = Table::default();
        for (index, seed) in self.seeds.clone().enumerate() {
            let one =
                |row: &MatchRow| MatchRow { pairing: row.pairing.clone(), matches: vec![row.matches[index].clone()] };
            let rows = self.rows.iter().map(one).collect();
            let alone = Self { rows, sweep: self.sweep.clone(), seeds: seed..seed + 1, ..*self }.table();
            for row in alone.rows() {
                let cells = alone.columns().iter().zip(row).map(|(name, cell)| match cell {
                    Cell::Estimate(estimate) => (&**name, estimate.mean.into()),
                    cell => (&**name, cell.clone()),
                });
                table.push([("seed", Cell::Exact(seed as f64))].into_iter().chain(cells));
            }
        }
        table
    }

    fn labels(&self, pairing: &Pairing) -> Vec<(&'static str, Cell)> {
        let mut cells = vec![
            ("player", pairing.opponent.name().into()),
            ("agent", pairing.role.name().into()),
            ("method", pairing.contender.name().into()),
            ("skill", pairing.skill.filter(|_| self.shows_skill).map(Cell::Exact).into()),
        ];
        cells.extend(self.sweep.cells(&pairing.settings));
        cells
    }

    /// `first` is the same method with the sweep's first settings.
    fn forecasts(&self, row: &MatchRow, first: Option<&MatchRow>) -> [Figure; 4] {
        let error = |one: &MatchFigures| one.whole().error();
        let after = |one: &MatchFigures, start: f64, end: f64| {
            one.during(self.switch_at + start..self.switch_at + end.min(self.switch_at)).error()
        };
        let recovery = |one| (after(one, RECOVERED.start, RECOVERED.end), after(one, SETTLED, f64::INFINITY));
        let evictions = row.estimate(|one| one.library.map_or(f64::NAN, |library| library.evictions as f64));
        [
            ("error", row.estimate(error)),
            ("error_x", first.and_then(|first| row.ratio(first, error))),
            ("recovery", ratio(row.matches.iter().map(recovery)).filter(|_| row.pairing.opponent.switches())),
            ("evictions", evictions.filter(|evictions| evictions.mean > 0.0)),
        ]
    }
}

type Figure = (&'static str, Option<Estimate>);

/// Every role's columns, so that their order is always the same; those of other roles are empty.
fn role_figures(row: &MatchRow, matchup: &[MatchRow], seconds: f64) -> [Figure; 9] {
    let against = |method: Method, figure: &dyn Fn(&MatchFigures) -> f64| {
        let is_baseline = |other: &&MatchRow| {
            let Settings { horizon, .. } = other.pairing.settings;
            other.pairing.contender.method() == Some(method) && horizon == row.pairing.settings.horizon
        };
        row.ratio(matchup.iter().find(is_baseline).filter(|_| !is_baseline(&row))?, figure)
    };
    let hit = |one: &MatchFigures| one.whole().hit_rate();
    let per_minute = |count: u32| f64::from(count) * 60.0 / seconds;
    let catches = |one: &MatchFigures| per_minute(one.catches);
    let shots = row.estimate(|one| per_minute(one.whole().shots));
    let catch_time = ratio(row.matches.iter().map(|one| (seconds, one.catches.into())));
    let in_role = |role: Role, figure: Option<Estimate>| figure.filter(|_| row.pairing.role == role);
    [
        ("shots", in_role(Role::Shoot, shots)),
        ("hit", row.estimate(hit)),
        ("hits_x", against(Method::Linear, &hit)),
        ("misses_x", against(Method::Linear, &|one| 1.0 - hit(one))),
        ("catch_time", catch_time),
        ("catches_x", against(Method::None, &catches)),
        ("cut_offs", in_role(Role::CutOff, row.estimate(|one| per_minute(one.cut_offs)))),
        ("abreast", row.estimate(|one| one.abreast / one.escorted)),
        ("abreast_x", against(Method::None, &|one| one.abreast / one.escorted)),
    ]
}

fn behaviours(row: &MatchRow) -> [Figure; 5] {
    let share = |part: &dyn Fn(&MatchFigures) -> (u32, u32)| {
        ratio(row.matches.iter().map(part).map(|(some, all)| (some.into(), all.into())))
    };
    let named = |behaviour: usize| share(&|one| (one.named[behaviour], one.completed[behaviour]));
    [
        ("named", share(&|one| (one.named.iter().sum(), one.completed.iter().sum()))),
        ("named_weapon", named(0)),
        ("named_charge", named(1)),
        ("named_cover", named(2)),
        ("commonest", share(&|one| (one.completed.into_iter().fold(0, u32::max), one.completed.iter().sum()))),
    ]
}
