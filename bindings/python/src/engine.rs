//! The paper's engine, for states and actions whose sizes are chosen at run time.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use forecase::behaviour::Behaviour;
use forecase::cases::{Admission, View};
use forecase::engine::{self, EngineConfig, Step};
use forecase::model::Model;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::argument::{Argument, unpack};
use crate::convert::{Player, briefly, detached, invalid, refuse};
use crate::numbers::Numbers;
use crate::saved::methods_with_saving;

/// Shorter states and actions are padded with zeros, which change no distance.
const MOST_STATE: usize = 16;
const MOST_ACTION: usize = 8;
const MOST_STEPS: usize = 100_000;

type State = [f32; MOST_STATE];
type Action = [f32; MOST_ACTION];
type Rows<'py> = Bound<'py, PyArray2<f32>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Padded {
    state_size: usize,
    action_size: usize,
    engine: engine::Engine<MOST_STATE, Action>,
}

impl Model for Padded {
    const KIND: &'static str = "python engine";

    fn validate(&self) -> Result<(), String> {
        let fits = (1..=MOST_STATE).contains(&self.state_size) && (1..=MOST_ACTION).contains(&self.action_size);
        if fits { Ok(()) } else { Err("`state_size` must be from 1 to 16, and `action_size` from 1 to 8".to_owned()) }
    }
}

fn pad<const N: usize>(name: &str, numbers: &[f32], size: usize) -> PyResult<[f32; N]> {
    if numbers.len() != size {
        return Err(invalid(format_args!("`{name}` has {} numbers, but must have {size}", numbers.len())));
    }
    Ok(std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0)))
}

/// A prediction calls back into Python, so it holds a share of the model, and not the lock.
#[pyclass(frozen, module = "forecase")]
pub struct Engine(Mutex<Arc<Padded>>);

impl From<Padded> for Engine {
    fn from(model: Padded) -> Self {
        Self(Arc::new(model).into())
    }
}

impl Engine {
    fn with_model<R: Send>(&self, py: Python, work: impl FnOnce(&Padded) -> R + Send) -> R {
        detached(py, &self.0, |model| work(model))
    }

    fn change<R: Send>(&self, py: Python, work: impl FnOnce(&mut Padded) -> R + Send) -> R {
        detached(py, &self.0, |model| work(Arc::make_mut(model)))
    }
}

impl Padded {
    fn view(&mut self, literals: &[String]) -> PyResult<View> {
        self.engine.vocabulary_mut().view(literals).map_err(invalid)
    }

    /// The steps that follow `state`, by blending, or by minimax if there is a `cost`.
    fn steps(
        &self,
        state: &State,
        view: &View,
        steps: usize,
        advance: Option<&Py<PyAny>>,
        cost: Option<&Py<PyAny>>,
    ) -> PyResult<Vec<Step<MOST_STATE, Action>>> {
        // The first exception is kept, and NaN then ends the search.
        let failure = RefCell::new(None);
        let call = |function: &Py<PyAny>, state: &State, action: &Action| -> PyResult<Py<PyAny>> {
            if failure.borrow().is_some() {
                return Err(invalid("an earlier call failed"));
            }
            Python::attach(|py| {
                let (state, action) = (&state[..self.state_size], &action[..self.action_size]);
                function.call1(py, (PyArray1::from_slice(py, state), PyArray1::from_slice(py, action)))
            })
        };
        let fail = |error| _ = failure.borrow_mut().get_or_insert(error);
        let advance = |state: &State, action: &Action| {
            let Some(advance) = advance else {
                return std::array::from_fn(|axis| state[axis] + action.get(axis).unwrap_or(&0.0));
            };
            let next = call(advance, state, action).and_then(|next| Python::attach(|py| next.extract::<Vec<f32>>(py)));
            next.and_then(|next| pad("advance(...)", &next, self.state_size)).map_err(fail).unwrap_or([f32::NAN; _])
        };
        let path = match cost {
            None => self.engine.predict(state, view, steps, advance).map(Iterator::collect),
            Some(cost) => {
                let cost = |_, step: &Step<MOST_STATE, Action>| {
                    let cost =
                        call(cost, &step.state, &step.action).and_then(|cost| Python::attach(|py| cost.extract(py)));
                    cost.map_err(fail).unwrap_or(f32::NAN)
                };
                self.engine.minimax(state, view, steps, advance, cost).map(Iterator::collect)
            }
        };
        failure.take().map_or_else(|| path.map_err(invalid), Err)
    }
}

