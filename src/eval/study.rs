//! Traces × methods × settings, on all cores.

use rayon::prelude::*;

use super::goals::SIMPLE_GUESSES;
use super::lists::or;
use super::questions::in_seconds;
use super::sweep::distinct;
use super::{Exposure, Learning, Outcome, Outcomes, Score, ScoreError, Scorer, Sweep, Windows};
use crate::SettingError;
use crate::arena::{Contender, Method, NGram, Predictor, Settings};
use crate::trace::{Column, Trace};

/// Rows between two reports of progress.
const PROGRESS_ROWS: usize = 1024;

/// A comparison of methods on recorded matches. Each method starts afresh on each trace.
///
/// Where the traces have actions or goals, the simple ways to guess those are scored too.
///
/// ```
/// use forecase::arena::Method;
/// use forecase::eval::Study;
/// use forecase::trace::Trace;
///
/// let csv = "time,entity,x,y\n0,ada,0,0\n1,ada,1,0\n2,ada,2,0\n3,ada,2,0\n";
/// let traces = [("walk".to_owned(), Trace::read(csv.as_bytes(), &Default::default())?)];
/// let study = Study { contenders: vec![Method::Linear.into(), Method::Kalman.into()], ..Study::default() };
/// println!("{}", study.run(&traces)?.summary());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    /// The methods to score; by default, every built-in one.
    pub contenders: Vec<Contender>,
    /// The settings that the sweep starts from.
    pub settings: Settings,
    /// The settings to try. A built-in method runs only once for settings that it ignores.
    pub sweep: Sweep,
    /// How near an aim point must be to count as a hit; see [`Scorer::new`].
    pub hit_radius: Option<f64>,
    /// How much of each trace the methods are shown.
    pub exposure: Exposure,
    /// Scores whole paths on these windows, in place of all else.
    pub windows: Option<Windows>,
}

impl Default for Study {
    fn default() -> Self {
        let contenders = Method::ALL.map(Contender::from).into();
        Self {
            contenders,
            settings: Settings::default(),
            sweep: Sweep::default(),
            hit_radius: None,
            exposure: Exposure::default(),
            windows: None,
        }
    }
}

/// News from a running [`Study`]. It comes from any thread, in any order.
#[non_exhaustive]
pub enum Progress<'a> {
    /// The work is this many rows in all.
    Planned(usize),
    /// This many more rows are done.
    Scored(usize),
    /// A predictor has seen the whole of the trace with this index, and is about to be dropped.
    Finished(usize, &'a dyn Predictor),
}

/// Why a [`Study`] stopped.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", trace.as_ref().map_or(String::new(), |trace| format!("{trace}: ")))]
#[non_exhaustive]
pub struct StudyError {
    /// The name of the trace at fault, unless a setting is.
    pub trace: Option<String>,
    /// What went wrong.
    pub cause: ScoreError,
}

impl StudyError {
    fn new(trace: &str, cause: ScoreError) -> Self {
        Self { trace: (!matches!(cause, ScoreError::Setting(_))).then(|| trace.into()), cause }
    }
}

impl Study {
    /// Scores the named `traces`. The result is the same on any number of threads.
    pub fn run(&self, traces: &[(String, Trace)]) -> Result<Outcomes, StudyError> {
        self.run_with(traces, |_| ())
    }

