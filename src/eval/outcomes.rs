//! The results of a study, and the tables made from them.

use super::{Cell, Estimate, Guesses, Learning, Score, Sweep, Table};
use crate::arena::Settings;

/// How one method, with one combination of settings, did on one trace.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The trace's index.
    pub trace: usize,
    /// The method's name.
    pub method: String,
    /// The settings that the method used.
    pub settings: Settings,
    /// The protocol, in a study of [`Windows`](super::Windows).
    pub learning: Option<Learning>,
    /// The horizon, rounded to the trace's ticks.
    pub seconds: f64,
    /// The hit radius on this trace.
    pub hit_radius: f64,
    /// What a baseline was allowed to choose after seeing the whole trace.
    pub hindsight: Option<String>,
    /// The figures.
    pub score: Score,
    /// The cases that the method evicted, if it has a library and was not started afresh along the way.
    pub evictions: Option<u64>,
}

/// A column of results.
enum Figure {
    /// A mean over traces.
    Mean(fn(&Score) -> Option<f64>),
    /// The calibration error of all traces' guesses together; that of a few guesses is mostly chance.
    Calibration(fn(&Score) -> Guesses),
}

const MOVEMENT: [(&str, Figure); 5] = [
    ("error", Figure::Mean(error)),
    ("miss", Figure::Mean(|score| Some(score.movement?.miss))),
    ("hit", Figure::Mean(|score| Some(score.movement?.hit))),
    ("hit_multiple", Figure::Mean(|score| score.movement?.hit_multiple)),
    ("cover", Figure::Mean(|score| score.movement?.cover)),
];
const PATHS: [(&str, Figure); 6] = [
    ("ade", Figure::Mean(|score| Some(score.paths?.ade))),
    ("fde", Figure::Mean(|score| Some(score.paths?.fde))),
    ("best_ade", Figure::Mean(|score| Some(score.paths?.best?[0]))),
    ("best_fde", Figure::Mean(|score| Some(score.paths?.best?[1]))),
    ("nll", Figure::Mean(|score| score.paths?.nll)),
    ("cover", Figure::Mean(|score| score.paths?.cover)),
];
const ACTIONS: [(&str, Figure); 4] = [
    ("action", Figure::Mean(|score| score.action.accuracy())),
    ("action_ece", Figure::Calibration(|score| score.action)),
    ("next_action", Figure::Mean(|score| score.next_action.accuracy())),
    ("next_action_at_start", Figure::Mean(|score| score.next_action_at_start.accuracy())),
];
const GOALS: [(&str, Figure); 4] = [
    ("goal", Figure::Mean(|score| score.goal.accuracy())),
    ("goal_ece", Figure::Calibration(|score| score.goal)),
    ("behaviour", Figure::Mean(|score| score.behaviour.accuracy())),
    ("behaviour_ece", Figure::Calibration(|score| score.behaviour)),
];

fn error(score: &Score) -> Option<f64> {
    score.movement?.error
}

impl Figure {
    fn of(&self, group: &[&Outcome]) -> Cell {
        let scores = group.iter().map(|outcome| &outcome.score);
        match self {
            Self::Mean(figure) => Estimate::of(scores.filter_map(figure)).into(),
            Self::Calibration(guesses) => {
                scores.map(guesses).fold(Guesses::default(), Guesses::plus).calibration_error().into()
            }
        }
    }
}

/// Everything that a [`Study`](super::Study) measured.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcomes {
    traces: Vec<String>,
    sweep: Sweep,
    outcomes: Vec<Outcome>,
}

impl Outcomes {
    pub(super) fn new(traces: Vec<String>, sweep: Sweep, outcomes: Vec<Outcome>) -> Self {
        Self { traces, sweep, outcomes }
    }

