//! An imitation that plays in the caller's game.

use std::sync::Mutex;

use forecase::imitate::{self, Controller, Pickups, State, agent};
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::convert::{Point, detached, invalid};

#[pyclass(frozen, module = "forecase")]
pub struct Agent(pub Mutex<agent::Agent>);

#[pymethods]
impl Agent {
    #[pyo3(signature = (
        time, position, velocity, yaw, *, pitch = 0.0, health = None, armor = None, weapon = None, fired = false,
        pickups = Vec::new(), spawned = false, teleported = false, collision = None, bump = None, rival = None
    ))]
    fn step(
        &self,
        py: Python,
        time: Argument<f64>,
        position: Argument<Point>,
        velocity: Argument<Point>,
        yaw: Argument<f64>,
        pitch: f64,
        health: Option<Argument<f64>>,
        armor: Option<Argument<f64>>,
        weapon: Option<Argument<&str>>,
        fired: bool,
        pickups: Vec<String>,
        spawned: bool,
        teleported: bool,
        collision: Option<Argument<Point>>,
        bump: Option<Argument<Point>>,
        rival: Option<&Rival>,
    ) -> PyResult<AgentControls> {
        unpack!(time, position, velocity, yaw, health, armor, weapon, collision);
        unpack!(bump);
        detached(py, &self.0, |agent| {
            let model = agent.model().clone();
            let mut picked = Pickups::default();
            picked.extend(pickups.iter().filter_map(|kind| model.names().get(kind)));
            let state = State {
                time,
                position: position.0,
                velocity: velocity.0,
                yaw,
                pitch,
                health,
                armor,
                weapon: weapon.and_then(|weapon| model.names().get(weapon)),
                fire: fired,
                action: None,
                pickups: picked,
                spawned,
                teleported,
                collision: collision.map(|point| point.0),
                bump: bump.map(|point| point.0),
                rival: rival.map(|rival| rival.0),
            };
            if !state.is_finite() {
                return Err(invalid("`time`, `position`, `velocity`, `yaw` and `pitch` must be finite"));
            }
            let imitate::Controls { velocity, yaw, pitch, jump, fire, weapon, action } = agent.step(&state);
            let [weapon, action] = [weapon, action].map(|label| Some(model.names().name(label?).to_owned()));
            Ok(AgentControls {
                velocity: velocity.into(),
                yaw,
                pitch,
                jump,
                fire,
                weapon,
                action,
                layer: agent.layer().to_string(),
            })
        })
    }
}

#[pyclass(frozen, module = "forecase")]
pub struct Rival(imitate::Rival);

#[pymethods]
impl Rival {
    #[new]
    #[pyo3(signature = (position, velocity, yaw, *, pitch = 0.0, fired = false))]
    fn new(position: Argument<Point>, velocity: Argument<Point>, yaw: f64, pitch: f64, fired: bool) -> PyResult<Self> {
        unpack!(position, velocity);
        Ok(Self(imitate::Rival { position: position.0, velocity: velocity.0, yaw, pitch, fire: fired }))
    }
}

#[pyclass(frozen, get_all, module = "forecase")]
pub struct AgentControls {
    velocity: (f64, f64, f64),
    yaw: f64,
    pitch: f64,
    jump: bool,
    fire: bool,
    weapon: Option<String>,
    action: Option<String>,
    layer: String,
}
