//! A match as the environments of `forecase/env.py` play it: arrays of actions in, observations and rewards out.

use std::sync::Mutex;

use forecase::Tracker;
use forecase::arena::{Controls, Recorder, Role};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arena::Fighter;
use crate::argument::{Argument, unpack};
use crate::convert::{briefly, detached, finite, invalid, observe_error};
use crate::game::Game;
use crate::numbers::Numbers;
use crate::observation;
use crate::trace::Trace;

/// Turn, forward, strafe, fire, jump and duck.
const ACTION_SIZE: usize = 6;
/// The damage that is worth a reward of 1: a fighter's whole health.
const FULL_DAMAGE: f64 = 100.0;

/// The players, the map, the weapon, the seed, whether there are forecasts, and whether the agent is immortal.
type Setup = (Vec<Option<String>>, String, String, u64, bool, bool);
type Observations<'py> = Bound<'py, PyArray2<f32>>;

#[pyclass(frozen, module = "forecase._forecase")]
pub struct Episode {
    setup: Setup,
    /// The fighters that the actions steer.
    steered: Vec<usize>,
    state: Mutex<State>,
}

struct State {
    game: Game,
    tracker: Option<Box<Tracker>>,
    /// Every action so far. The match follows from them, so they are all that a copy or a recording needs.
    actions: Vec<f64>,
}

fn new_game((players, map, weapon, seed, _, is_immortal): &Setup) -> PyResult<Game> {
    Game::new(players, map, weapon, *seed, is_immortal.then_some(Role::Shoot))
}

impl Episode {
    fn steer(&self, game: &mut Game, actions: &[f64]) {
        game.step(|id| {
            let [turn, forward, strafe, fire, jump, duck] =
                actions.as_chunks().0[self.steered.binary_search(&id).ok()?];
            let [fire, jump, duck] = [fire, jump, duck].map(|button| button > 0.0);
            Some(Controls { turn: turn * Controls::MAX_TURN, forward, strafe, fire, jump, duck, weapon: None })
        });
    }

    fn advance(&self, state: &mut State, actions: &[f64]) -> PyResult<()> {
        self.steer(&mut state.game, actions);
        state.actions.extend(actions);
        self.track(state)
    }

    /// Shows the tracker everyone of whom some steered fighter may want a forecast.
    fn track(&self, State { game, tracker, .. }: &mut State) -> PyResult<()> {
        let Some(tracker) = tracker else { return Ok(()) };
        let rivals = (0..game.world.fighters().len()).filter(|&id| self.steered != [id]);
        let sightings: Vec<_> = rivals.filter_map(|id| game.world.senses(id).sighting()).collect();
        tracker.observe_all(&sightings).map(drop).map_err(|error| observe_error(&error, ""))
    }

    fn observe(&self, state: &State) -> Array2<f32> {
        let mut numbers = Vec::with_capacity(64 * self.steered.len());
        for &id in &self.steered {
            observation::push(&mut numbers, state.game.world.senses(id), state.tracker.as_deref());
        }
        let shape = (self.steered.len(), numbers.len() / self.steered.len());
        Array2::from_shape_vec(shape, numbers).expect("every fighter is told as much")
    }

    /// The damage that each steered fighter dealt in the last tick, less what it took.
    fn rewards(&self, game: &Game) -> Vec<f64> {
        let reward = |&id: &usize| {
            let hits = game.world.missiles().iter().filter(|shot| shot.victim.is_some());
            hits.fold(0.0, |sum, shot| {
                let sign = f64::from(shot.owner == id) - f64::from(shot.victim == Some(id));
                sum + sign * shot.weapon.ballistics().damage / FULL_DAMAGE
            })
        };
        self.steered.iter().map(reward).collect()
    }

    fn tick_size(&self) -> usize {
        ACTION_SIZE * self.steered.len()
    }
}

#[pymethods]
impl Episode {
    #[new]
    fn new(
        players: Vec<Option<String>>,
        map: String,
        weapon: String,
        seed: Argument<u64>,
        forecast: bool,
        immortal: bool,
    ) -> PyResult<Self> {
        unpack!(seed);
        let steered: Vec<_> = (0..players.len()).filter(|&id| players[id].is_none()).collect();
        if steered.is_empty() {
            return Err(invalid("`players` needs a None, for a fighter that you steer"));
        } else if immortal && players.len() != 2 {
            return Err(invalid("`immortal` needs two players"));
        }
        let setup = (players, map, weapon, seed, forecast, immortal);
        let state = State { game: new_game(&setup)?, tracker: forecast.then(Box::default), actions: Vec::new() };
        let episode = Self { setup, steered, state: state.into() };
        episode.track(&mut episode.state.lock().expect("nothing else has held it"))?;
        Ok(episode)
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        let (.., has_forecast, _) = self.setup;
        observation::names(has_forecast)
    }

    fn observations<'py>(&self, py: Python<'py>) -> Observations<'py> {
        briefly(py, &self.state, |state| self.observe(state)).into_pyarray(py)
    }

    fn step<'py>(&self, py: Python<'py>, action: Argument<Numbers>) -> PyResult<(Observations<'py>, Vec<f64>, f64)> {
        unpack!(action);
        if action.values().len() != self.tick_size() {
            let shape = action.0.shape();
            return Err(invalid(format_args!(
                "`action` has shape {shape:?}, but must have 6 numbers for each fighter"
            )));
        }
        action.values().iter().try_for_each(|&number| finite("action", number).map(drop))?;
        let (observations, rewards, time) = detached(py, &self.state, |state| {
            self.advance(state, action.values())?;
            PyResult::Ok((self.observe(state), self.rewards(&state.game), state.game.world.time()))
        })?;
        Ok((observations.into_pyarray(py), rewards, time))
    }

    #[getter]
    fn fighters(&self, py: Python) -> Vec<Fighter> {
        briefly(py, &self.state, |state| Fighter::all(&state.game.world))
    }

    fn recording(&self, py: Python) -> PyResult<Trace> {
        detached(py, &self.state, |state| {
            let (mut game, mut recorder) = (new_game(&self.setup)?, Recorder::default());
            for actions in state.actions.chunks(self.tick_size()) {
                recorder.record(&game.world).map_err(invalid)?;
                self.steer(&mut game, actions);
            }
            Ok(Trace(recorder.finish().into()))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Setup, Bound<'py, PyAny>) {
        let actions = briefly(py, &self.state, |state| state.actions.clone());
        (py.get_type::<Self>(), self.setup.clone(), actions.into_pyarray(py).into_any())
    }

    fn __setstate__(&self, py: Python, actions: Numbers) -> PyResult<()> {
        let mut ticks = actions.values().chunks_exact(self.tick_size());
        detached(py, &self.state, |state| ticks.try_for_each(|actions| self.advance(state, actions)))
    }
}
