//! A track as seen from one moment in it, with time running forwards or backwards.

use std::f64::consts::PI;

use glam::DVec3;

use super::history::Sample;
use super::track::Track;
use crate::tracker::path::{Knots, NEAR, Path};

/// No speed is measured over less than this many seconds.
const INSTANT: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct Timeline<'a> {
    pub track: &'a Track,
    /// The sample at the moment that it is seen from.
    pub now: Sample,
    /// 1 for forwards, and −1 for backwards.
    direction: f64,
    /// How many seconds before now are known.
    pub known: f64,
}

impl<'a> Timeline<'a> {
    pub fn latest(track: &'a Track) -> Self {
        Self { track, now: *track.newest(), direction: 1.0, known: track.duration() }
    }

    pub fn backwards(track: &'a Track, time: f64) -> Self {
        let now = track.history.at(time);
        Self { track, now: Sample { yaw: now.yaw + PI, ..now }, direction: -1.0, known: track.newest().time - time }
    }

    #[inline]
    pub fn ago(&self, seconds: f64) -> Sample {
        if seconds == 0.0 {
            return self.now;
        }
        let sample = self.track.history.at(self.now.time - self.direction * seconds);
        if self.direction > 0.0 { sample } else { Sample { yaw: sample.yaw + PI, ..sample } }
    }

    /// The velocity `seconds` ago, or as far back as is known.
    pub fn velocity(&self, seconds: f64) -> DVec3 {
        let window = self.track.window().min(self.known);
        if window < INSTANT {
            return DVec3::ZERO;
        }
        let end = seconds.min(self.known - window).max(0.0);
        (self.ago(end).position - self.ago(end + window).position) / window
    }

    /// The movement from now to the horizon, in the game's unit.
    pub fn path_ahead(&self, knots: &Knots) -> Path {
        let mut path = Path::default();
        for knot in 0..NEAR {
            path.set_from(knot, (self.ago(-f64::from(knots.time(knot))).position - self.now.position).as_vec3());
        }
        path
    }
}
