//! Habits that a designer can read.

use std::sync::Mutex;

use forecase::habits::{self, HabitsConfig};
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::convert::{Player, briefly, detached, invalid};
use crate::saved::methods_with_saving;
use crate::trace::Source;

#[pyclass(frozen, module = "forecase")]
pub struct Habits(Mutex<Box<habits::Habits>>);

impl From<habits::Habits> for Habits {
    fn from(habits: habits::Habits) -> Self {
        Self(Box::new(habits).into())
    }
}

impl Habits {
    fn with_model<R: Send>(&self, py: Python, work: impl FnOnce(&habits::Habits) -> R + Send) -> R {
        detached(py, &self.0, |habits| work(habits))
    }
}

methods_with_saving!(Habits(habits::Habits) {
    #[new]
    #[pyo3(signature = (*, half_life = None, capacity = None, players = None))]
    fn new(
        half_life: Option<Argument<f64>>,
        capacity: Option<Argument<usize>>,
        players: Option<Argument<usize>>,
    ) -> PyResult<Self> {
        unpack!(half_life, capacity, players);
        let default = HabitsConfig::default();
        let config = HabitsConfig {
            half_life: half_life.unwrap_or(default.half_life),
            capacity: capacity.unwrap_or(default.capacity),
            players: players.unwrap_or(default.players),
        };
        habits::Habits::new(config).map(Self::from).map_err(invalid)
    }

    fn observe(&self, py: Python, player: Player, given: Argument<Given>, action: Argument<&str>) -> PyResult<()> {
        unpack!(given, action);
        detached(py, &self.0, |habits| {
            habits.observe(player.number(), &given.0, action).map_err(invalid)?;
            if let Player::Name(name) = &player {
                habits.player_named(name);
            }
            Ok(())
        })
    }

    fn observe_trace(&self, py: Python, trace: Argument<Source>) -> PyResult<()> {
        unpack!(trace);
        detached(py, &self.0, |habits| habits.observe_trace(&trace.0)).map_err(invalid)
    }

    fn predict(&self, py: Python, player: Player, given: Argument<Given>) -> PyResult<Option<Guess>> {
        Ok(self.guesses(py, player, given)?.into_iter().next())
    }

    fn guesses(&self, py: Python, player: Player, given: Argument<Given>) -> PyResult<Vec<Guess>> {
        unpack!(given);
        detached(py, &self.0, |habits| {
            Ok(habits.guesses(player.number(), &given.0).map_err(invalid)?.map(Guess::from).collect())
        })
    }

    fn list(&self, py: Python, player: Player) -> Vec<Habit> {
        detached(py, &self.0, |habits| habits.list(player.number()).map(Habit::from).collect())
    }

    fn seed(
        &self,
        py: Python,
        given: Argument<Given>,
        action: Argument<&str>,
        count: Argument<u32>,
        total: Argument<u32>,
    ) -> PyResult<()> {
        unpack!(given, action, count, total);
        detached(py, &self.0, |habits| habits.seed(&given.0, action, count, total)).map_err(invalid)
    }

    fn set_half_life(&self, py: Python, occasions: Argument<f64>) -> PyResult<()> {
        unpack!(occasions);
        detached(py, &self.0, |habits| habits.set_half_life(occasions)).map_err(invalid)
    }

    #[getter]
    fn players(&self, py: Python) -> Vec<Player> {
        let player = |(number, name): (u64, Option<&str>)| {
            name.map_or(Player::Number(number), |name| Player::Name(name.into()))
        };
        briefly(py, &self.0, |habits| habits.players().map(player).collect())
    }

    fn forget(&self, py: Python, player: Player) {
        detached(py, &self.0, |habits| habits.forget(player.number()));
    }

    fn merge(&self, py: Python, other: &Self) -> PyResult<()> {
        // A copy, because holding both locks could deadlock.
        let other = other.with_model(py, Clone::clone);
        detached(py, &self.0, |habits| habits.merge(&other)).map_err(invalid)
    }
});

/// Literals joined by `;`, or a list of them.
pub struct Given(String);

impl<'py> FromPyObject<'_, 'py> for Given {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        object.extract().or_else(|_| Ok(object.extract::<Vec<String>>()?.join(";"))).map(Self)
    }
}

#[pyclass(frozen, get_all, eq, module = "forecase")]
#[derive(PartialEq)]
pub struct Guess {
    action: String,
    chance: f64,
    count: u32,
    total: u32,
}

impl From<habits::Guess<'_>> for Guess {
    fn from(habits::Guess { action, chance, count, total, .. }: habits::Guess) -> Self {
        Self { action: action.into(), chance, count, total }
    }
}

#[pymethods]
impl Guess {
    fn __repr__(&self) -> String {
        let Self { action, chance, count, total } = self;
        format!("<Guess {action}: {count} of {total}, chance {chance:.2}>")
    }
}

#[pyclass(frozen, eq, module = "forecase")]
#[derive(PartialEq)]
pub struct Habit {
    #[pyo3(get)]
    given: String,
    #[pyo3(get)]
    action: String,
    #[pyo3(get)]
    chance: f64,
    #[pyo3(get)]
    count: u32,
    #[pyo3(get)]
    total: u32,
    text: String,
}

impl From<habits::Habit<'_>> for Habit {
    fn from(habit: habits::Habit) -> Self {
        let habits::Habit { given, action, chance, count, total, .. } = habit;
        Self { given: given.into(), action: action.into(), chance, count, total, text: habit.to_string() }
    }
}

#[pymethods]
impl Habit {
    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<Habit {}>", self.text)
    }
}