    /// As [`run`](Self::run), with news of its progress.
    pub fn run_with(
        &self,
        traces: &[(String, Trace)],
        progress: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Outcomes, StudyError> {
        let all = self.check(traces.len()).and_then(|()| self.sweep.settings(self.settings));
        let all = all.map_err(|cause| StudyError::new("", cause.into()))?;
        let rows: usize = traces.iter().map(|(_, trace)| trace.rows().len()).sum();
        progress(Progress::Planned(rows * self.entries(&all).len()));

        let horizons = all.chunk_by(|a, b| a.horizon == b.horizon).map(|all| (all[0].horizon, self.entries(all)));
        let horizons: Vec<_> = horizons.collect();
        let jobs: Vec<_> = horizons.iter().flat_map(|job| (0..traces.len()).map(move |index| (job, index))).collect();
        let run = |&((horizon, entries), index): &(&(f64, Vec<_>), usize)| {
            let (name, trace) = &traces[index];
            let job = |scorer| {
                let job = Job { scorer, index, horizon: *horizon, progress: &progress };
                self.windows
                    .as_ref()
                    .map_or_else(|| job.run(entries), |windows| job.run_windows(windows, entries, traces))
            };
            let ahead =
                self.windows.as_ref().zip(trace.tick()).map(|(windows, tick)| in_seconds(windows.predicted, tick));
            Scorer::new(trace, ahead.unwrap_or(*horizon), self.hit_radius)
                .and_then(|scorer| scorer.exposed(self.exposure))
                .and_then(job)
                .map_err(|cause| StudyError::new(name, cause))
        };
        // Every result is kept until all are in, so that the error too is the same on any number of threads.
        let results: Vec<_> = jobs.par_iter().with_max_len(1).map(run).collect();
        let outcomes = results.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Outcomes::new(traces.iter().map(|(name, _)| name.clone()).collect(), self.sweep.clone(), outcomes))
    }

    fn check(&self, traces: usize) -> Result<(), SettingError> {
        let Some(windows) = &self.windows else { return Ok(()) };
        if let Some(horizon) = self.sweep.horizon.first() {
            return Err(SettingError::new("horizon", horizon, "left out, since `predicted` sets it"));
        } else if !self.exposure.is_whole() {
            return Err(SettingError::new("predicted", windows.predicted, "left out with `cold` or `glimpses`"));
        }
        windows.check(traces)
    }

    /// Each contender with each combination of the settings that it uses.
    fn entries(&self, all: &[Settings]) -> Vec<(&Contender, Settings)> {
        let each = |contender| distinct(contender, all).into_iter().map(move |settings| (contender, settings));
        self.contenders.iter().flat_map(each).collect()
    }
}

/// Everything that is scored on one trace at one horizon.
struct Job<'a> {
    scorer: Scorer<'a>,
    index: usize,
    /// As it was asked for, before rounding to the trace's ticks.
    horizon: f64,
    progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

