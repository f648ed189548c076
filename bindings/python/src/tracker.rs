//! The tracker.

use std::sync::Mutex;

use forecase::{Sighting, TrackerConfig, Up};
use pyo3::prelude::*;

use crate::batch::{Batch, Names, Players};
use crate::convert::{
    Legal, Player, Point, Points, Vector, briefly, detached, invalid, length, points, refuse, vector,
};
use crate::forecast::Forecast;
use crate::numbers::Numbers;
use crate::saved::methods_with_saving;

const AXES: [(&str, Up); 4] = [("x", Up::X), ("y", Up::Y), ("z", Up::Z), ("-y", Up::NegativeY)];

#[pyclass(frozen, module = "forecase")]
pub struct Tracker(pub Mutex<Box<forecase::Tracker>>);

impl From<forecase::Tracker> for Tracker {
    fn from(tracker: forecase::Tracker) -> Self {
        Self(Box::new(tracker).into())
    }
}

impl Tracker {
    fn with_model<R: Send>(&self, py: Python, work: impl FnOnce(&forecase::Tracker) -> R + Send) -> R {
        detached(py, &self.0, |tracker| work(tracker))
    }
}

methods_with_saving!(Tracker(forecase::Tracker) {
    #[new]
    #[pyo3(signature = (
        *, horizon = None, up = "z", capacity = None, neighbours = None, levels = None, action_steps = None
    ))]
    fn new(
        horizon: Option<f64>,
        up: &str,
        capacity: Option<usize>,
        neighbours: Option<usize>,
        levels: Option<usize>,
        action_steps: Option<usize>,
    ) -> PyResult<Self> {
        let default = TrackerConfig::default();
        let config = TrackerConfig {
            horizon: horizon.unwrap_or(default.horizon),
            up: AXES.iter().find(|axis| axis.0 == up).ok_or_else(|| refuse("up", up, "x, y, z or -y"))?.1,
            capacity: capacity.unwrap_or(default.capacity),
            neighbours: neighbours.unwrap_or(default.neighbours),
            levels: levels.unwrap_or(default.levels),
            action_steps: action_steps.unwrap_or(default.action_steps),
            ..default
        };
        forecase::Tracker::new(config).map(Self::from).map_err(invalid)
    }

    #[pyo3(signature = (
        time, player, position = None, *, facing = None, rival = None, platform = None, team = None, health = None,
        armor = None, firing = None, weapon = None, action = None, context = None, events = None
    ))]
    fn observe(
        &self,
        py: Python,
        time: f64,
        player: Player,
        position: Option<Point>,
        facing: Option<Point>,
        rival: Option<Point>,
        platform: Option<Point>,
        team: Option<u32>,
        health: Option<f64>,
        armor: Option<f64>,
        firing: Option<bool>,
        weapon: Option<&str>,
        action: Option<&str>,
        context: Option<&str>,
        events: Option<&str>,
    ) -> PyResult<bool> {
        let mut sighting = Sighting::unplaced(time, player.number()).events(events.unwrap_or_default());
        [sighting.position, sighting.facing, sighting.rival, sighting.platform] =
            [position, facing, rival, platform].map(|point| point.map(|point| point.0));
        (sighting.team, sighting.health, sighting.armor, sighting.firing) = (team, health, armor, firing);
        (sighting.weapon, sighting.action, sighting.context) = (weapon, action, context);
        detached(py, &self.0, |tracker| {
            let observed = tracker.observe(sighting).map_err(invalid)?;
            player.enrol(tracker);
            Ok(!observed.is_skipped())
        })
    }

    #[pyo3(signature = (
        time, player, position = None, *, facing = None, rival = None, platform = None, team = None, health = None,
        armor = None, firing = None, weapon = None, action = None, context = None, events = None, ahead = None,
        parallel = false
    ))]
    fn observe_batch<'py>(
        &self,
        py: Python<'py>,
        time: Numbers,
        player: Players,
        position: Option<Numbers>,
        facing: Option<Numbers>,
        rival: Option<Numbers>,
        platform: Option<Numbers>,
        team: Option<Numbers>,
        health: Option<Numbers>,
        armor: Option<Numbers>,
        firing: Option<Numbers>,
        weapon: Option<Names>,
        action: Option<Names>,
        context: Option<Names>,
        events: Option<Names>,
        ahead: Option<f64>,
        parallel: bool,
    ) -> PyResult<Points<'py>> {
        let ahead = ahead.map(|ahead| length("ahead", ahead)).transpose()?;
        let batch = Batch {
            time, player, position, facing, rival, platform, team, health, armor, firing, weapon, action, context,
            events,
        };
        Ok(points(py, detached(py, &self.0, |tracker| batch.observe(tracker, ahead, parallel))?))
    }

    fn forecast(&self, py: Python, player: Player) -> Option<Forecast> {
        briefly(py, &self.0, |tracker| tracker.forecast(player.number()).cloned().map(Forecast::from))
    }

    fn behaviours(&self, py: Python, player: Player) -> Vec<(String, f32)> {
        briefly(py, &self.0, |tracker| {
            let ranked = tracker.behaviour(player.number()).into_iter().flat_map(|recognition| recognition.ranked());
            ranked.map(|guess| (guess.name.into(), guess.probability)).collect()
        })
    }

    fn destination<'py>(&self, py: Python<'py>, player: Player) -> Option<(Vector<'py>, f64)> {
        let (position, chance) = briefly(py, &self.0, |tracker| tracker.destination(player.number()))?;
        Some((vector(py, position), chance))
    }

    #[pyo3(signature = (player, seconds = None, *, steps = None, legal = None))]
    fn actions(
        &self,
        py: Python,
        player: Player,
        seconds: Option<f64>,
        steps: Option<usize>,
        legal: Option<Legal>,
    ) -> PyResult<Vec<(String, f64)>> {
        if seconds.is_some() && steps.is_some() {
            return Err(invalid("give `seconds` or `steps`, not both"));
        }
        let seconds = seconds.map(|seconds| length("seconds", seconds)).transpose()?;
        Ok(briefly(py, &self.0, |tracker| {
            let Some(forecast) = tracker.action(player.number()) else { return Vec::new() };
            let ranked = seconds.map_or_else(|| forecast.in_steps(steps.unwrap_or(1)), |at| forecast.in_seconds(at));
            Legal::mask(legal.as_ref(), ranked).iter().map(|likely| (likely.action.into(), likely.probability)).collect()
        }))
    }

    #[pyo3(signature = (player, *, legal = None))]
    fn next_actions(&self, py: Python, player: Player, legal: Option<Legal>) -> Vec<(String, f64, Option<f64>)> {
        briefly(py, &self.0, |tracker| {
            let Some(forecast) = tracker.action(player.number()) else { return Vec::new() };
            let ranked = Legal::mask(legal.as_ref(), forecast.next_change());
            ranked.iter().map(|next| (next.action.into(), next.probability, next.starts_in)).collect()
        })
    }

    fn leave(&self, py: Python, player: Player) {
        detached(py, &self.0, |tracker| tracker.leave(player.number()));
    }

    fn forget(&self, py: Python, player: Player) {
        detached(py, &self.0, |tracker| tracker.forget(player.number()));
    }

    fn end_match(&self, py: Python) {
        detached(py, &self.0, |tracker| tracker.end_match());
    }

    fn change_level(&self, py: Python, name: &str) {
        detached(py, &self.0, |tracker| tracker.change_level(name));
    }

    fn set_frozen(&self, py: Python, frozen: bool) {
        detached(py, &self.0, |tracker| tracker.set_frozen(frozen));
    }

    fn merge(&self, py: Python, other: &Self) -> PyResult<()> {
        // A copy, because holding both trackers' locks could deadlock.
        let other = other.with_model(py, Clone::clone);
        detached(py, &self.0, |tracker| tracker.merge(&other)).map_err(invalid)
    }

    fn checksum(&self, py: Python) -> u64 {
        briefly(py, &self.0, |tracker| tracker.checksum())
    }
});
