//! The questions that can be asked about one player.

use super::ballot::Ballot;
use super::clock::Clock;
use super::contexts::Question;
use super::knowledge::Knowledge;
use super::recall::{Recall, WITNESSES};
use super::{ActionConfig, Distribution};
use crate::{Label, Labels};

/// A time within this share of a knot's is answered with the knot's counts.
const NEAR_ENOUGH: f32 = 0.21;

/// What one player will do. Times count from their latest moment. No question allocates.
///
/// ```
/// # use forecase::actions::{ActionPredictor, Moment};
/// let mut predictor = ActionPredictor::default();
/// // Twenty times a second: half a second of winding up, then half a second of striking.
/// for frame in 0..=407 {
///     predictor.observe(Moment::new(f64::from(frame) / 20.0, 1, if frame % 20 < 10 { "wind" } else { "strike" }))?;
/// }
/// let forecast = predictor.forecast(1).unwrap();
/// assert_eq!(forecast.current(), "wind");
/// assert_eq!(forecast.in_seconds(0.25).best().unwrap().action, "strike");
/// assert!((forecast.next_change().best().unwrap().starts_in.unwrap() - 0.15).abs() < 0.01);
/// # Ok::<(), forecase::actions::ActionError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ActionForecast<'a> {
    pub(super) recall: &'a Recall,
    pub(super) knowledge: &'a Knowledge,
    pub(super) clock: &'a Clock,
    pub(super) config: &'a ActionConfig,
    pub(super) names: &'a Labels,
}

impl<'a> ActionForecast<'a> {
    /// What they are doing now.
    pub fn current(&self) -> &'a str {
        self.names.name(self.recall.scene.action())
    }

    /// Their action so many `seconds` from now: at least one step ahead, and at most as far as the settings reach.
    pub fn in_seconds(&self, seconds: f64) -> Distribution<'a> {
        self.in_frames(libm::roundf(seconds as f32 / self.clock.beat() / self.clock.frame()))
    }

    /// Their action so many frames or turns from now, within the same limits.
    pub fn in_steps(&self, steps: usize) -> Distribution<'a> {
        self.in_frames(steps as f32)
    }

    /// The next action that differs from the current one, and when it will start. Empty until they have shown two.
    pub fn next_change(&self) -> Distribution<'a> {
        self.ask(Question::Change, 0.0)
    }

    fn in_frames(&self, frames: f32) -> Distribution<'a> {
        let ahead = (frames.max(1.0) * self.clock.frame()).min(self.clock.reach(self.config));
        let beats = ahead + self.clock.since(self.recall.made);
        let knots = Question::knots(self.recall.scene.style, self.clock, self.config);
        let miss = |knot: f32| (beats - knot).abs() / knot;
        let nearest =
            knots.filter(|&(_, knot)| miss(knot) <= NEAR_ENOUGH).min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
        self.ask(nearest.map_or(Question::Between, |(question, _)| question), beats)
    }

    fn ask(&self, question: Question, beats: f32) -> Distribution<'a> {
        let ballot = Ballot::new(self.recall, question, self.clock.when(beats), self.knowledge);
        let judge = self.knowledge.judge(self.recall.scene.style, question);
        Distribution::new(*self, question == Question::Change, ballot.odds(judge))
    }

    /// Seconds until `action` replaces the current one: the weighted median over the cases in which it did.
    pub(super) fn seconds_until(&self, action: Label) -> f64 {
        let mut waits = [(0.0, 0.0); WITNESSES];
        for (wait, witness) in waits.iter_mut().zip(&self.recall.witnesses) {
            if let Some((next, beats)) = witness.future.first_change() {
                // Cases that ended otherwise still say something of how long the current action lasts.
                *wait = (beats, witness.weight * if next == action { 1.0 } else { 0.1 });
            }
        }
        waits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = 0.5 * waits.iter().map(|(_, weight)| weight).sum::<f32>();
        let median = waits.into_iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        // With no case to go by, an action is half over.
        let beats = median.map_or(self.recall.scene.held(), |(beats, _)| beats) - self.clock.since(self.recall.made);
        f64::from(beats.max(self.clock.frame()) * self.clock.beat())
    }
}
