//! The questions that can be asked about one player.

pub mod distribution;
#[cfg(feature = "fit")]
mod examples;
pub mod steps;

use self::distribution::Distribution;
use super::ActionConfig;
use super::experts::neighbourhood::Neighbourhood;
use super::experts::query::Query;
use super::experts::shortlist::Shortlist;
use super::intake::clock::Clock;
use super::knowledge::Knowledge;
use super::memory::question::Question;
use crate::Labels;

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
        self.ask(&Query::change(self.neighbourhood, self.clock))
    }

    fn in_frames(&self, frames: f32) -> Distribution<'a> {
        let query = Query::ahead(self.neighbourhood, self.clock, self.config, frames);
        let usual = self.knowledge.memory.profiles.durations.mean();
        let margin = if self.clock.takes_turns { 0.0 } else { margin((query.when.beats - query.since) / usual) };
        self.ask(&query).staying_within(margin)
    }

    fn ask(&self, query: &Query) -> Distribution<'a> {
        let shortlist = Shortlist::new(query, &self.knowledge.memory);
        let odds = self.knowledge.mixture.odds(&shortlist);
        Distribution::new(self.names, self.neighbourhood, self.clock, query.question == Question::Change, odds)
    }
}

/// How far another action must lead the current one to be named first, so many usual `durations` ahead.
///
/// Just ahead, a change is so rare that most narrow leads are errors of estimation. From one duration on, any will do.
fn margin(durations: f32) -> f32 {
    (1.3 * libm::expf(-4.0 * durations) - 0.035).min(0.6)
}