methods_with_saving!(Engine(Padded) {
    #[new]
    #[pyo3(signature = (
        state_size, action_size, *, weights = None, capacity = None, novelty = None, neighbours = None,
        view_weight = None
    ))]
    fn new(
        state_size: Argument<usize>,
        action_size: Argument<usize>,
        weights: Option<Argument<Vec<f32>>>,
        capacity: Option<Argument<usize>>,
        novelty: Option<Argument<f32>>,
        neighbours: Option<Argument<usize>>,
        view_weight: Option<Argument<f32>>,
    ) -> PyResult<Self> {
        unpack!(state_size, action_size, weights, capacity, novelty, neighbours, view_weight);
        let mut config = EngineConfig::default();
        config.weights = weights.map_or(Ok(config.weights), |weights| pad("weights", &weights, state_size))?;
        config.library.capacity = capacity.unwrap_or(config.library.capacity);
        config.library.novelty = novelty.unwrap_or(config.library.novelty);
        config.neighbours = neighbours.unwrap_or(config.neighbours);
        config.view_weight = view_weight.unwrap_or(config.view_weight);
        let model = Padded { state_size, action_size, engine: engine::Engine::new(config).map_err(invalid)? };
        model.validate().map_err(invalid)?;
        Ok(model.into())
    }

    #[pyo3(signature = (time, player, state, action, view = Vec::new()))]
    fn observe(
        &self,
        py: Python,
        time: Argument<f64>,
        player: Player,
        state: Argument<Vec<f32>>,
        action: Argument<Vec<f32>>,
        view: Vec<String>,
    ) -> PyResult<&'static str> {
        unpack!(time, state, action);
        self.change(py, |model| {
            let (state, action) = (pad("state", &state, model.state_size)?, pad("action", &action, model.action_size)?);
            let view = model.view(&view)?;
            Ok(match model.engine.observe(player.number(), time, &state, &view, action).map_err(invalid)? {
                Admission::Added { .. } => "added",
                Admission::Replaced { .. } => "replaced",
                Admission::Attached { .. } => "attached",
                Admission::Discarded { .. } => "discarded",
                Admission::Frozen => "frozen",
            })
        })
    }

    #[pyo3(signature = (times, player, states, actions, views = None))]
    fn observe_batch(
        &self,
        py: Python,
        times: Argument<Vec<f64>>,
        player: Player,
        states: Argument<Numbers>,
        actions: Argument<Numbers>,
        views: Option<Argument<Vec<Vec<String>>>>,
    ) -> PyResult<()> {
        unpack!(times, states, actions, views);
        self.change(py, |model| {
            let rows = times.len();
            let states = states.padded_rows("states", rows, model.state_size)?;
            let actions = actions.padded_rows("actions", rows, model.action_size)?;
            if let Some(views) = views.as_ref().filter(|views| views.len() != rows) {
                return Err(invalid(format_args!("`views` has {} items, but must have {rows}", views.len())));
            }
            for (row, (state, action)) in states.zip(actions).enumerate() {
                let view = model.view(views.as_ref().map_or(&[], |views| &views[row]))?;
                let observed = model.engine.observe(player.number(), times[row], &state, &view, action);
                observed.map_err(|error| invalid(format_args!("row {row}: {error}")))?;
            }
            Ok(())
        })
    }

    #[pyo3(signature = (state, steps, view = Vec::new(), *, advance = None, cost = None))]
    fn predict<'py>(
        &self,
        py: Python<'py>,
        state: Argument<Vec<f32>>,
        steps: Argument<usize>,
        view: Vec<String>,
        advance: Option<Py<PyAny>>,
        cost: Option<Py<PyAny>>,
    ) -> PyResult<(Rows<'py>, Rows<'py>)> {
        unpack!(state, steps);
        let (view, model) = detached(py, &self.0, |model| {
            // Naming a literal in a model that another prediction shares would copy all of its cases.
            let view = match Arc::get_mut(model) {
                Some(model) => model.view(&view),
                None => model.engine.recogniser().vocabulary().clone().view(&view).map_err(invalid),
            };
            view.map(|view| (view, model.clone()))
        })?;
        if steps > MOST_STEPS {
            return Err(refuse("steps", steps, "at most 100,000"));
        } else if advance.is_none() && model.state_size != model.action_size {
            return Err(invalid("`advance` is needed, because an action of another size cannot be added to the state"));
        }
        let state = pad("state", &state, model.state_size)?;
        let path = py.detach(|| model.steps(&state, &view, steps, advance.as_ref(), cost.as_ref()))?;
        let states = Array2::from_shape_fn((path.len(), model.state_size), |(step, axis)| path[step].state[axis]);
        let actions = Array2::from_shape_fn((path.len(), model.action_size), |(step, axis)| path[step].action[axis]);
        Ok((states.into_pyarray(py), actions.into_pyarray(py)))
    }

    fn declare(&self, py: Python, name: &str, goal: Vec<String>) -> PyResult<()> {
        self.change(py, |model| model.engine.declare(&[Behaviour::new(name, goal)])).map_err(invalid)
    }

    fn behaviours(&self, py: Python, player: Player) -> Vec<(String, f32)> {
        briefly(py, &self.0, |model| {
            let ranked = model.engine.behaviour(player.number()).ranked();
            ranked.map(|guess| (guess.name.into(), guess.probability)).collect()
        })
    }

    fn leave(&self, py: Python, player: Player) {
        self.change(py, |model| model.engine.leave(player.number()));
    }

    fn end_match(&self, py: Python) {
        self.change(py, |model| model.engine.end_match());
    }

    fn set_frozen(&self, py: Python, frozen: bool) {
        self.change(py, |model| model.engine.set_frozen(frozen));
    }

    #[getter]
    fn cases(&self, py: Python) -> usize {
        briefly(py, &self.0, |model| model.engine.library().len())
    }
});
