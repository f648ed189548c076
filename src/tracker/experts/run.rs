//! A stretch of time in which a player has followed one curve exactly.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::tracker::curve::Curve;
use crate::tracker::intake::{Sample, Track};

/// A curve is fitted to at most this many earlier samples, from this many seconds or radians of turn.
const POINTS: usize = 6;
const WINDOW: f64 = 1.0;
const WIDEST_TURN: f64 = 1.5;
/// With this many earlier samples, every kind of curve has one to spare as a test.
const TESTED: usize = 4;
/// A curve is exact if it misses its samples by less than this share of their travel.
const FIT_TOLERANCE: f64 = 1e-3;
/// It must also foretell later samples to within this share, for up to that many seconds.
const FORECAST_TOLERANCE: f64 = 5e-3;
const LONGEST_TEST: f64 = 0.5;
/// Each this many seconds on no curve count as one break.
const BREAK: f64 = 0.25;
/// The seconds over which the mean run, and the longest, are forgotten.
const MEMORY: [f64; 2] = [30.0, 120.0];
/// A run this many times as long as any before it shows that the player has changed their ways.
const UNPRECEDENTED: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The earliest sample that may be on the curve.
    start: Option<f64>,
    curve: Curve,
    is_exact: bool,
    /// When the curve began to foretell the player's path, and the seconds since.
    proved: f64,
    pub age: f64,
    /// An earlier curve under test, with its time and position.
    test: Option<(f64, DVec3, Curve)>,
    /// Of runs in which the player moved: the longest that has ended, their seconds in all, and how many have ended.
    longest: f64,
    seconds: f64,
    breaks: f64,
}

struct Fit {
    curve: Curve,
    is_exact: bool,
    first: f64,
    points: usize,
}

impl Fit {
    /// Fits the samples from `earliest` on, as far as they are within the window.
    fn new(track: &Track, earliest: f64, spin: f64, position: impl Fn(&Sample) -> DVec3) -> Self {
        let (history, newest) = (&track.history, track.newest());
        let (samples, last) = (history.samples(), history.samples().len().saturating_sub(1));
        let window = history.index(newest.time - WINDOW.min(WIDEST_TURN / spin)).min(last.saturating_sub(TESTED));
        let first = window.max(history.index(earliest));
        let (count, mut points) = ((last - first).min(POINTS), [(0.0, DVec3::ZERO); POINTS]);
        for (number, point) in points[..count].iter_mut().enumerate() {
            let sample = &samples[first + number * (last - first) / count];
            *point = (sample.time - newest.time, position(sample) - position(newest));
        }
        let (curve, miss) = Curve::fit(&points[..count]);
        let travel = points.iter().map(|point| point.1.length_squared()).fold(0.0, f64::max).sqrt();
        let is_exact = miss.is_some_and(|miss| miss <= FIT_TOLERANCE * travel);
        Self { curve, is_exact, first: newest.time + points[0].0, points: count }
    }
}

impl Run {
    pub fn starting(start: f64) -> Self {
        Self { start: Some(start), ..Self::default() }
    }

    /// No run, and the same record of earlier ones.
    pub fn restarted(&self) -> Self {
        Self { longest: self.longest, seconds: self.seconds, breaks: self.breaks, ..Self::default() }
    }

    /// Fits the whole window. If that is exact, the run goes back that far, though rounding may hide it in less.
    pub fn refit(&mut self, track: &Track) -> Curve {
        if self.is_exact && self.age >= WINDOW {
            return self.curve;
        }
        let fit = Fit::new(track, track.unbroken_since(), 0.0, |sample| sample.position);
        if fit.is_exact && fit.points == POINTS {
            self.start = self.start.map(|start| start.min(fit.first));
        }
        fit.curve
    }

    /// Takes in the newest sample of `track`, whose `position` is the one to follow.
    pub fn update(&mut self, track: &Track, position: impl Fn(&Sample) -> DVec3) {
        let (now, here, seconds) = (track.newest().time, position(track.newest()), track.intervals()[1].min(WINDOW));
        let earliest = self.start.map_or(track.jumped(), |start| start.max(track.jumped()));
        let fit = Fit::new(track, earliest, if self.is_exact { self.curve.spin.length() } else { 0.0 }, &position);
        let has_jumped = track.jumped() == now;
        let has_strayed = self.test.is_some_and(|(time, start, curve)| {
            let tolerance = FORECAST_TOLERANCE * (here.distance(start) + 0.1 * curve.velocity.length());
            (here - start).distance(curve.at(now - time)) > tolerance
        });
        if self.is_exact && (has_strayed || !fit.is_exact) {
            if !self.is_still() && !has_jumped {
                (self.longest, self.breaks) = (self.longest.max(self.age), self.breaks + 1.0);
            }
            (self.proved, self.test) = (now, None);
        }
        if !fit.is_exact && (self.is_exact || fit.points >= TESTED) {
            // A curve that held until now broke in the latest step. Otherwise the oldest sample may be at fault.
            let (samples, kept) = (track.history.samples(), if self.is_exact { 2 } else { TESTED });
            self.start = samples.get(samples.len().saturating_sub(kept)).map(|sample| sample.time);
        } else if !self.is_exact {
            self.proved = fit.first;
        }
        (self.curve, self.is_exact) = (fit.curve, fit.is_exact);
        self.age = if fit.is_exact { now - self.proved } else { 0.0 };
        if fit.is_exact && self.test.is_none_or(|(time, ..)| now - time >= (time - self.proved).min(LONGEST_TEST)) {
            self.test = Some((now, here, fit.curve));
        }
        if !self.is_still() && fit.points > 1 {
            let [fading, slow_fading] = MEMORY.map(|memory| 1.0 - seconds / memory);
            self.seconds = self.seconds * fading + if fit.is_exact { seconds } else { 0.0 };
            self.breaks = self.breaks * fading + if fit.is_exact { 0.0 } else { seconds / BREAK };
            self.longest *= slow_fading;
        }
    }

    pub fn exact(&self) -> Option<Curve> {
        self.is_exact.then_some(self.curve)
    }

    pub fn is_still(&self) -> bool {
        self.is_exact && self.curve.velocity == DVec3::ZERO && self.curve.is_line()
    }

    /// Whether nothing that the player has done gives a reason to expect this run to end.
    pub fn is_unprecedented(&self) -> bool {
        let has_moved = self.seconds + self.breaks > 0.0;
        self.is_exact && if self.is_still() { !has_moved } else { self.age > UNPRECEDENTED * self.longest }
    }

    /// How many seconds the player's runs usually last, if they are moving on one now.
    pub fn usual_length(&self) -> Option<f64> {
        (self.is_exact && !self.is_still()).then(|| self.seconds / self.breaks.max(1e-3))
    }
}
