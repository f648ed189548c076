//! The measures of trajectory prediction: whole paths, scored on every window of so many ticks.

use glam::DVec3;
use serde::Deserialize;

use super::feed::Feed;
use super::questions::in_seconds;
use super::scorer::COVER;
use super::{ScoreError, Scorer};
use crate::SettingError;
use crate::arena::Predictor;
use crate::trace::{Row, Trace};

/// A window is `seen` ticks of one player, and the `predicted` ticks that follow, with no gap or jump.
#[derive(Clone, Debug, PartialEq)]
pub struct Windows {
    /// From 2 to 1,000.
    pub seen: usize,
    /// From 1 to 1,000. It sets the horizon.
    pub predicted: usize,
    /// The paths that a method may offer for best of k, from 1 to 1,000.
    pub samples: usize,
    /// The protocols to run; online if empty.
    pub learning: Vec<Learning>,
}

/// The usual windows of the ETH/UCY benchmark.
impl Default for Windows {
    fn default() -> Self {
        Self { seen: 8, predicted: 12, samples: 20, learning: Vec::new() }
    }
}

/// What a method has learned from, when it is asked about a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Learning {
    /// All of the trace until then.
    Online,
    /// Nothing but a loaded model. It is shown everyone during the window's seen ticks, and no more.
    Frozen,
    /// The same, after the tracker has learned from every other trace. No other method can be frozen, so they have not.
    LeaveOneOut,
}

impl Learning {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Online => "online",
            Self::Frozen => "frozen",
            Self::LeaveOneOut => "leave-one-out",
        }
    }
}

/// Means over a trace's windows, in its unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paths {
    /// Windows scored.
    pub windows: usize,
    /// Average and final displacement error: the miss over all the predicted ticks, and at the last.
    pub ade: f64,
    /// See [`ade`](Self::ade).
    pub fde: f64,
    /// The least of each among the sampled paths, if the method gives any. The two may be of different paths.
    pub best: Option<[f64; 2]>,
    /// The negative log-likelihood of a predicted tick, if the method gives a density.
    pub nll: Option<f64>,
    /// The share of last positions within the radius that claims to hold 90%, if the method states one.
    pub cover: Option<f64>,
}

impl Windows {
    pub(super) fn check(&self, traces: usize) -> Result<(), SettingError> {
        SettingError::check("seen", self.seen, 2..=1000, "from 2 to 1,000")?;
        SettingError::check("predicted", self.predicted, 1..=1000, "from 1 to 1,000")?;
        SettingError::check("samples", self.samples, 1..=1000, "from 1 to 1,000")?;
        if traces < 2 && self.learning.contains(&Learning::LeaveOneOut) {
            return Err(SettingError::new("learning", "leave-one-out", "given two traces or more"));
        }
        Ok(())
    }

