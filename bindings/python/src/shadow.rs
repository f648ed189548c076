//! An NPC that learns to play like a person, while they play.

use std::collections::BTreeMap;
use std::sync::Mutex;

use forecase::Sighting;
use forecase::shadow::{self, Order, ShadowConfig, Source};
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::column::{Team, Text};
use crate::convert::{Player, Point, briefly, detached, invalid, observe_error, up_axis};
use crate::habits::Habit;
use crate::navmesh::Navmesh;
use crate::saved::methods_with_saving;

#[pyclass(frozen, module = "forecase")]
pub struct Shadow(Mutex<Box<shadow::Shadow>>);

impl From<shadow::Shadow> for Shadow {
    fn from(shadow: shadow::Shadow) -> Self {
        Self(Box::new(shadow).into())
    }
}

impl Shadow {
    fn with_model<R: Send>(&self, py: Python, work: impl FnOnce(&shadow::Shadow) -> R + Send) -> R {
        detached(py, &self.0, |shadow| work(shadow))
    }
}

methods_with_saving!(Shadow(shadow::Shadow) {
    #[new]
    #[pyo3(signature = (
        *, up = "z", interval = None, capacity = None, memory = None, players = None, bodies = None, seed = 0
    ))]
    fn new(
        up: &str,
        interval: Option<Argument<f64>>,
        capacity: Option<Argument<usize>>,
        memory: Option<Argument<f64>>,
        players: Option<Argument<usize>>,
        bodies: Option<Argument<usize>>,
        seed: u64,
    ) -> PyResult<Self> {
        unpack!(interval, capacity, memory, players, bodies);
        let default = ShadowConfig::default();
        let config = ShadowConfig {
            up: up_axis(up)?,
            interval: interval.unwrap_or(default.interval),
            capacity: capacity.unwrap_or(default.capacity),
            memory: memory.unwrap_or(default.memory),
            players: players.unwrap_or(default.players),
            bodies: bodies.unwrap_or(default.bodies),
            seed,
        };
        shadow::Shadow::new(config).map(Self::from).map_err(invalid)
    }

    fn watch(&self, py: Python, player: Player) -> PyResult<()> {
        detached(py, &self.0, |shadow| shadow.watch(player.number())).map_err(invalid)
    }

    fn leave(&self, py: Python, player: Player) {
        detached(py, &self.0, |shadow| shadow.leave(player.number()));
    }

    #[pyo3(signature = (
        time, player, position, *, facing = None, rival = None, team = None, firing = None, weapon = None,
        action = None, context = None, events = None, inputs = None
    ))]
    fn observe(
        &self,
        py: Python,
        time: Argument<f64>,
        player: Player,
        position: Argument<Point>,
        facing: Option<Argument<Point>>,
        rival: Option<Argument<Point>>,
        team: Option<Argument<Team>>,
        firing: Option<Argument<bool>>,
        weapon: Option<Argument<Text>>,
        action: Option<Argument<Text>>,
        context: Option<Argument<Text>>,
        events: Option<Argument<Text>>,
        inputs: Option<Argument<BTreeMap<String, f32>>>,
    ) -> PyResult<bool> {
        unpack!(time, position, facing, rival, team, firing, weapon, action, context, events, inputs);
        let [weapon, action, context, events] =
            [&weapon, &action, &context, &events].map(|text| text.as_ref()?.0.as_deref());
        let mut sighting = Sighting::new(time, player.number(), position.0).events(events.unwrap_or_default());
        [sighting.facing, sighting.rival] = [facing, rival].map(|point| point.map(|point| point.0));
        (sighting.team, sighting.firing) = (team.and_then(|team| team.0), firing);
        (sighting.weapon, sighting.action, sighting.context) = (weapon, action, context);
        let inputs: Vec<_> = inputs.iter().flatten().map(|(name, &value)| (name.as_str(), value)).collect();
        let observed = detached(py, &self.0, |shadow| shadow.observe_with(sighting, &inputs));
        Ok(!observed.map_err(|error| observe_error(&error, ""))?.is_skipped())
    }

    fn play(&self, py: Python, player: Player) -> PyResult<Option<ShadowControls>> {
        detached(py, &self.0, |shadow| Ok(shadow.play(player.number()).map_err(invalid)?.map(ShadowControls::from)))
    }

    #[pyo3(signature = (player, *, place = None, target = None))]
    fn steer(
        &self,
        py: Python,
        player: Player,
        place: Option<Argument<Point>>,
        target: Option<Player>,
    ) -> PyResult<()> {
        unpack!(place);
        let order = Order { place: place.map(|place| place.0), target: target.map(|target| target.number()) };
        detached(py, &self.0, |shadow| shadow.steer(player.number(), order)).map_err(invalid)
    }

    fn set_skill(&self, py: Python, player: Player, skill: Argument<f64>) -> PyResult<()> {
        unpack!(skill);
        detached(py, &self.0, |shadow| shadow.set_skill(player.number(), skill)).map_err(invalid)
    }

    fn set_navmesh(&self, py: Python, navmesh: Option<&Navmesh>) -> PyResult<()> {
        detached(py, &self.0, |shadow| shadow.set_navmesh(navmesh.map(|navmesh| *navmesh.0.clone()))).map_err(invalid)
    }

    fn set_closed(&self, py: Python, polygon: Argument<u32>, closed: bool) -> PyResult<()> {
        unpack!(polygon);
        detached(py, &self.0, |shadow| {
            let navmesh = shadow.navmesh_mut().ok_or_else(|| invalid("there is no navmesh; call `set_navmesh`"))?;
            navmesh.set_closed(polygon, closed).map_err(invalid)
        })
    }

    fn change_level(&self, py: Python, name: Argument<&str>) -> PyResult<()> {
        unpack!(name);
        detached(py, &self.0, |shadow| shadow.change_level(name)).map_err(invalid)
    }

    fn end_match(&self, py: Python) {
        detached(py, &self.0, |shadow| shadow.end_match());
    }

    fn habits(&self, py: Python) -> Vec<Habit> {
        detached(py, &self.0, |shadow| shadow.habits().map(Habit::from).collect())
    }

    #[getter]
    fn is_ready(&self, py: Python) -> bool {
        briefly(py, &self.0, |shadow| shadow.is_ready())
    }

    #[getter]
    fn seconds_watched(&self, py: Python) -> f64 {
        briefly(py, &self.0, |shadow| shadow.seconds_watched())
    }
});

#[pyclass(frozen, get_all, module = "forecase")]
pub struct ShadowControls {
    velocity: (f64, f64, f64),
    facing: (f64, f64, f64),
    jump: bool,
    fire: bool,
    weapon: Option<String>,
    action: Option<String>,
    inputs: BTreeMap<String, f32>,
    source: &'static str,
}

impl From<shadow::Controls<'_>> for ShadowControls {
    fn from(controls: shadow::Controls) -> Self {
        Self {
            velocity: controls.velocity.into(),
            facing: controls.facing.into(),
            jump: controls.jump,
            fire: controls.fire,
            weapon: controls.weapon.map(str::to_owned),
            action: controls.action.map(str::to_owned),
            inputs: controls.inputs().map(|(name, value)| (name.to_owned(), value)).collect(),
            source: match controls.source {
                Source::Place => "place",
                Source::Unstuck => "unstuck",
                _ => "situation",
            },
        }
    }
}