impl Job<'_> {
    fn run(&self, entries: &[(&Contender, Settings)]) -> Result<Vec<Outcome>, ScoreError> {
        let scored = entries.par_iter().with_max_len(1).map(|&(contender, settings)| self.score(contender, settings));
        let scored: Vec<_> = scored.collect();
        let mut outcomes = if self.scorer.exposure.is_whole() { self.simple_guesses()? } else { Vec::new() };
        outcomes.extend(scored.into_iter().collect::<Result<Vec<_>, _>>()?);
        outcomes.retain(|outcome| outcome.score != Score::default());
        Ok(outcomes)
    }

    fn run_windows(
        &self,
        windows: &Windows,
        entries: &[(&Contender, Settings)],
        traces: &[(String, Trace)],
    ) -> Result<Vec<Outcome>, ScoreError> {
        let protocols = or(windows.learning.clone(), vec![Learning::Online]);
        let jobs: Vec<_> = entries.iter().flat_map(|entry| protocols.iter().map(move |&it| (entry, it))).collect();
        let score = |(&(contender, settings), learning): (&(&Contender, Settings), Learning)| {
            let (built, hindsight) = self.settings_for(contender, settings);
            let others = traces.iter().enumerate().filter(|&(index, _)| index != self.index).map(|(_, it)| &it.1);
            let paths = windows.score(&self.scorer, learning, || contender.build(&built), others)?;
            (self.progress)(Progress::Scored(self.scorer.questions.rows.len() / protocols.len()));
            let outcome = self.outcome(contender.name(), Score { paths, ..Score::default() });
            Ok(Outcome { settings, hindsight, learning: Some(learning), ..outcome })
        };
        jobs.into_par_iter().with_max_len(1).map(score).collect::<Vec<_>>().into_iter().collect()
    }

    /// The settings to build with on this trace, and what was chosen in hindsight.
    fn settings_for(&self, contender: &Contender, settings: Settings) -> (Settings, Option<String>) {
        let in_hindsight = contender.method() == Some(Method::Damped) && settings.damping.is_none();
        let chosen = in_hindsight.then(|| self.scorer.best_damping());
        let built = Settings { damping: chosen.or(settings.damping), ..settings.reaching(self.scorer.horizon()) };
        (built, chosen.map(|share| format!("damping {share}")))
    }

    fn score(&self, contender: &Contender, settings: Settings) -> Result<Outcome, ScoreError> {
        let (built, hindsight) = self.settings_for(contender, settings);
        let count = |row: usize| {
            if (row + 1).is_multiple_of(PROGRESS_ROWS) {
                (self.progress)(Progress::Scored(PROGRESS_ROWS));
            }
        };
        let (score, predictor) = if self.scorer.exposure.is_whole() {
            let mut predictor = contender.build(&built)?;
            (self.scorer.score_watching(&mut *predictor, |scored| count(scored.row))?, predictor)
        } else {
            self.scorer.score_exposed(|| contender.build(&built), count)?
        };
        (self.progress)(Progress::Scored(self.scorer.questions.rows.len() % PROGRESS_ROWS));
        (self.progress)(Progress::Finished(self.index, &*predictor));
        let evictions = predictor.library().filter(|_| !self.scorer.exposure.cold).map(|library| library.evictions);
        Ok(Outcome { settings, hindsight, evictions, ..self.outcome(contender.name(), score) })
    }

    fn simple_guesses(&self) -> Result<Vec<Outcome>, ScoreError> {
        let goals = SIMPLE_GUESSES.into_iter().zip(self.scorer.goals.simple);
        let mut outcomes: Vec<_> =
            goals.map(|(name, goal)| self.outcome(name, Score { goal, ..Score::default() })).collect();
        if self.scorer.questions.trace.columns().has(Column::Action) {
            outcomes.extend([self.outcome("repeat", self.scorer.repeat()), self.best_ngram()?]);
        }
        Ok(outcomes)
    }

    /// For each question, the best of every order, with each player's own counts or everyone's.
    fn best_ngram(&self) -> Result<Outcome, ScoreError> {
        let mut scores = Vec::new();
        for order in 0..=NGram::MAX_ORDER {
            let own = NGram::new(order, self.scorer.horizon())?;
            for (kind, mut ngram) in [("own", own.clone()), ("shared", own.shared())] {
                scores.push((format!("order {order}, {kind}"), self.scorer.score(&mut ngram)?));
            }
        }
        let best = |question: fn(&Score) -> super::Guesses| {
            let accuracy = |score: &Score| question(score).accuracy().unwrap_or(0.0);
            scores
                .iter()
                .fold(&scores[0], |best, other| if accuracy(&other.1) > accuracy(&best.1) { other } else { best })
        };
        let (name, score) = best(|score| score.action);
        let next_action = best(|score| score.next_action).1.next_action;
        let next_action_at_start = best(|score| score.next_action_at_start).1.next_action_at_start;
        let outcome = self.outcome("n-gram", Score { next_action, next_action_at_start, ..*score });
        Ok(Outcome { hindsight: Some(name.clone()), ..outcome })
    }

    fn outcome(&self, method: &str, score: Score) -> Outcome {
        Outcome {
            trace: self.index,
            method: method.into(),
            settings: Settings { horizon: self.horizon, ..Settings::default() },
            learning: None,
            seconds: self.scorer.horizon(),
            hit_radius: self.scorer.hit_radius(),
            hindsight: None,
            evictions: None,
            score,
        }
    }
}
