//! Thurau's reactive layer: from what the agent senses now, straight to a view change and a velocity.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::scale::Scale;
pub use super::sensing::Perception;
use super::sensing::{History, Input, TickClock, ViewAngles, ViewAnglesExt, in_own_frame};
use super::{Controller, Controls, ImitateError, Recording, State};
use crate::angles::direction_of;
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Loss, Samples};
use crate::model::Model;

/// Position and facing, which tie a reaction to a place.
const PLACE_INPUTS: usize = 5;
/// Rising by this share of the running speed, from level or falling, is a jump.
const JUMP: f64 = 0.3;
/// The share of the last velocity that is kept. The network supplies the rest, and so pulls towards the usual speed.
const CARRIED: f64 = 0.9;
/// In running speeds. Each velocity builds on the last, so without a limit an error could compound.
const FASTEST: f64 = 4.0;

/// How to learn [`Reflexes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReactiveConfig {
    /// The learner. The default is the most accurate on recorded duels.
    pub learner: LearnerKind,
    /// Seeds training.
    pub seed: u64,
}

impl Default for ReactiveConfig {
    fn default() -> Self {
        Self { learner: LearnerKind::Experts, seed: 0 }
    }
}

/// A player's next view change and velocity, as a function of their place, their motion and their opponent.
///
/// It has no goal, so it suits short, drilled behaviour: a lap, or tracking a target.
///
/// ```
/// use std::sync::Arc;
/// use forecase::imitate::reactive::{Reactive, ReactiveConfig, Reflexes};
/// use forecase::imitate::{Controller, Recording};
/// # use forecase::trace::{ReadOptions, Trace};
/// # let row = |tick: u32| { let a = f64::from(tick) / 10.0; format!("{a},ada,{},{}\n", 300.0 * a.cos(), 300.0 * a.sin()) };
/// # let csv = format!("time,entity,x,y\n{}", (0..400).map(row).collect::<String>());
/// # let laps = Trace::read(csv.as_bytes(), &ReadOptions::default())?;
///
/// let recording = Recording::new(&[laps], "ada")?;
/// let mut runner = Reactive::new(Arc::new(Reflexes::learn(&recording, &ReactiveConfig::default())?));
/// let controls = recording.states().take(20).map(|state| runner.step(state)).last().unwrap();
/// assert!((controls.velocity.length() - 300.0).abs() < 15.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reflexes {
    scale: Scale,
    view: Learner,
    velocity: Learner,
}

/// The mean errors of [`Reflexes`] one tick ahead, beside those of carrying on as before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReactiveScore {
    /// The error in the view change, in degrees.
    pub view: f64,
    /// The error of repeating the last view change.
    pub view_repeated: f64,
    /// The error in the velocity, in running speeds.
    pub velocity: f64,
    /// The error of keeping the last velocity.
    pub velocity_repeated: f64,
}

impl Reflexes {
    /// Learns from every tick of `recording`.
    pub fn learn(recording: &Recording, config: &ReactiveConfig) -> Result<Self, ImitateError> {
        recording.require_length()?;
        let scale = Scale::of(recording);
        let [mut views, mut velocities] = [2, 3].map(|outputs| Samples::new(History::shape(PLACE_INPUTS, outputs)));
        for (history, state, next) in History::replay(recording) {
            let input = input(&history, state, scale);
            let turn = ViewAngles::between(state, next);
            views.push(&input, &Input::of(turn.to_array()))?;
            let push = in_own_frame(next.velocity - CARRIED * state.velocity, state.yaw) / scale.speed;
            velocities.push(&input, &Input::of(push.to_array()))?;
        }
        let ReactiveConfig { learner: kind, seed } = *config;
        let config =
            LearnerConfig { kind, seed, loss: Loss::Distance, hidden: vec![48], decay: 0.3, ..Default::default() };
        let (view, velocity) =
            rayon::join(|| Learner::fit_owned(views, &config), || Learner::fit_owned(velocities, &config));
        Ok(Self { scale, view: view?, velocity: velocity? })
    }

    /// Measures the errors on `recording`, which should be play that was not learned from.
    pub fn score(&self, recording: &Recording) -> ReactiveScore {
        let (mut sums, mut count) = ([0.0; 4], 0.0f64);
        for (history, state, next) in History::replay(recording) {
            let (turn, velocity) = self.react(&history, state);
            let actual = ViewAngles::between(state, next);
            let slip = |guess: DVec3| guess.distance(next.velocity) / self.scale.speed;
            let errors = [turn.distance(actual), history.turn.distance(actual), slip(velocity), slip(state.velocity)];
            sums.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error);
            count += 1.0;
        }
        let [view, view_repeated, velocity, velocity_repeated] = sums.map(|sum| sum / count.max(1.0));
        ReactiveScore { view, view_repeated, velocity, velocity_repeated }
    }

    fn react(&self, history: &History, state: &State) -> (ViewAngles, DVec3) {
        let input = input(history, state, self.scale);
        let push = DVec3::from(self.velocity.predict(&input).map(f64::from)) * self.scale.speed;
        let velocity = CARRIED * state.velocity + in_own_frame(push, -state.yaw);
        (self.view.predict(&input).map(f64::from).into(), velocity.clamp_length_max(FASTEST * self.scale.speed))
    }
}

impl Model for Reflexes {
    const KIND: &'static str = "reflexes";
}

fn input(history: &History, state: &State, scale: Scale) -> Input {
    let mut input = Input::of(scale.point(state.position).as_dvec3().to_array());
    history.describe(input.add(direction_of(state.yaw).to_array()));
    input
}

/// Plays by [`Reflexes`] alone. A step does not allocate.
#[derive(Clone, Debug)]
pub struct Reactive {
    reflexes: Arc<Reflexes>,
    clock: TickClock,
    history: History,
    reaction: (ViewAngles, DVec3),
}

impl Reactive {
    /// A body that has sensed nothing yet.
    pub fn new(reflexes: Arc<Reflexes>) -> Self {
        let scale = reflexes.scale;
        Self { reflexes, clock: TickClock::new(scale), history: History::new(scale), reaction: Default::default() }
    }
}

impl Controller for Reactive {
    fn step(&mut self, state: &State) -> Controls {
        if !state.is_finite() {
            return Controls::hold(state);
        }
        if let Some(state) = self.clock.advance(state) {
            self.history.observe(&state);
            self.reaction = self.reflexes.react(&self.history, &state);
        }
        let (turn, velocity) = self.reaction;
        let jump = state.velocity.z <= 0.0 && velocity.z > JUMP * self.reflexes.scale.speed;
        Controls { velocity, jump, ..self.clock.turn(state, turn) }
    }
}
