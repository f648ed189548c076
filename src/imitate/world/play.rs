//! Runs a controller in a world, and records it as a trace.

use super::World;
use crate::SettingError;
use crate::imitate::{Controller, ImitateError, State};
use crate::trace::{Record, Trace, TraceBuilder};

/// The most steps in one play, which is held in memory.
const MAX_STEPS: f64 = 2e7;

/// What an agent did in a [`World`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The agent's rows, under the player's name and at their rate.
    pub trace: Trace,
    /// How many steps the agent tried.
    pub steps: usize,
    /// How many of them the world blocked.
    pub blocked: usize,
}

impl World {
    /// Lets `controller` play for `seconds` more.
    pub fn play(&mut self, controller: &mut impl Controller, seconds: f64) -> Result<Play, ImitateError> {
        let tick = self.navigation.tick();
        SettingError::check(
            "seconds",
            seconds,
            f64::MIN_POSITIVE..=MAX_STEPS * tick,
            "above 0, and at most 20 million ticks",
        )?;
        let end = self.ticks + ((seconds / tick).round() as u64).max(1);
        let mut builder = TraceBuilder::default();
        let (mut steps, mut blocked) = (0, 0);
        let mut event = String::new();
        while self.ticks < end {
            self.describe_events(&mut event);
            builder.push(self.record(&event)).map_err(|_| ImitateError::OutOfRange {
                entity: self.navigation.entity().into(),
                reason: "the names of its items make more, or longer, event tags than a trace can hold",
            })?;
            let controls = controller.step(&self.state);
            steps += 1;
            blocked += usize::from(!self.advance(&controls));
        }
        Ok(Play { trace: builder.finish(), steps, blocked })
    }

    fn describe_events(&self, event: &mut String) {
        let State { spawned, teleported, pickups, .. } = self.state;
        let names = self.navigation.names();
        let arrivals = [(spawned && self.ticks > 0, "spawn"), (teleported, "teleport")];
        let tags = (arrivals.into_iter().filter(|&(happened, _)| happened).map(|(_, tag)| ("", tag)))
            .chain(pickups.iter().map(|kind| ("pickup:", names.name(kind))))
            .chain(self.is_dying().then_some(("", "death")));
        event.clear();
        for (prefix, tag) in tags {
            event.extend([if event.is_empty() { "" } else { ";" }, prefix, tag]);
        }
    }

    fn record<'a>(&'a self, event: &'a str) -> Record<'a> {
        let (navigation, state) = (&self.navigation, &self.state);
        let rounded = |value: f64, steps: f64| (value * steps).round() / steps + 0.0;
        // Finer than this is the noise of single precision.
        let steps = libm::exp10((5.0 - libm::log10(navigation.speed())).ceil());
        Record {
            time: rounded(state.time, 1e6),
            entity: navigation.entity(),
            position: Some(state.position.map(|axis| rounded(axis, steps))),
            yaw: navigation.rules.has_yaw.then(|| rounded(state.yaw, 1e3)),
            pitch: navigation.rules.has_pitch.then(|| rounded(state.pitch, 1e3)),
            weapon: state.weapon.map_or("", |weapon| navigation.names().name(weapon)),
            fire: navigation.rules.has_fire.then_some(state.fire),
            action: state.action.map_or("", |action| navigation.names().name(action)),
            event,
            ..Record::default()
        }
    }
}
