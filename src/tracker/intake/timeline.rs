//! A history as seen from one moment in it, with time running forwards or backwards.

use std::f64::consts::PI;

use glam::Vec3;

use super::history::{History, Sample};
use crate::tracker::path::{Knots, NEAR, Path};

/// No speed is measured over less than this many seconds.
const INSTANT: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct Timeline<'a> {
    history: &'a History,
    now: f64,
    /// The sample at `now`, which most readings need.
    present: Sample,
    /// 1 for forwards, and −1 for backwards.
    direction: f64,
    /// How many seconds before now are known.
    known: f64,
}

impl History {
    pub fn forwards_from(&self, now: f64) -> Timeline<'_> {
        let known = self.duration() - self.newest().map_or(0.0, |newest| newest.time - now);
        Timeline::new(self, now, 1.0, known)
    }

    pub fn backwards_from(&self, now: f64) -> Timeline<'_> {
        let known = self.newest().map_or(0.0, |newest| newest.time - now);
        Timeline::new(self, now, -1.0, known)
    }
}

impl<'a> Timeline<'a> {
    fn new(history: &'a History, now: f64, direction: f64, known: f64) -> Self {
        Self { history, now, present: history.at(now), direction, known: known.max(INSTANT) }
    }

    #[inline]
    pub fn ago(&self, seconds: f64) -> Sample {
        let sample = if seconds == 0.0 { self.present } else { self.history.at(self.now - self.direction * seconds) };
        if self.direction > 0.0 { sample } else { Sample { yaw: sample.yaw + PI, ..sample } }
    }

    /// The mean velocity, and the mean turn in a step, over the last `steps`.
    ///
    /// A short history is read as if the player had been moving the same way before it.
    pub fn mean_over(&self, steps: f64) -> (Vec3, f32) {
        let step = self.history.step();
        let seconds = (steps * step).min(self.known);
        let (now, then, per_second) = (self.ago(0.0), self.ago(seconds), seconds.recip());
        (((now.position - then.position) * per_second).as_vec3(), ((now.yaw - then.yaw) * step * per_second) as f32)
    }

    /// The velocity `steps` ago, or as far back as is known.
    pub fn velocity(&self, steps: f64) -> Vec3 {
        let window = self.history.window().min(self.known).max(INSTANT);
        let end = (steps * self.history.step()).min(self.known - window).max(0.0);
        ((self.ago(end).position - self.ago(end + window).position) / window).as_vec3()
    }

    /// Whether velocity is measured over much less than a step.
    pub fn is_finer_than_steps(&self) -> bool {
        self.history.window() < 0.5 * self.history.step()
    }

    /// The movement from now to the horizon.
    pub fn path_ahead(&self, knots: &Knots) -> Path {
        let (mut path, start) = (Path::default(), self.ago(0.0).position);
        for knot in 0..NEAR {
            path.set_from(knot, (self.ago(-f64::from(knots.time(knot))).position - start).as_vec3());
        }
        path
    }
}
