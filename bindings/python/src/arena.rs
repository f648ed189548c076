//! The 2D world.

use std::collections::BTreeMap;
use std::sync::Mutex;

use forecase::arena::{self, Recorder, World};
use pyo3::prelude::*;

use crate::convert::{briefly, detached, finite, invalid, refuse};
use crate::game::{Game, weapon_named};
use crate::trace::Trace;

const LONGEST_RUN: f64 = 86_400.0;

#[pyclass(frozen, module = "forecase")]
pub struct Arena(Mutex<Game>);

#[pymethods]
impl Arena {
    #[new]
    #[pyo3(signature = (players, *, map = "yard", weapon = "blaster", seed = 0))]
    fn new(players: Vec<Option<String>>, map: &str, weapon: &str, seed: u64) -> PyResult<Self> {
        Ok(Self(Game::new(&players, map, weapon, seed, Game::role_of(&players))?.into()))
    }

    #[pyo3(signature = (controls = None))]
    fn step(&self, py: Python, controls: Option<BTreeMap<usize, Controls>>) -> PyResult<()> {
        let steering = controls.unwrap_or_default();
        detached(py, &self.0, |game| {
            let count = game.world.fighters().len();
            if let Some((id, _)) = steering.range(count..).next() {
                return Err(invalid(format_args!("`controls` has fighter {id}, of only {count}")));
            }
            game.step(|id| steering.get(&id).map(|given| given.0));
            Ok(())
        })
    }

    fn run(&self, py: Python, seconds: f64) -> PyResult<Trace> {
        if !(0.0..=LONGEST_RUN).contains(&seconds) {
            return Err(refuse("seconds", seconds, "from 0 to 86,400"));
        }
        detached(py, &self.0, |game| {
            let mut recorder = Recorder::default();
            for _ in 0..(seconds / World::TICK).round() as u32 {
                recorder.record(&game.world).map_err(invalid)?;
                game.step(|_| None);
            }
            Ok(Trace(recorder.finish().into()))
        })
    }

    #[getter]
    fn time(&self, py: Python) -> f64 {
        briefly(py, &self.0, |game| game.world.time())
    }

    #[getter]
    fn fighters(&self, py: Python) -> Vec<Fighter> {
        briefly(py, &self.0, |game| Fighter::all(&game.world))
    }
}

#[pyclass(frozen, from_py_object, module = "forecase")]
#[derive(Clone)]
pub struct Controls(arena::Controls);

#[pymethods]
impl Controls {
    #[new]
    #[pyo3(signature = (
        *, turn = 0.0, forward = 0.0, strafe = 0.0, fire = false, jump = false, duck = false, weapon = None
    ))]
    fn new(
        turn: f64,
        forward: f64,
        strafe: f64,
        fire: bool,
        jump: bool,
        duck: bool,
        weapon: Option<&str>,
    ) -> PyResult<Self> {
        let (turn, forward, strafe) = (finite("turn", turn)?, finite("forward", forward)?, finite("strafe", strafe)?);
        Ok(Self(arena::Controls {
            turn,
            forward,
            strafe,
            fire,
            jump,
            duck,
            weapon: weapon.map(weapon_named).transpose()?,
        }))
    }
}

#[pyclass(frozen, get_all, module = "forecase")]
pub struct Fighter {
    name: String,
    position: (f64, f64),
    velocity: (f64, f64),
    yaw: f64,
    health: f64,
    armor: f64,
    weapon: &'static str,
    event: &'static str,
    view: Vec<&'static str>,
    shots: u32,
    hits: u32,
    kills: u32,
    deaths: u32,
}

impl Fighter {
    pub fn all(world: &World) -> Vec<Self> {
        (0..world.fighters().len()).map(|id| Self::new(world.senses(id))).collect()
    }

    fn new(senses: arena::Senses) -> Self {
        let me = senses.me();
        let arena::Tally { shots, hits, kills, deaths, .. } = me.tally;
        Self {
            name: me.entrant.name.clone(),
            position: me.position.into(),
            velocity: me.velocity.into(),
            yaw: me.yaw,
            health: me.health,
            armor: me.armor,
            weapon: me.weapon.name(),
            event: me.events.tag(),
            view: senses.literals().to_vec(),
            shots,
            hits,
            kills,
            deaths,
        }
    }
}
