//! One predictor on one trace.

use glam::{DMat3, DVec3};

use super::feed::Feed;
use super::goals::Goals;
use super::questions::Questions;
use super::score::{Answer, Sums};
use super::{Exposure, Guesses, Score};
use crate::arena::{Guess, Predictor};
use crate::trace::{Row, Trace};
use crate::{Label, ObserveError, SettingError, Up};

/// The share of outcomes that the scored radius claims to hold.
pub(crate) const COVER: f64 = 0.9;
/// The dampings of linear lead that hindsight chooses among.
const DAMPINGS: [f64; 8] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.4, 0.2, 0.0];
/// Unless it is given, the hit radius is the distance that players cover in this many seconds: about their own size.
const HIT_SECONDS: f64 = 0.125;

/// Why a trace cannot be scored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScoreError {
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// No row has a known outcome at this horizon.
    #[error("nothing to score: no player is seen on every tick for {0} s; use a shorter horizon or a longer trace")]
    TooShort(f64),
    /// The [`Exposure`] leaves no movement to score.
    #[error("nothing to score: cold starts and glimpses need positions, and two of a player's in a row")]
    NoMovement,
    /// The predictor refused the rows of one instant.
    #[error("at time {time}: {cause}")]
    Refused {
        /// The time of the rows.
        time: f64,
        /// Why they were refused.
        cause: ObserveError,
    },
}

/// A row that has just been scored, with the predictor as it stood then.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "report"), expect(dead_code, reason = "only reports look further than the row"))]
pub(crate) struct Scored<'a> {
    /// Its index in the trace.
    pub row: usize,
    pub player: u64,
    pub predictor: &'a dyn Predictor,
    /// `None` if the row's movement is not scored.
    pub answer: Option<Answer>,
}

/// Scores predictors against what the players of a trace really did next.
///
/// A row is scored when its player is seen without a gap or a jump, tagged or not, from one tick before it until the horizon.
///
/// ```
/// use forecase::arena::{Method, Settings};
/// use forecase::eval::Scorer;
/// use forecase::trace::Trace;
///
/// let csv = "time,entity,x,y\n0,ada,0,0\n1,ada,1,0\n2,ada,2,0\n3,ada,2,0\n";
/// let trace = Trace::read(csv.as_bytes(), &Default::default())?;
/// let score = Scorer::new(&trace, 1.0, Some(0.5))?.score(&mut *Method::Linear.build(&Settings::default())?)?;
/// assert_eq!(score.movement.unwrap().hit, 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scorer<'a> {
    pub(crate) questions: Questions<'a>,
    pub(crate) goals: Goals<'a>,
    pub(crate) steps: usize,
    pub(super) exposure: Exposure,
    horizon: f64,
    hit_radius: f64,
}

impl<'a> Scorer<'a> {
    /// Asks `horizon` seconds ahead, rounded to whole ticks. With no `hit_radius`, it is the distance that the
    /// trace's players cover in an eighth of a second.
    pub fn new(trace: &'a Trace, horizon: f64, hit_radius: Option<f64>) -> Result<Self, ScoreError> {
        Self::among(trace, horizon, hit_radius, |_| true)
    }

    /// As [`new`](Self::new), but asks only about the entities whose rows pass `is_asked`.
    pub(crate) fn among(
        trace: &'a Trace,
        horizon: f64,
        hit_radius: Option<f64>,
        is_asked: impl Fn(&Row) -> bool,
    ) -> Result<Self, ScoreError> {
        SettingError::check("horizon", horizon, f64::MIN_POSITIVE..f64::INFINITY, "a time above 0")?;
        hit_radius.map_or(Ok(()), check_hit_radius)?;
        let questions = Questions::new(trace, is_asked).ok_or(ScoreError::TooShort(horizon))?;
        let (steps, horizon) = (questions.steps(horizon), questions.on_tick(horizon));
        let has_action = |row| questions.later(row, steps).is_some_and(|later| later.action.is_some());
        if questions.movements(steps).next().is_none() && !(0..trace.rows().len()).any(has_action) {
            return Err(ScoreError::TooShort(horizon));
        }
        let hit_radius = hit_radius.unwrap_or_else(|| questions.usual_speed() * HIT_SECONDS);
        Ok(Self { goals: Goals::new(&questions), questions, steps, exposure: Exposure::default(), horizon, hit_radius })
    }