    /// Every outcome, in order of horizon and trace.
    pub fn all(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// A row for each method and combination of settings, with means over the traces and their intervals.
    ///
    /// In a sweep, `error_change` is the paired difference from the method's first combination at that horizon.
    pub fn summary(&self) -> Table {
        self.summarise(self.figures())
    }

    fn figures(&self) -> &'static [&'static [(&'static str, Figure)]] {
        let has_windows = self.outcomes.iter().any(|outcome| outcome.learning.is_some());
        if has_windows { &[&PATHS] } else { &[&MOVEMENT, &ACTIONS, &GOALS] }
    }

    /// The summary cut into movement, paths, actions and goals, each with a heading and only the methods that answer.
    pub fn sections(&self) -> Vec<(&'static str, Table)> {
        let sections: [(_, &[_]); 4] =
            [("Movement", &MOVEMENT), ("Paths", &PATHS), ("Actions", &ACTIONS), ("Goals", &GOALS)];
        let tables =
            sections.into_iter().map(|(name, figures)| (name, self.summarise(&[figures]).without_empty_columns()));
        tables.filter(|(_, table)| !table.rows().is_empty()).collect()
    }

    /// A row for each outcome.
    pub fn each(&self) -> Table {
        let mut table = Table::default();
        for outcome in &self.outcomes {
            let mut cells = vec![("trace", self.traces[outcome.trace].as_str().into())];
            cells.extend(self.names(outcome));
            cells.extend([
                ("hindsight", outcome.hindsight.clone().into()),
                ("seconds", Cell::Exact(outcome.seconds)),
                ("hit_radius", outcome.score.movement.map(|_| Cell::Exact(outcome.hit_radius)).into()),
                ("rows", outcome.score.movement.map(|movement| movement.rows).into()),
            ]);
            cells.extend(outcome.score.paths.map(|paths| ("windows", paths.windows.into())));
            for (name, figure) in self.figures().iter().copied().flatten() {
                cells.push(match figure.of(&[outcome]) {
                    Cell::Estimate(alone) => (name, alone.mean.into()),
                    cell => (name, cell),
                });
            }
            cells.push(("evictions", outcome.evictions.map(|count| Cell::Exact(count as f64)).into()));
            table.push(cells);
        }
        table
    }

    fn names(&self, outcome: &Outcome) -> Vec<(&'static str, Cell)> {
        let learning = outcome.learning.map(|learning| ("learning", learning.name().into()));
        let names = [("method", outcome.method.as_str().into())].into_iter().chain(learning);
        names.chain(self.sweep.cells(&outcome.settings)).collect()
    }

    /// The outcomes of each method and combination of settings.
    fn groups(&self) -> Vec<Vec<&Outcome>> {
        let mut groups: Vec<Vec<&Outcome>> = Vec::new();
        for outcome in &self.outcomes {
            let is_alike = |other: &Outcome| {
                (&other.method, other.settings, other.learning) == (&outcome.method, outcome.settings, outcome.learning)
            };
            match groups.iter_mut().find(|group| is_alike(group[0])) {
                Some(group) => group.push(outcome),
                None => groups.push(vec![outcome]),
            }
        }
        groups
    }

    fn summarise(&self, sections: &[&[(&'static str, Figure)]]) -> Table {
        let (groups, mut table) = (self.groups(), Table::default());
        for (index, group) in groups.iter().enumerate() {
            let figures = sections.iter().copied().flatten().map(|(name, figure)| (*name, figure.of(group)));
            let mut figures: Vec<_> = figures.collect();
            if figures.iter().all(|(_, cell)| *cell == Cell::Empty) {
                continue;
            }
            let names = self.names(group[0]);
            if names.len() > 1 && figures[0].0 == MOVEMENT[0].0 {
                figures.insert(1, ("error_change", error_change(group, &groups[..index]).into()));
            }
            table.push([names, figures, vec![("hindsight", usual_choice(group).into())]].concat());
        }
        table
    }
}

/// What a baseline chose in hindsight on most traces.
fn usual_choice(group: &[&Outcome]) -> Option<String> {
    let choices = || group.iter().filter_map(|outcome| outcome.hindsight.as_ref());
    let (count, choice) = choices().map(|choice| (choices().filter(|&other| other == choice).count(), choice)).max()?;
    Some(if count == group.len() { choice.clone() } else { format!("{choice} ({count} of {})", group.len()) })
}

fn error_change(group: &[&Outcome], earlier: &[Vec<&Outcome>]) -> Option<Estimate> {
    let comparable =
        |other: &Outcome| other.method == group[0].method && other.settings.horizon == group[0].settings.horizon;
    let first = earlier.iter().find(|other| comparable(other[0]))?;
    let on_trace = |trace| first.iter().find(|other| other.trace == trace);
    Estimate::of(
        group.iter().filter_map(|outcome| Some(error(&outcome.score)? - error(&on_trace(outcome.trace)?.score)?)),
    )
}
