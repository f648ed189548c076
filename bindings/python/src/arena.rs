//! The 2D world.

use std::collections::BTreeMap;
use std::sync::Mutex;

use forecase::arena::{
    self, Entrant, Map, Method, Player, Recorder, Role, Settings, Style, TrackingAgent, Weapon, World,
};
use pyo3::prelude::*;

use crate::convert::{briefly, detached, finite, invalid, refuse};
use crate::trace::Trace;

const LONGEST_RUN: f64 = 86_400.0;
const MOST_FIGHTERS: usize = 256;

#[pyclass(frozen, module = "forecase")]
pub struct Arena(Mutex<Match>);

struct Match {
    world: World,
    /// `None` for a fighter that the caller steers.
    players: Vec<Option<Box<dyn Player>>>,
}

impl Match {
    fn step(&mut self, steering: &BTreeMap<usize, Controls>) {
        let controls = self.players.iter_mut().enumerate().map(|(id, player)| {
            let own = player.as_mut().map(|player| player.act(&self.world.senses(id)));
            steering.get(&id).map(|given| given.0).or(own).unwrap_or_default()
        });
        let controls: Vec<_> = controls.collect();
        self.world.step(&controls);
    }
}

/// A scripted style, or `role:method` for an agent that tracks the first other fighter.
fn player(name: &str, id: usize, seed: u64) -> PyResult<Box<dyn Player>> {
    let Some((role, method)) = name.split_once(':') else {
        return Ok(Box::new(name.parse::<Style>().map_err(invalid)?.player(seed.wrapping_add(id as u64))));
    };
    let predictor = method.parse::<Method>().map_err(invalid)?.build(&Settings::default()).map_err(invalid)?;
    Ok(Box::new(TrackingAgent::new(role.parse::<Role>().map_err(invalid)?, usize::from(id == 0), predictor)))
}

#[pymethods]
impl Arena {
    #[new]
    #[pyo3(signature = (players, *, map = "yard", weapon = "blaster", seed = 0))]
    fn new(players: Vec<Option<String>>, map: &str, weapon: &str, seed: u64) -> PyResult<Self> {
        if !(2..=MOST_FIGHTERS).contains(&players.len()) {
            return Err(refuse("len(players)", players.len(), "from 2 to 256"));
        }
        let map = match Map::built_in(map) {
            Some(map) => map,
            None if map.contains('\n') => map.parse().map_err(invalid)?,
            None => return Err(refuse("map", map, "yard, rooms, open, or the lines of a map")),
        };
        let weapon = weapon_named(weapon)?;
        let entrants = (1..=players.len()).map(|number| Entrant { weapon, ..Entrant::new(format!("p{number}")) });
        let world = World::new(map, entrants, seed);
        let players =
            players.iter().enumerate().map(|(id, name)| name.as_ref().map(|name| player(name, id, seed)).transpose());
        Ok(Self(Match { world, players: players.collect::<PyResult<_>>()? }.into()))
    }

    #[pyo3(signature = (controls = None))]
    fn step(&self, py: Python, controls: Option<BTreeMap<usize, Controls>>) -> PyResult<()> {
        let steering = controls.unwrap_or_default();
        detached(py, &self.0, |game| match steering.range(game.players.len()..).next() {
            Some((id, _)) => Err(invalid(format_args!("`controls` has fighter {id}, of only {}", game.players.len()))),
            None => {
                game.step(&steering);
                Ok(())
            }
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
                game.step(&BTreeMap::new());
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
        briefly(py, &self.0, |game| (0..game.players.len()).map(|id| Fighter::new(game.world.senses(id))).collect())
    }
}

fn weapon_named(name: &str) -> PyResult<Weapon> {
    Weapon::named(name).ok_or_else(|| refuse("weapon", name, "blaster, rocket or railgun"))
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