    /// The scorer for [`score_exposed`](Self::score_exposed).
    pub(super) fn exposed(mut self, exposure: Exposure) -> Result<Self, ScoreError> {
        if !exposure.is_whole() {
            self.exposure = exposure;
            self.questions.expose(exposure);
            self.questions.movements(self.steps).next().ok_or(ScoreError::NoMovement)?;
        }
        Ok(self)
    }

    /// How far ahead predictors are asked, in seconds.
    pub fn horizon(&self) -> f64 {
        self.horizon
    }

    /// How near an aim point must be to count as a hit.
    pub fn hit_radius(&self) -> f64 {
        self.hit_radius
    }

    /// The share of linear lead that misses least on this trace, chosen in hindsight.
    pub fn best_damping(&self) -> f64 {
        let miss = |share: f64| self.questions.movements(self.steps).map(|m| m.lead_miss(share * self.horizon)).sum();
        let misses = DAMPINGS.into_iter().map(|share| (miss(share), share));
        misses.min_by(|a: &(f64, f64), b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1)
    }

    /// Shows `predictor` the trace, instant by instant, and scores its answers.
    ///
    /// Where it gives no position, the last known one stands in; no guess counts as a wrong one.
    pub fn score(&self, predictor: &mut dyn Predictor) -> Result<Score, ScoreError> {
        self.score_watching(predictor, |_| ())
    }

