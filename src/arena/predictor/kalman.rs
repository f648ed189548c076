//! A Kalman filter over position, velocity and acceleration, which tunes itself.
//!
//! One filter needs its noise and decay chosen for each game. A bank of them runs instead, and the one that has
//! missed least at the horizon so far answers.

use std::collections::VecDeque;

use glam::{DMat3, DVec3};
use rustc_hash::FxHashMap;

use super::Predictor;
use super::instant::placed;
use super::path::Path;
use crate::{ObserveError, Sighting};

/// How fast velocity dies away, per horizon.
const DRAGS: [f64; 4] = [0.01, 0.5, 1.0, 2.0];
/// How fast acceleration dies away, per horizon. None equals a drag, which would divide by zero.
const FADES: [f64; 3] = [40.0, 8.0, 3.0];
/// The variance of a sighting, as a share of what one step's unforeseen acceleration adds.
const NOISES: [f64; 2] = [0.01, 3.0];
const MODELS: usize = DRAGS.len() * FADES.len() * NOISES.len();
/// Forecasts put to the test during one horizon.
const TRIALS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Model {
    drag: f64,
    fade: f64,
    noise: f64,
}

impl Model {
    /// Carries (position, velocity, acceleration) forward.
    fn transition(&self, seconds: f64) -> DMat3 {
        let (dragged, faded) = (libm::exp(-self.drag * seconds), libm::exp(-self.fade * seconds));
        let (coasted, pushed) = ((1.0 - dragged) / self.drag, (1.0 - faded) / self.fade);
        let apart = self.drag - self.fade;
        let from_acceleration = DVec3::new((pushed - coasted) / apart, (faded - dragged) / apart, faded);
        DMat3::from_cols(DVec3::X, DVec3::new(coasted, dragged, 0.0), from_acceleration)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Filter {
    /// A column for each axis of the world, holding position, velocity and acceleration.
    state: DMat3,
    /// The same for every axis, in units of the process noise.
    covariance: DMat3,
}

impl Filter {
    fn start(position: DVec3, velocity: DVec3, wait: f64) -> Self {
        let state = DMat3::from_cols(position, velocity, DVec3::ZERO).transpose();
        Self { state, covariance: DMat3::from_diagonal(DVec3::new(0.0, wait * wait, 1.0)) }
    }

    fn update(&mut self, model: &Model, wait: f64, seen: DVec3) {
        let transition = model.transition(wait);
        let jolt = transition.z_axis;
        let state = transition * self.state;
        let covariance = transition * self.covariance * transition.transpose() + outer(jolt, jolt);
        let gain = covariance.x_axis / (covariance.x_axis.x + model.noise * jolt.x * jolt.x).max(f64::MIN_POSITIVE);
        self.state = state + outer(gain, seen - state.row(0));
        self.covariance = covariance - outer(gain, covariance.x_axis);
    }

    fn position_in(&self, model: &Model, seconds: f64) -> DVec3 {
        (model.transition(seconds) * self.state).row(0)
    }
}

fn outer(column: DVec3, row: DVec3) -> DMat3 {
    DMat3::from_cols(column * row.x, column * row.y, column * row.z)
}

#[derive(Clone, Debug, Default)]
struct Track {
    path: Path,
    filters: Option<[Filter; MODELS]>,
    /// Each model's forecasts, with the time at which they fall due.
    trials: VecDeque<(f64, [DVec3; MODELS])>,
}

#[derive(Clone, Debug)]
pub(super) struct Kalman {
    horizon: f64,
    models: [Model; MODELS],
    misses: [f64; MODELS],
    tracks: FxHashMap<u64, Track>,
}

impl Kalman {
    pub fn new(horizon: f64) -> Self {
        let models = std::array::from_fn(|index| Model {
            drag: DRAGS[index % DRAGS.len()] / horizon,
            fade: FADES[index / DRAGS.len() % FADES.len()] / horizon,
            noise: NOISES[index / DRAGS.len() / FADES.len()],
        });
        Self { horizon, models, misses: [0.0; MODELS], tracks: FxHashMap::default() }
    }

    fn see(&mut self, sighting: &Sighting<'_>, position: DVec3) {
        let track = self.tracks.entry(sighting.player).or_default();
        if track.path.extend(sighting, position, 0.0).is_skipped() {
            return;
        }
        let Some((wait, velocity)) = track.path.step(0) else {
            track.filters = None;
            return track.trials.clear();
        };
        let filters = match &mut track.filters {
            Some(filters) => {
                filters.iter_mut().zip(&self.models).for_each(|(filter, model)| filter.update(model, wait, position));
                filters
            }
            None => track.filters.insert([Filter::start(position, velocity, wait); MODELS]),
        };
        while let Some((due, forecasts)) = track.trials.pop_front_if(|trial| trial.0 <= sighting.time) {
            let outcome = track.path.at(due);
            self.misses.iter_mut().zip(forecasts).for_each(|(sum, forecast)| *sum += forecast.distance(outcome));
        }
        let due = sighting.time + self.horizon;
        if track.trials.back().is_none_or(|last| due - last.0 >= self.horizon / TRIALS) {
            let forecasts = std::array::from_fn(|index| filters[index].position_in(&self.models[index], self.horizon));
            track.trials.push_back((due, forecasts));
        }
    }
}

impl Predictor for Kalman {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        placed(instant)?.for_each(|(sighting, position)| self.see(sighting, position));
        Ok(())
    }

    fn end_match(&mut self) {
        self.tracks.clear();
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        let track = self.tracks.get(&player)?;
        let best = (0..MODELS).min_by(|&a, &b| self.misses[a].total_cmp(&self.misses[b]))?;
        let filtered = track.filters.as_ref().map(|filters| filters[best].position_in(&self.models[best], seconds));
        filtered.or(Some(track.path.position()))
    }
}
