//! One player's recent path, which can be read at any time whatever the game's rate.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::learn::ring::Ring;

const SAMPLES: usize = 152;
/// Times this close are the same. At a steady rate, every step lands on a sample but for rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub time: f64,
    /// The player's own movement, and how far platforms have carried them. Neither wraps round the world.
    pub position: DVec3,
    pub carried: DVec3,
    /// In radians, counting whole turns, so that a difference is a turn.
    pub yaw: f64,
    /// The upward part of the unit facing.
    pub pitch: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History {
    samples: Ring<Sample>,
    /// Samples are kept no closer than this many seconds, but for the newest.
    spacing: f64,
    /// Samples a second, lately.
    density: f64,
}

impl History {
    /// A history that goes back at least `seconds`.
    pub fn new(seconds: f64) -> Self {
        Self { samples: Ring::new(SAMPLES), spacing: seconds / (SAMPLES - 2) as f64, density: 0.0 }
    }

    /// Oldest first.
    pub fn samples(&self) -> &Ring<Sample> {
        &self.samples
    }

    pub fn oldest_time(&self) -> f64 {
        self.samples.front().map_or(0.0, |oldest| oldest.time)
    }

    pub fn clear(&mut self) {
        self.samples.clear();
    }

    pub fn push(&mut self, sample: Sample) {
        let (count, samples) = (self.samples.len(), &mut self.samples);
        let newest = count.checked_sub(2).map(|before| (samples[before].time, samples[before + 1].time));
        // A sample before a silence stays, since it marks where the silence began.
        if newest.is_some_and(|(before, last)| last - before < self.spacing && sample.time - last < 4.0 * self.spacing)
        {
            samples.pop_newest();
        }
        samples.push(sample);
        let recent = samples.len().saturating_sub(17);
        self.density = (samples.len() - 1 - recent) as f64 / (sample.time - samples[recent].time).max(ROUNDING);
    }

    pub fn pop(&mut self) {
        self.samples.pop_newest();
    }

    /// The number of the first sample at or after `time`, or of the newest.
    #[inline]
    pub fn index(&self, time: f64) -> usize {
        let (samples, time) = (&self.samples, time - ROUNDING);
        let Some(newest) = samples.back() else { return 0 };
        let guess = (samples.len() - 1).saturating_sub(((newest.time - time) * self.density + 0.01) as usize);
        if samples[guess].time >= time && (guess == 0 || samples[guess - 1].time < time) {
            return guess;
        }
        samples.partition_point(|sample| sample.time < time).min(samples.len() - 1)
    }

    /// The player at `time`, or at the nearer end of the history.
    #[inline]
    pub fn at(&self, time: f64) -> Sample {
        let index = self.index(time);
        let Some(&after) = self.samples.get(index) else { return Sample::default() };
        if index == 0 || time + ROUNDING >= after.time {
            return after;
        }
        let before = &self.samples[index - 1];
        let share = (time - before.time) / (after.time - before.time);
        Sample {
            time,
            position: before.position + (after.position - before.position) * share,
            carried: after.carried,
            yaw: before.yaw + (after.yaw - before.yaw) * share,
            pitch: before.pitch + (after.pitch - before.pitch) * share as f32,
        }
    }
}
