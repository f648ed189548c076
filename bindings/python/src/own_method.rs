//! A predictor or an eviction policy that is written in Python.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use forecase::arena::{Contender, Predictor, Settings};
use forecase::cases::{Candidate, Policy};
use forecase::{DVec3, ObserveError, SettingError};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::prefixed;
use crate::convert::{Point, invalid};

/// The first exception of an experiment, which ends it.
#[derive(Clone, Default)]
pub struct Failure(Arc<OnceLock<PyErr>>);

impl Failure {
    /// Runs Python code, unless some has already failed.
    fn attempt<T>(&self, work: impl FnOnce(Python) -> PyResult<T>) -> Result<T, SettingError> {
        let done = self.0.get().is_none().then(|| Python::attach(work).map_err(|error| self.0.set(error)).ok());
        done.flatten().ok_or_else(|| SettingError::new("methods", "a method that raised", "one that does not"))
    }

    /// The exception if there was one, and otherwise `result`.
    pub fn or<T>(&self, py: Python, result: PyResult<T>) -> PyResult<T> {
        self.0.get().map_or(result, |error| Err(error.clone_ref(py)))
    }
}

/// A method whose object for each match is `make(settings)`. A policy keeps the cases of the paper's method.
pub fn contender(name: &str, make: Py<PyAny>, is_policy: bool, failure: &Failure) -> Contender {
    let failure = failure.clone();
    let build = move |settings: &Settings| {
        let object = failure.attempt(|py| make.call1(py, (keywords(py, settings)?,)))?;
        Ok(Own { object, failure: failure.clone(), numbers: HashMap::new() })
    };
    if is_policy { Contender::paper(name, build) } else { Contender::new(name, build) }
}

fn keywords<'py>(py: Python<'py>, settings: &Settings) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item("horizon", settings.horizon)?;
    keywords.set_item("seed", settings.seed)?;
    keywords.set_item("capacity", settings.capacity)?;
    keywords.set_item("k", settings.k)?;
    keywords.set_item("alpha", settings.alpha)?;
    keywords.set_item("beta", settings.beta)?;
    keywords.set_item("delta", settings.delta)?;
    Ok(keywords)
}

struct Own {
    object: Py<PyAny>,
    failure: Failure,
    /// A small number for each player, in order of appearance.
    numbers: HashMap<u64, usize>,
}

impl Own {
    /// The answer of a method that the object need not have, and that may answer None.
    fn ask<T>(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> Option<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        let answer = self.failure.attempt(|py| {
            let Some(function) = self.object.bind(py).getattr_opt(method)? else { return Ok(None) };
            let answer = function.call1(arguments)?;
            let value = answer.extract::<Option<T>>();
            value.map_err(|error| prefixed(format_args!("the answer of `{method}`"), error))
        });
        answer.ok().flatten()
    }
}

impl Predictor for Own {
    fn observe(&mut self, instant: &[forecase::Sighting]) -> Result<(), ObserveError> {
        let sightings = instant.iter().map(|sighting| {
            let next = self.numbers.len();
            Sighting::new(*self.numbers.entry(sighting.player).or_insert(next), sighting)
        });
        let sightings: Vec<_> = sightings.collect();
        Ok(self.failure.attempt(|py| self.object.call_method1(py, "observe", (sightings,)).map(drop))?)
    }

    fn end_match(&mut self) {
        // A failure is kept, and ends the experiment at the next sighting.
        _ = self
            .failure
            .attempt(|py| self.object.bind(py).getattr_opt("end_match")?.map(|it| it.call0()).transpose().map(drop));
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        self.ask("position_in", (*self.numbers.get(&player)?, seconds)).map(|Point(point)| point)
    }

    fn radius_in(&self, player: u64, seconds: f64, share: f64) -> Option<f64> {
        self.ask("radius_in", (*self.numbers.get(&player)?, seconds, share))
    }

    fn sample(&self, player: u64, count: usize, times: &[f64]) -> Option<Vec<DVec3>> {
        let paths: Vec<Vec<Point>> = self.ask("sample", (*self.numbers.get(&player)?, count, times.to_vec()))?;
        let whole = self.failure.attempt(|_| match paths.iter().find(|path| path.len() != times.len()) {
            Some(path) => {
                Err(invalid(format_args!("`sample` gave {} positions for {} times", path.len(), times.len())))
            }
            None => Ok(paths.iter().flatten().map(|point| point.0).collect()),
        });
        whole.ok()
    }

    fn log_density(&self, player: u64, seconds: f64, point: DVec3) -> Option<f64> {
        self.ask("log_density", (*self.numbers.get(&player)?, seconds, Triple::from(point)))
    }
}

impl Policy for Own {
    fn metric(&self, &Candidate { age, idle, uses, distance, credit }: &Candidate) -> f32 {
        self.ask("metric", (age, idle, uses, distance, credit)).unwrap_or(0.0)
    }

    fn threshold(&self) -> f32 {
        self.ask("threshold", ()).unwrap_or(f32::NEG_INFINITY)
    }
}

type Triple = (f64, f64, f64);

#[pyclass(frozen, get_all, module = "forecase.evaluation")]
pub struct Sighting {
    time: f64,
    player: usize,
    position: Option<Triple>,
    velocity: Option<Triple>,
    facing: Option<Triple>,
    team: Option<u32>,
    health: Option<f64>,
    armor: Option<f64>,
    firing: Option<bool>,
    weapon: Option<String>,
    action: Option<String>,
    context: Option<String>,
    events: Vec<String>,
}

impl Sighting {
    fn new(player: usize, sighting: &forecase::Sighting) -> Self {
        let forecase::Sighting { time, team, health, armor, firing, .. } = *sighting;
        let [position, velocity, facing] =
            [sighting.position, sighting.velocity, sighting.facing].map(|it| it.map(Into::into));
        let [weapon, action, context] =
            [sighting.weapon, sighting.action, sighting.context].map(|it| it.map(Into::into));
        let events = sighting.tags().map(Into::into).collect();
        Self { time, player, position, velocity, facing, team, health, armor, firing, weapon, action, context, events }
    }
}
