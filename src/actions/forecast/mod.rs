//! The questions that can be asked about one player.

pub mod distribution;

use self::distribution::Distribution;
use super::ActionConfig;
use super::experts::neighbourhood::Neighbourhood;
use super::experts::shortlist::Shortlist;
use super::intake::clock::Clock;
use super::knowledge::Knowledge;
use super::memory::question::Question;
use crate::Labels;

/// A time within this share of a lookahead's is answered with the lookahead's counts.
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
    pub(in crate::actions) neighbourhood: &'a Neighbourhood,
    pub(in crate::actions) knowledge: &'a Knowledge,
    pub(in crate::actions) clock: &'a Clock,
    pub(in crate::actions) config: &'a ActionConfig,
    pub(in crate::actions) names: &'a Labels,
}

impl<'a> ActionForecast<'a> {
    /// What they are doing now.
    pub fn current(&self) -> &'a str {
        self.names.name(self.neighbourhood.scene.action())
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
        let beats = ahead + self.clock.since(self.neighbourhood.made);
        let lookaheads = Question::lookaheads(self.neighbourhood.scene.mode, self.clock, self.config);
        let miss = |lookahead: f32| (beats - lookahead).abs() / lookahead;
        let nearest = lookaheads
            .filter(|&(_, lookahead)| miss(lookahead) <= NEAR_ENOUGH)
            .min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
        self.ask(nearest.map_or(Question::Between, |(question, _)| question), beats)
    }

    fn ask(&self, question: Question, beats: f32) -> Distribution<'a> {
        let shortlist = Shortlist::new(self.neighbourhood, question, self.clock.when(beats), &self.knowledge.memory);
        Distribution::new(
            self.names,
            self.neighbourhood,
            self.clock,
            question == Question::Change,
            self.knowledge.mixture.odds(&shortlist, self.neighbourhood.scene.mode, question, &self.knowledge.memory),
        )
    }
}
