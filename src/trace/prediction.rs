//! What a tracker says at one row of a trace.

use glam::DVec3;

use super::{Row, Trace};
use crate::{Tracker, Up};

/// A row of `forecase predict`, in the clock and axes that the trace's file had. `None` is unknown.
///
/// ```
/// use forecase::Tracker;
/// use forecase::trace::{Prediction, Trace};
///
/// let trace = Trace::open("data/synthetic_duel.csv")?;
/// let mut aims = Vec::new();
/// trace.replay(&mut Tracker::default(), |row, player, tracker| {
///     aims.extend(Prediction::new(&trace, row, tracker, player, Prediction::HORIZON, 40.0).aim);
/// })?;
/// assert_eq!(aims.len(), trace.rows().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction<'a> {
    /// The row's time.
    pub time: f64,
    /// The position with the least expected miss.
    pub position: Option<DVec3>,
    /// The point likeliest to be within the hit radius of the player.
    pub aim: Option<DVec3>,
    /// The radius round the position that holds 90% of outcomes.
    pub radius90: Option<f64>,
    /// The likeliest action, and its chance.
    pub action: Option<(&'a str, f64)>,
    /// The likeliest next goal, and its chance.
    pub behaviour: Option<(&'a str, f64)>,
}

impl<'a> Prediction<'a> {
    /// How far ahead traces are forecast by default, in seconds.
    pub const HORIZON: f64 = 0.5;

    /// Asks `tracker`, which has just observed `row` as `player`, about the time `ahead` seconds after the row.
    pub fn new(trace: &Trace, row: &Row, tracker: &'a Tracker, player: u64, ahead: f64, hit_radius: f64) -> Self {
        let in_axes = |point| if tracker.config().up == Up::Z { trace.input_point(point) } else { point };
        // A row with no position leaves the forecast at an earlier time.
        let asked = tracker.forecast(player).map(|forecast| (forecast, ahead + (row.time - forecast.time())));
        let action = tracker.action(player).and_then(|actions| actions.in_seconds(ahead).best());
        let behaviour = tracker.behaviour(player).and_then(|goals| goals.likeliest());
        Self {
            time: trace.input_time(row.time),
            position: asked.map(|(forecast, seconds)| in_axes(forecast.position_in(seconds))),
            aim: asked.map(|(forecast, seconds)| in_axes(forecast.aim_in(seconds, hit_radius))),
            radius90: asked.map(|(forecast, seconds)| forecast.radius_in(seconds, 0.9)),
            action: action.map(|best| (best.action, best.probability)),
            behaviour: behaviour.map(|best| (best.name, best.probability.into())),
        }
    }
}
