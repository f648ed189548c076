//! A player's recent positions, as the simpler methods keep them.

use std::collections::VecDeque;

use glam::DVec3;

use crate::angles::relative_to;
use crate::{Observed, Sighting};

/// A wait of this many usual intervals means that the player was out of sight.
const GAP: f64 = 3.0;
/// A wait of up to this many seconds is only a slow frame, whatever the rate.
const HITCH: f64 = 0.05;
/// How fast the usual interval follows a change of rate.
const INTERVAL_RATE: f64 = 0.1;
/// Three positions give a velocity and its change.
const LEAST_KEPT: usize = 3;

/// The unbroken path that leads up to a player's last sighting.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    /// Times and positions, newest first.
    moments: VecDeque<(f64, DVec3)>,
    interval: Option<f64>,
}

impl Path {
    /// Adds a sighting at `position`, and keeps at least the last `memory` seconds.
    pub fn extend(&mut self, sighting: &Sighting<'_>, position: DVec3, memory: f64) -> Observed {
        if let Some(&(last, _)) = self.moments.front() {
            let wait = sighting.time - last;
            if wait <= 0.0 {
                return if wait < 0.0 { Observed::Late } else { Observed::Repeated };
            }
            let usual = self.interval.unwrap_or(wait);
            self.interval = Some(usual + INTERVAL_RATE * (wait.min(GAP * usual) - usual));
            if wait > (GAP * usual).max(HITCH) || sighting.tags().any(|tag| matches!(tag, "spawn" | "teleport")) {
                self.moments.clear();
            }
        }
        self.moments.push_front((sighting.time, position));
        let needed = self.moments.partition_point(|&(time, _)| time > sighting.time - memory) + 1;
        self.moments.truncate(needed.max(LEAST_KEPT));
        if self.moments.len() == 1 { Observed::Started } else { Observed::Continued }
    }

    /// The last position.
    pub fn position(&self) -> DVec3 {
        self.moments.front().map_or(DVec3::ZERO, |moment| moment.1)
    }

    /// The duration and velocity of a step; 0 is the last one.
    pub fn step(&self, back: usize) -> Option<(f64, DVec3)> {
        let (end, start) = (self.moments.get(back)?, self.moments.get(back + 1)?);
        Some((end.0 - start.0, (end.1 - start.1) / (end.0 - start.0)))
    }

    /// The velocity of the last step, or zero.
    pub fn velocity(&self) -> DVec3 {
        self.step(0).map_or(DVec3::ZERO, |step| step.1)
    }

    /// The last change of heading seen from above, in radians a second.
    pub fn turn_rate(&self) -> f64 {
        let (Some((last_wait, last)), Some((wait, before))) = (self.step(0), self.step(1)) else { return 0.0 };
        let (last, before) = (last.truncate(), before.truncate());
        if last.length_squared() * before.length_squared() == 0.0 {
            return 0.0;
        }
        relative_to(before, last).to_angle() / wait.midpoint(last_wait)
    }

    /// The position at `time`, between sightings; the nearest end of the path outside it.
    pub fn at(&self, time: f64) -> DVec3 {
        let after = self.moments.partition_point(|moment| moment.0 > time);
        match (self.moments.get(after), after.checked_sub(1).map(|index| &self.moments[index])) {
            (Some(start), Some(end)) => start.1.lerp(end.1, (time - start.0) / (end.0 - start.0)),
            (Some(end), None) | (None, Some(end)) => end.1,
            (None, None) => DVec3::ZERO,
        }
    }
}
