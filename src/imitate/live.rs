//! The live shadow as a [`Controller`], so that it can be tried and judged wherever an agent can.

use glam::DVec3;

use super::navigation::is_side_view;
use super::sensing::{ViewAngles, ViewAnglesExt};
use super::{Controller, Controls, ImitateError, Recording, RunEnd, State};
use crate::angles::direction_of;
use crate::shadow::{Shadow, ShadowConfig, Source};
use crate::{Labels, ObserveError, Sighting, Up};

/// The shadow's numbers for the player, for its own body, and for each other path in turn.
const PLAYER: u64 = 0;
const BODY: u64 = 1;
const OTHER: u64 = 2;
/// Room for one frame's events.
const EVENT_BYTES: usize = 2048;

/// A [`Shadow`] that has watched a recording, one sighting at a time, and plays one body.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// use forecase::imitate::{Controller, LiveAgent, Recording};
///
/// let recording = Recording::new(&[trace], "p1")?;
/// let mut agent = LiveAgent::watch(&recording, 7)?;
/// // Its body starts at rest, and takes a few frames to get going.
/// assert!(recording.states().skip(20).take(10).any(|state| agent.step(state).velocity.length() > 100.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LiveAgent {
    shadow: Shadow,
    names: Labels,
    events: String,
    source: Option<Source>,
}

impl LiveAgent {
    /// Shows `recording` to a new shadow, with the default settings but for its rate and its axis up.
    pub fn watch(recording: &Recording, seed: u64) -> Result<Self, ImitateError> {
        let up = if is_side_view(recording) { Up::Y } else { Up::Z };
        let interval = recording.tick().clamp(ShadowConfig::default().interval, 1.0);
        let mut shadow = Shadow::new(ShadowConfig { up, interval, seed, ..ShadowConfig::default() })?;
        shadow.watch(PLAYER)?;
        let mut agent =
            Self { shadow, names: recording.names().clone(), events: String::with_capacity(EVENT_BYTES), source: None };
        for (index, run) in recording.everyone().enumerate() {
            let player = if index < recording.runs().len() { PLAYER } else { OTHER };
            let refused =
                |_| ImitateError::OutOfRange { entity: recording.entity().into(), reason: "a number is beyond ±1e15" };
            run.states.iter().try_for_each(|state| agent.observe(player, state)).map_err(refused)?;
            if run.end == RunEnd::Lost {
                agent.shadow.end_match();
            }
        }
        agent.shadow.end_match();
        Ok(agent)
    }

    /// Where the latest controls came from; `None` if the shadow gave none.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    fn observe(&mut self, player: u64, state: &State) -> Result<(), ObserveError> {
        let arrivals = [(state.spawned, "spawn"), (state.teleported, "teleport")];
        let tags = arrivals.into_iter().filter(|&(happened, _)| happened).map(|(_, tag)| ["", tag, ";"]);
        self.events.clear();
        self.events
            .extend(tags.chain(state.pickups.iter().map(|kind| ["pickup:", self.names.name(kind), ";"])).flatten());
        let tilt = direction_of(state.pitch);
        let facing: DVec3 = (direction_of(state.yaw) * tilt.x).extend(-tilt.y);
        let mut sighting =
            Sighting::new(state.time, player, state.position).facing(facing).firing(state.fire).events(&self.events);
        [sighting.weapon, sighting.action] = [state.weapon, state.action].map(|label| Some(self.names.name(label?)));
        sighting.rival = state.rival.map(|rival| rival.position);
        self.shadow.observe(sighting).map(|_| ())
    }
}

impl Clone for LiveAgent {
    // A derived clone would lose the room for events, and allocate during play.
    fn clone(&self) -> Self {
        let (shadow, names) = (self.shadow.clone(), self.names.clone());
        Self { shadow, names, events: String::with_capacity(EVENT_BYTES), source: self.source }
    }
}

impl Controller for LiveAgent {
    fn step(&mut self, state: &State) -> Controls {
        let is_seen = self.observe(BODY, state).is_ok();
        let controls = self.shadow.play(BODY).ok().flatten().filter(|_| is_seen);
        self.source = controls.map(|controls| controls.source);
        controls.map_or(Controls::hold(state), |controls| {
            let [yaw, pitch] = ViewAngles::along(controls.facing).to_array();
            let [weapon, action] = [controls.weapon, controls.action].map(|name| self.names.get(name?));
            Controls {
                velocity: controls.velocity,
                yaw,
                pitch,
                jump: controls.jump,
                fire: controls.fire,
                weapon,
                action,
            }
        })
    }
}