    /// Scores a predictor from `build`. `others` are the traces that leave-one-out learns from.
    pub(super) fn score<'a>(
        &self,
        scorer: &Scorer,
        learning: Learning,
        build: impl Fn() -> Result<Box<dyn Predictor>, SettingError>,
        others: impl Iterator<Item = &'a Trace>,
    ) -> Result<Option<Paths>, ScoreError> {
        let (trace, mut predictor, mut sums) = (scorer.questions.trace, build()?, Sums::default());
        if learning == Learning::LeaveOneOut && predictor.as_tracker().is_some() {
            leave_out(&mut *predictor, others)?;
        }
        if let Some(tracker) = predictor.as_tracker_mut().filter(|_| learning != Learning::Online) {
            tracker.set_frozen(true);
        }
        let (frames, mut feed, mut first_row) = (trace.frames().collect::<Vec<_>>(), Feed::default(), 0);
        for (number, &frame) in frames.iter().enumerate() {
            let rows = first_row..first_row + frame.len();
            let windows: Vec<_> = rows.map(|row| self.outcome(scorer, row)).collect();
            first_row += frame.len();
            if learning != Learning::Online {
                if windows.iter().all(Option::is_none) {
                    continue;
                }
                match predictor.as_tracker_mut() {
                    Some(tracker) => tracker.end_match(),
                    None => predictor = build()?,
                }
                let since = frame[0].time - (self.seen as f64 - 0.5) * scorer.questions.tick;
                let is_seen = |rows: &&[Row]| rows[0].match_index == frame[0].match_index && rows[0].time > since;
                let seen = frames[..number].iter().rev().copied().take_while(is_seen).count();
                feed = Feed::default();
                for rows in &frames[number - seen..number] {
                    feed.observe(&mut *predictor, trace, rows)?;
                }
            }
            let players = feed.observe(&mut *predictor, trace, frame)?;
            for ((&player, row), outcome) in players.iter().zip(frame).zip(windows) {
                if let Some((outcome, from)) = outcome.zip(row.position) {
                    sums.add(self.ask(scorer, &*predictor, player, from, &outcome));
                }
            }
        }
        if sums.counts[0] == 0 {
            return Err(ScoreError::TooShort(in_seconds(self.seen + self.predicted, scorer.questions.tick)));
        }
        Ok(sums.means())
    }

    /// The positions that followed, if a window's seen ticks end at `row`.
    fn outcome(&self, scorer: &Scorer, row: usize) -> Option<Vec<DVec3>> {
        scorer.questions.rows[row].place.filter(|&(_, place)| place + 1 >= self.seen)?;
        (1..=self.predicted).map(|steps| scorer.questions.later(row, steps)?.position).collect()
    }

    fn ask(&self, scorer: &Scorer, predictor: &dyn Predictor, player: u64, from: DVec3, outcome: &[DVec3]) -> Figures {
        let (axes, tick) = (scorer.axes(predictor), scorer.horizon() / self.predicted as f64);
        let times: Vec<_> = (1..=self.predicted).map(|steps| steps as f64 * tick).collect();
        let misses = |path: &[DVec3]| {
            let misses = path.iter().zip(outcome).map(|(&point, &truth)| (axes * point).distance(truth));
            let (sum, last) = misses.fold((0.0, 0.0), |(sum, _), miss| (sum + miss, miss));
            [sum / self.predicted as f64, last]
        };
        let position = |&time: &f64| predictor.position_in(player, time).filter(|point| point.is_finite());
        let path: Vec<_> = times.iter().map(|time| position(time).unwrap_or(axes.transpose() * from)).collect();
        let [ade, fde] = misses(&path);
        let samples = predictor.sample(player, self.samples, &times).unwrap_or_default();
        let samples = samples.chunks_exact(times.len()).take(self.samples).map(misses);
        let best = samples.reduce(|best, other| [best[0].min(other[0]), best[1].min(other[1])]);
        let density = |(&time, &truth)| predictor.log_density(player, time, axes.transpose() * truth);
        let likelihood: Option<f64> = times.iter().zip(outcome).map(density).sum();
        let radius = predictor.radius_in(player, scorer.horizon(), COVER);
        [
            Some(ade),
            Some(fde),
            best.map(|best| best[0]),
            best.map(|best| best[1]),
            likelihood.map(|sum| -sum / self.predicted as f64),
            radius.map(|radius| f64::from(fde <= radius)),
        ]
    }
}

/// Teaches a tracker the `others`, and leaves it on a level that it knows nothing of.
fn leave_out<'a>(predictor: &mut dyn Predictor, others: impl Iterator<Item = &'a Trace>) -> Result<(), ScoreError> {
    for trace in others {
        let mut feed = Feed::default();
        predictor.end_match();
        for frame in trace.frames() {
            feed.observe(predictor, trace, frame)?;
        }
    }
    predictor.end_match();
    if let Some(tracker) = predictor.as_tracker_mut() {
        tracker.set_frozen(true);
        tracker.change_level("left out");
    }
    Ok(())
}

/// One window's figures, in the order of [`Paths`].
type Figures = [Option<f64>; 6];

#[derive(Default)]
struct Sums {
    sums: [f64; 6],
    counts: [usize; 6],
}

impl Sums {
    fn add(&mut self, figures: Figures) {
        for ((sum, count), figure) in self.sums.iter_mut().zip(&mut self.counts).zip(figures) {
            (*sum, *count) = (*sum + figure.unwrap_or(0.0), *count + usize::from(figure.is_some()));
        }
    }

    /// A figure needs every window, or a method could choose its own.
    fn means(&self) -> Option<Paths> {
        let windows = self.counts[0];
        let [ade, fde, best_ade, best_fde, nll, cover] =
            std::array::from_fn(|at| (self.counts[at] == windows).then(|| self.sums[at] / windows as f64));
        Some(Paths { windows, ade: ade?, fde: fde?, best: best_ade.zip(best_fde).map(Into::into), nll, cover })
    }
}
