//! One player's unbroken recent path, which can be read at any time whatever the game's rate.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::learn::ring::Ring;

/// Movement is searched and learned in steps no shorter than this, in seconds.
pub(crate) const SHORTEST_STEP: f64 = 0.05;
/// The most steps that a feature looks back.
pub(crate) const STEPS_BACK: f64 = 20.0;
/// Samples are kept no closer than this, but for the newest.
const SPACING: f64 = 0.012;
/// Times this close are the same. At a steady rate, every step lands on a sample but for rounding.
const ROUNDING: f64 = 1e-9;
/// Velocity is measured over at least this many seconds.
const SHORTEST_WINDOW: f64 = 0.004;
/// A frame jerks when velocity changes by this share. If many do, positions are rounded or updated less often than
/// frames are drawn, and velocity is measured over a whole step.
const JERK: f64 = 0.2;
const MOST_JERKS: f32 = 0.3;
const JERKINESS_FADING: f32 = 0.02;
/// A silence is a gap when it lasts this many usual intervals, and at least [`SHORTEST_GAP`] seconds.
const GAP_INTERVALS: f64 = 3.5;
const SHORTEST_GAP: f64 = 0.27;
/// The longest interval that is not a gap, for rates down to an uneven 1 Hz.
const LONGEST_INTERVAL: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub time: f64,
    /// Less what platforms have carried them.
    pub position: DVec3,
    /// In radians, counting whole turns, so that a difference is a turn.
    pub yaw: f64,
    /// The upward part of the unit facing.
    pub pitch: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History {
    samples: Ring<Sample>,
    window: f64,
    /// The velocity over the latest frame, and the recent share of frames on which that jerked.
    frame_velocity: DVec3,
    jerkiness: f32,
    /// Samples a second.
    density: f64,
    /// The usual time between sightings, and how many that is the mean of.
    interval: f64,
    intervals: u8,
}

impl History {
    pub fn new(horizon: f64) -> Self {
        let seconds = horizon.max(STEPS_BACK * SHORTEST_STEP) + 8.0 * SHORTEST_STEP;
        Self {
            samples: Ring::new((seconds / SPACING) as usize),
            window: 0.0,
            frame_velocity: DVec3::ZERO,
            jerkiness: 0.0,
            density: 0.0,
            interval: 0.0,
            intervals: 0,
        }
    }

    pub fn newest(&self) -> Option<&Sample> {
        self.samples.back()
    }

    pub fn clear(&mut self) {
        self.samples.clear();
    }

    /// The time between searches.
    pub fn step(&self) -> f64 {
        self.interval.max(SHORTEST_STEP)
    }

    /// How long the player has been seen without a break, as far as the samples go.
    pub fn duration(&self) -> f64 {
        self.samples.front().zip(self.samples.back()).map_or(0.0, |(first, last)| last.time - first.time)
    }

    /// Learns the rate from a silence of `seconds`, and says whether the player was out of sight.
    pub fn is_gap(&mut self, seconds: f64) -> bool {
        if seconds > LONGEST_INTERVAL {
            return true;
        }
        // The first few intervals say little about an uneven rate.
        let limit =
            if self.intervals < 3 { LONGEST_INTERVAL } else { (GAP_INTERVALS * self.interval).max(SHORTEST_GAP) };
        let is_gap = seconds > limit;
        self.intervals = self.intervals.min(15) + 1;
        // A gap counts a little, so that a game which slows to a lower rate is followed.
        let counted = if is_gap { 2.0 * self.step() } else { seconds };
        self.interval += (counted - self.interval) / f64::from(self.intervals);
        is_gap
    }

    pub fn push(&mut self, mut sample: Sample) {
        if let Some(&last) = self.newest() {
            self.choose_window(&last, &sample);
            sample.yaw = last.yaw + (sample.yaw - last.yaw + PI).rem_euclid(TAU) - PI;
        }
        let count = self.samples.len();
        if count >= 2 && self.samples[count - 1].time - self.samples[count - 2].time < SPACING {
            self.samples.pop_newest();
        }
        self.samples.push(sample);
        self.density = (self.samples.len() - 1) as f64 / self.duration().max(ROUNDING);
    }

    /// The player at `time`, or at the nearer end of the history.
    #[inline]
    pub fn at(&self, time: f64) -> Sample {
        let (Some(first), Some(last)) = (self.samples.front(), self.samples.back()) else {
            return Sample::default();
        };
        if time >= last.time || self.samples.len() < 2 {
            return *last;
        } else if time <= first.time {
            return *first;
        }
        // Samples are about evenly spaced, so the guess is rarely more than one out.
        let spans = self.samples.len() - 1;
        let mut span = (((time - first.time) * self.density) as usize).min(spans - 1);
        while span > 0 && self.samples[span].time > time + ROUNDING {
            span -= 1;
        }
        while span + 1 < spans && self.samples[span + 1].time < time - ROUNDING {
            span += 1;
        }
        let (before, after) = (&self.samples[span], &self.samples[span + 1]);
        let share = ((time - before.time) / (after.time - before.time)).clamp(0.0, 1.0);
        Sample {
            time,
            position: before.position + (after.position - before.position) * share,
            yaw: before.yaw + (after.yaw - before.yaw) * share,
            pitch: before.pitch + (after.pitch - before.pitch) * share as f32,
        }
    }

    /// The time over which to measure velocity.
    pub fn window(&self) -> f64 {
        self.window
    }

    /// Chooses the time over which to measure velocity: one frame, unless frames are jerky.
    fn choose_window(&mut self, last: &Sample, sample: &Sample) {
        let seconds = sample.time - last.time;
        let velocity = (sample.position - last.position) / seconds;
        let before = std::mem::replace(&mut self.frame_velocity, velocity);
        if velocity != DVec3::ZERO || before != DVec3::ZERO {
            let is_jerk = velocity.distance_squared(before) > JERK * JERK * velocity.length_squared();
            self.jerkiness += (f32::from(is_jerk) - self.jerkiness) * JERKINESS_FADING;
        }
        let shortest = if self.jerkiness < MOST_JERKS { SHORTEST_WINDOW } else { SHORTEST_STEP };
        self.window = seconds.max(shortest);
    }
}
