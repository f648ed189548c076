//! The tracker.

use std::sync::Mutex;

use forecase::behaviour::{Behaviour, Recognition};
use forecase::{Sighting, TrackerConfig};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::batch::{Batch, Names, Players};
use crate::column::{Team, Teams, Text};
use crate::convert::{
    Legal, Player, Point, Points, Vector, briefly, detached, invalid, length, observe_error, points, up_axis, vector,
};
use crate::distribution;
use crate::forecast::{Forecast, Path};
use crate::navmesh::Navmesh;
use crate::numbers::Numbers;
use crate::saved::methods_with_saving;

fn ranked(recognition: Option<Recognition>) -> Vec<(String, f32)> {
    let guesses = recognition.into_iter().flat_map(|recognition| recognition.ranked());
    guesses.map(|guess| (guess.name.into(), guess.probability)).collect()
}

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
        horizon: Option<Argument<f64>>,
        up: &str,
        capacity: Option<Argument<usize>>,
        neighbours: Option<Argument<usize>>,
        levels: Option<Argument<usize>>,
        action_steps: Option<Argument<usize>>,
    ) -> PyResult<Self> {
        unpack!(horizon, capacity, neighbours, levels, action_steps);
        let default = TrackerConfig::default();
        let config = TrackerConfig {
            horizon: horizon.unwrap_or(default.horizon),
            up: up_axis(up)?,
            capacity: capacity.unwrap_or(default.capacity),
            neighbours: neighbours.unwrap_or(default.neighbours),
            levels: levels.unwrap_or(default.levels),
            action_steps: action_steps.unwrap_or(default.action_steps),
            ..default
        };
        forecase::Tracker::new(config).map(Self::from).map_err(invalid)
    }

    #[pyo3(signature = (
        time, player, position = None, *, velocity = None, facing = None, rival = None, platform = None, team = None,
        health = None, armor = None, firing = None, weapon = None, action = None, context = None, events = None
    ))]
    fn observe(
        &self,
        py: Python,
        time: Argument<f64>,
        player: Player,
        position: Option<Argument<Point>>,
        velocity: Option<Argument<Point>>,
        facing: Option<Argument<Point>>,
        rival: Option<Argument<Point>>,
        platform: Option<Argument<Point>>,
        team: Option<Argument<Team>>,
        health: Option<Argument<f64>>,
        armor: Option<Argument<f64>>,
        firing: Option<Argument<bool>>,
        weapon: Option<Argument<Text>>,
        action: Option<Argument<Text>>,
        context: Option<Argument<Text>>,
        events: Option<Argument<Text>>,
    ) -> PyResult<bool> {
        unpack!(time, position, velocity, facing, rival, platform, team, health);
        unpack!(armor, firing, weapon, action, context, events);
        let [weapon, action, context, events] =
            [&weapon, &action, &context, &events].map(|text| text.as_ref()?.0.as_deref());
        let mut sighting = Sighting::unplaced(time, player.number()).events(events.unwrap_or_default());
        [sighting.position, sighting.velocity, sighting.facing, sighting.rival, sighting.platform] =
            [position, velocity, facing, rival, platform].map(|point| point.map(|point| point.0));
        sighting.team = team.and_then(|team| team.0);
        (sighting.health, sighting.armor, sighting.firing) = (health, armor, firing);
        (sighting.weapon, sighting.action, sighting.context) = (weapon, action, context);
        detached(py, &self.0, |tracker| {
            let observed = tracker.observe(sighting).map_err(|error| observe_error(&error, ""))?;
            player.enrol(tracker);
            Ok(!observed.is_skipped())
        })
    }

    #[pyo3(signature = (
        time, player, position = None, *, velocity = None, facing = None, rival = None, platform = None, team = None,
        health = None, armor = None, firing = None, weapon = None, action = None, context = None, events = None,
        ahead = None, parallel = false
    ))]
    fn observe_batch<'py>(
        &self,
        py: Python<'py>,
        time: Argument<Numbers>,
        player: Argument<Players>,
        position: Option<Argument<Numbers>>,
        velocity: Option<Argument<Numbers>>,
        facing: Option<Argument<Numbers>>,
        rival: Option<Argument<Numbers>>,
        platform: Option<Argument<Numbers>>,
        team: Option<Argument<Teams>>,
        health: Option<Argument<Numbers>>,
        armor: Option<Argument<Numbers>>,
        firing: Option<Argument<Numbers>>,
        weapon: Option<Argument<Names>>,
        action: Option<Argument<Names>>,
        context: Option<Argument<Names>>,
        events: Option<Argument<Names>>,
        ahead: Option<Argument<f64>>,
        parallel: bool,
    ) -> PyResult<Points<'py>> {
        unpack!(time, player, position, velocity, facing, rival, platform, team);
        unpack!(health, armor, firing, weapon, action, context, events, ahead);
        let ahead = ahead.map(|ahead| length("ahead", ahead)).transpose()?;
        let batch = Batch {
            time, player, position, velocity, facing, rival, platform, team, health, armor, firing, weapon, action,
            context, events,
        };
        Ok(points(py, detached(py, &self.0, |tracker| batch.observe(tracker, ahead, parallel))?))
    }

    fn forecast(&self, py: Python, player: Player) -> Option<Forecast> {
        briefly(py, &self.0, |tracker| tracker.forecast(player.number()).cloned().map(Forecast::from))
    }

    #[pyo3(signature = (player, k, times, seed = 0))]
    fn sample_batch<'py>(
        &self,
        py: Python<'py>,
        player: Argument<Players>,
        k: Argument<usize>,
        times: Argument<Numbers>,
        seed: u64,
    ) -> PyResult<Path<'py>> {
        unpack!(player, k, times);
        let paths = self.with_model(py, |tracker| {
            let forecasts: Vec<_> = player.0.iter().map(|player| tracker.forecast(player.number())).collect();
            distribution::samples(&forecasts, k, &times, seed)
        });
        Ok(paths?.into_pyarray(py))
    }

    fn log_density_batch<'py>(
        &self,
        py: Python<'py>,
        player: Argument<Players>,
        t: Argument<Numbers>,
        point: Argument<Numbers>,
    ) -> PyResult<Path<'py>> {
        unpack!(player, t, point);
        let (rows, shape) = (player.0.len(), point.0.shape());
        if shape.len() < 2 || shape[0] != rows || t.0.broadcast(&shape[..shape.len() - 1]).is_none() {
            let expected = "a row for each `player`, and a point for each `t`";
            return Err(invalid(format_args!("`point` has shape {shape:?}, but must have {expected}")));
        }
        let densities = self.with_model(py, |tracker| {
            distribution::log_densities(&t, &point, |row| tracker.forecast(player.0[row].number()))
        });
        Ok(densities?.into_pyarray(py))
    }

    fn behaviours(&self, py: Python, player: Player) -> Vec<(String, f32)> {
        briefly(py, &self.0, |tracker| ranked(tracker.behaviour(player.number())))
    }

    fn declare(&self, py: Python, name: &str, goal: Vec<String>) -> PyResult<()> {
        detached(py, &self.0, |tracker| tracker.declare(&[Behaviour::new(name, goal)])).map_err(invalid)
    }

    fn declared_behaviours(&self, py: Python, player: Player) -> Vec<(String, f32)> {
        briefly(py, &self.0, |tracker| ranked(tracker.declared_behaviour(player.number())))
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
            let ranked = Legal::mask(legal.as_ref(), ranked);
            ranked.iter().map(|likely| (likely.action.into(), likely.probability)).collect()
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

    fn shift_origin(&self, py: Python, offset: Argument<Point>) -> PyResult<()> {
        unpack!(offset);
        detached(py, &self.0, |tracker| tracker.shift_origin(offset.0)).map_err(invalid)
    }

    fn set_wrap(&self, py: Python, low: Argument<Point>, high: Argument<Point>) -> PyResult<()> {
        unpack!(low, high);
        detached(py, &self.0, |tracker| tracker.set_wrap(low.0, high.0)).map_err(invalid)
    }

    fn set_navmesh(&self, py: Python, navmesh: Option<&Navmesh>) -> PyResult<()> {
        detached(py, &self.0, |tracker| tracker.set_navmesh(navmesh.map(|navmesh| *navmesh.0.clone()))).map_err(invalid)
    }

    #[getter]
    fn navmesh(&self, py: Python) -> Option<Navmesh> {
        detached(py, &self.0, |tracker| tracker.navmesh_mut().map(|navmesh| Navmesh(navmesh.clone().into())))
    }

    fn set_closed(&self, py: Python, polygon: Argument<u32>, closed: bool) -> PyResult<()> {
        unpack!(polygon);
        detached(py, &self.0, |tracker| {
            let navmesh = tracker.navmesh_mut().ok_or_else(|| invalid("there is no navmesh; call `set_navmesh`"))?;
            navmesh.set_closed(polygon, closed).map_err(invalid)
        })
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
