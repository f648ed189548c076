//! A short, unbroken stretch of play.

use glam::DVec3;

use crate::imitate::{Recording, State};

/// The length of the clips that the classifier sees.
pub const CLIP_SECONDS: f64 = 2.0;
/// A slow recording's clips last longer than asked, since a jerk takes four states to show.
const FEWEST_STATES: usize = 5;

/// States one tick apart, with no spawn, teleport or gap among them.
#[derive(Clone, Copy, Debug)]
pub struct Clip<'a> {
    states: &'a [State],
    tick: f64,
}

impl<'a> Clip<'a> {
    /// Cuts `recording` into clips of `seconds` that do not overlap.
    pub fn cut(recording: &'a Recording, seconds: f64) -> Vec<Self> {
        let tick = recording.tick();
        let length = ((seconds / tick).round() as usize).max(FEWEST_STATES);
        recording
            .runs()
            .iter()
            .flat_map(|run| run.states.chunks_exact(length))
            .map(|states| Self { states, tick })
            .collect()
    }

    /// At least five states.
    pub fn states(&self) -> &'a [State] {
        self.states
    }

    /// Seconds between the states.
    pub fn tick(&self) -> f64 {
        self.tick
    }

    /// The mean position.
    pub fn centre(&self) -> DVec3 {
        self.states.iter().map(|state| state.position).sum::<DVec3>() / self.states.len() as f64
    }
}