    /// As [`score`](Self::score), and calls `watch` with each row once its instant is observed.
    pub(crate) fn score_watching(
        &self,
        predictor: &mut dyn Predictor,
        mut watch: impl FnMut(Scored<'_>),
    ) -> Result<Score, ScoreError> {
        let trace = self.questions.trace;
        let (mut score, mut sums) = (Score::default(), Sums::default());
        let (mut feed, mut first_row) = (Feed::default(), 0);
        for frame in trace.frames() {
            for (row, &player) in (first_row..).zip(feed.observe(predictor, trace, frame)?) {
                let answer = self.ask_movement(row, player, predictor, &mut sums);
                self.ask_actions(row, player, predictor, &mut score);
                self.ask_goal(row, player, predictor, &mut score);
                watch(Scored { row, player, predictor, answer });
            }
            first_row += frame.len();
        }
        Ok(Score {
            movement: sums.movement(),
            paths: None,
            action: score.action.if_answered(),
            next_action: score.next_action.if_answered(),
            next_action_at_start: score.next_action_at_start.if_answered(),
            goal: score.goal.if_answered(),
            behaviour: score.behaviour.if_answered(),
        })
    }

    /// Scores movement alone, on what the exposure shows. Each period has a predictor from `build`; the last is returned.
    pub(super) fn score_exposed(
        &self,
        build: impl Fn() -> Result<Box<dyn Predictor>, SettingError>,
        mut watch: impl FnMut(usize),
    ) -> Result<(Score, Box<dyn Predictor>), ScoreError> {
        let trace = self.questions.trace;
        let (seen, mut sums, mut last) = (self.exposure.seen(trace), Sums::default(), None);
        for period in self.exposure.periods(trace) {
            let (predictor, mut feed) = (&mut **last.insert(build()?), Feed::default());
            let (rows, frames): (Vec<usize>, Vec<Row>) =
                period.clone().filter(|&row| seen[row]).map(|row| (row, trace.rows()[row])).unzip();
            let mut rows = rows.into_iter();
            for frame in frames.chunk_by(Row::same_frame) {
                for (&player, row) in feed.observe(predictor, trace, frame)?.iter().zip(&mut rows) {
                    self.ask_movement(row, player, predictor, &mut sums);
                }
            }
            period.for_each(&mut watch);
        }
        Ok((Score { movement: sums.movement(), ..Score::default() }, last.ok_or(ScoreError::NoMovement)?))
    }

    /// The score of guessing that the current action goes on.
    pub(super) fn repeat(&self) -> Score {
        let mut score = Score::default();
        for (index, row) in self.questions.trace.rows().iter().enumerate() {
            if let Some(action) = self.action_after(index) {
                score.action.add(row.action == Some(action), None);
            }
        }
        score
    }

    pub(crate) fn action_after(&self, row: usize) -> Option<Label> {
        self.questions.later(row, self.steps)?.action
    }

    /// Brings the predictor's points into the trace's axes. A model with another axis up works in the file's own.
    pub(crate) fn axes(&self, predictor: &dyn Predictor) -> DMat3 {
        if predictor.as_tracker().is_none_or(|tracker| tracker.config().up == Up::Z) {
            return DMat3::IDENTITY;
        }
        let [x, y, z] = DVec3::AXES.map(|axis| self.questions.trace.input_point(axis));
        DMat3::from_cols(x, y, z).transpose()
    }

    /// How the predictor did at `row`, if its movement is scored.
    fn ask_movement(&self, row: usize, player: u64, predictor: &dyn Predictor, sums: &mut Sums) -> Option<Answer> {
        let (moved, axes) = (self.questions.movement(row, self.steps)?, self.axes(predictor));
        let placed = |point: Option<DVec3>| point.filter(|point| point.is_finite()).map(|point| axes * point);
        let position = placed(predictor.position_in(player, self.horizon));
        let aim = placed(predictor.aim_in(player, self.horizon, self.hit_radius)).unwrap_or(moved.from);
        let answer = Answer {
            is_given: position.is_some(),
            miss: position.unwrap_or(moved.from).distance(moved.to),
            aim_miss: aim.distance(moved.to),
            lead_miss: moved.lead_miss(self.horizon),
        };
        sums.add(&answer, self.hit_radius, predictor.radius_in(player, self.horizon, COVER));
        Some(answer)
    }

    fn ask_actions(&self, row: usize, player: u64, predictor: &dyn Predictor, score: &mut Score) {
        if let Some(action) = self.action_after(row) {
            self.mark(&mut score.action, predictor.action_in(player, self.horizon), [action]);
        }
        let question = self.questions.rows[row];
        if let Some(action) = question.next_action {
            let guess = predictor.next_action(player);
            self.mark(&mut score.next_action, guess, [action]);
            if question.action_starts {
                self.mark(&mut score.next_action_at_start, guess, [action]);
            }
        }
    }

    fn ask_goal(&self, row: usize, player: u64, predictor: &dyn Predictor, score: &mut Score) {
        let Some(next) = self.goals.next[row] else { return };
        let (trace, guess) = (self.questions.trace, predictor.behaviour(player));
        self.mark(&mut score.behaviour, guess, trace.events(&trace.rows()[next]).iter().copied());
        if let Some(reached) = self.goals.asked[row] {
            self.mark(&mut score.goal, guess, self.goals.reached(reached));
        }
    }

    fn mark(&self, tally: &mut Guesses, guess: Option<Guess<'_>>, truths: impl IntoIterator<Item = Label>) {
        let is_right =
            |guess: Guess<'_>| truths.into_iter().any(|truth| self.questions.trace.label(truth) == guess.name);
        tally.add(guess.is_some_and(is_right), guess.map(|guess| guess.probability));
    }
}

pub(super) fn check_hit_radius(radius: f64) -> Result<(), SettingError> {
    SettingError::check("hit_radius", radius, f64::MIN_POSITIVE..f64::INFINITY, "a distance above 0")
}
