//! The next few frames, which come long before the first knot.

use std::array::from_fn;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::learn::lanes::dot;
use crate::learn::ridge::{Ridge, RidgePrior};
use crate::tracker::Forecast;
use crate::tracker::intake::{Link, Track};

/// The frames ahead that are forecast.
const FRAMES: [f64; 2] = [1.0, 3.0];
const TERMS: usize = 8;
const RIDGE_PRIOR: RidgePrior = RidgePrior { initial: 0.3, drift: 1e-7 };
/// An example's noise is its miss, so that the fit is a median; and at least that of a small miss.
const SMALL_MISS: f32 = 0.03;

/// A forecast that waits for its frame. Its terms are velocities, in `unit`s.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Sample {
    time: f64,
    seconds: f64,
    start: DVec3,
    velocity: DVec3,
    unit: f64,
    terms: [Vec3; TERMS],
}

/// One player's forecasts that wait, one for each range.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ShortSamples([Option<Sample>; FRAMES.len()]);

/// Corrects linear lead by regression on the latest changes of velocity: for each range, across and upwards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShortRange([[Ridge<TERMS, 1>; 2]; FRAMES.len()]);

impl ShortRange {
    pub fn new() -> Self {
        Self(from_fn(|_| from_fn(|_| Ridge::new(RIDGE_PRIOR))))
    }

    pub fn restart(&mut self) {
        self.0.iter_mut().flatten().for_each(|ridge| ridge.restart(RIDGE_PRIOR));
    }

    fn predict(&self, range: usize, terms: &[Vec3; TERMS], axis: usize) -> f32 {
        dot(&self.0[range][axis / 2].weights().map(|[weight]| weight), &terms.map(|term| term[axis]))
    }

    /// Bends the start of `forecast`, which has no such bend yet, to what this expects of the next frames.
    pub fn bend(&self, forecast: &mut Forecast, track: &Track, smoothed: Vec3, waiting: &mut ShortSamples) {
        let (frames, pace, interval) = (track.frames(), f64::from(forecast.pace), track.intervals()[0]);
        let velocity = track.given_velocity().unwrap_or(frames[0]);
        let changes: [DVec3; 3] = from_fn(|frame| frames[frame] - frames[frame + 1]);
        let unit = track.usual_change().max(0.2 * changes[0].length()).max(1e-4 * pace);
        // The part of the latest change that the one before shares.
        let steady = changes[0].clamp(changes[1].min(DVec3::ZERO), changes[1].max(DVec3::ZERO));
        let mut bends = forecast.bends;
        for (range, ahead) in FRAMES.into_iter().enumerate() {
            let seconds = ahead * interval;
            if track.link() != Link::Continuous || seconds > 0.8 * f64::from(forecast.knots.time(0)) {
                break;
            }
            let unbent = forecast.own_offset(&forecast.centre, seconds as f32);
            let (by_knots, by_line) =
                (unbent.as_dvec3() * (pace / seconds) - velocity, smoothed.as_dvec3() * pace - velocity);
            let terms = [
                changes[0],
                changes[1],
                changes[2],
                steady,
                by_knots,
                by_line * 0.3,
                frames[0] - velocity,
                velocity * (unit / pace),
            ]
            .map(|term| (term / unit).clamp_length_max(8.0).as_vec3());
            let correction = Vec3::from(from_fn(|axis| self.predict(range, &terms, axis))).as_dvec3() * unit;
            bends[range] = (seconds as f32, ((velocity + correction) * (seconds / pace)).as_vec3() - unbent);
            let (time, start) = (track.newest().time, track.newest().position);
            waiting.0[range].get_or_insert(Sample { time, seconds, start, velocity, unit, terms });
        }
        forecast.bends = bends;
    }

    /// Learns from a player's forecasts whose frames have come.
    pub fn learn(&mut self, waiting: &mut ShortSamples, track: &Track) {
        let (now, interval) = (track.newest().time, track.intervals()[0]);
        for (range, waiting) in waiting.0.iter_mut().enumerate() {
            let due =
                waiting.take_if(|sample| sample.time + sample.seconds < now + 0.3 * interval || sample.time > now);
            let Some(sample) = due.filter(|sample| sample.time >= track.unbroken_since() && sample.time < now) else {
                continue;
            };
            let end = now.min(sample.time + sample.seconds);
            let mean = (track.history.at(end).position - sample.start) / (end - sample.time);
            let outcome = ((mean - sample.velocity) / sample.unit).clamp_length_max(30.0).as_vec3();
            for axis in (0..3).filter(|&axis| sample.terms.iter().any(|term| term[axis] != 0.0)) {
                let miss = outcome[axis] - self.predict(range, &sample.terms, axis);
                let terms = sample.terms.map(|term| term[axis]);
                self.0[range][axis / 2].learn(&terms, &[miss], 2.0 * (miss.abs() + SMALL_MISS), RIDGE_PRIOR);
            }
        }
    }
}
