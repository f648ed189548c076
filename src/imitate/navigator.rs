//! An agent that gets around like the player: strategy, motion and playback, joined.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::body::{Body, Motor, Senses};
use super::motion::{Follower, Sequencer, Stitcher};
use super::playback::Recovery;
use super::strategy::Planner;
use super::{Controller, Controls, Guide, Motion, Navigation, State, Stuck, Unstuck};

/// Plays a [`Navigation`]: a state in and controls out, on each frame, without allocating.
///
/// ```
/// # let navigation = forecase::imitate::doc_example();
/// use forecase::DVec3;
/// use forecase::imitate::{Controller, Navigator, State};
///
/// let mut navigator = Navigator::new(navigation, 7);
/// let controls = navigator.step(&State { time: 0.0, position: DVec3::new(10.0, 0.0, 0.0), ..State::default() });
/// assert!(controls.velocity.y > 0.0); // Round the same way as the player.
/// ```
#[derive(Clone, Debug)]
pub struct Navigator {
    navigation: Arc<Navigation>,
    motion: Motion,
    senses: Senses,
    planner: Planner,
    stitcher: Stitcher,
    follower: Follower,
    sequencer: Sequencer,
    recovery: Recovery,
    random: Pcg32,
}

impl Navigator {
    /// A new agent. The same seed and the same states give the same controls.
    pub fn new(navigation: Arc<Navigation>, seed: u64) -> Self {
        Self {
            motion: Motion::default(),
            senses: Senses::default(),
            planner: Planner::new(&navigation),
            stitcher: Stitcher::new(&navigation),
            follower: Follower::default(),
            sequencer: Sequencer::default(),
            recovery: Recovery::default(),
            random: Pcg32::seed_from_u64(seed),
            navigation,
        }
    }

    /// Sets how it moves.
    #[must_use]
    pub fn with_motion(mut self, motion: Motion) -> Self {
        self.motion = motion;
        self
    }

    /// Sets what it does when stuck.
    #[must_use]
    pub fn with_unstuck(mut self, unstuck: Unstuck) -> Self {
        self.recovery.unstuck = unstuck;
        self
    }

    /// What it has learned.
    pub fn navigation(&self) -> &Arc<Navigation> {
        &self.navigation
    }

    /// As [`step`](Controller::step), with a higher layer's wishes. That layer may also override the view.
    pub fn step_guided(&mut self, state: &State, guide: Guide) -> Controls {
        let navigation = &*self.navigation;
        let Some(body) = self.senses.read(&navigation.map, state) else { return Controls::hold(state) };
        self.planner.observe(navigation, &body, state);
        let motor = match self.recovery.step(navigation, &body, self.motion == Motion::Explore, &mut self.random) {
            Some(motor) => {
                self.stitcher.stand_by(navigation, &body);
                self.follower = Follower::default();
                motor
            }
            None => self.travel(&body, guide),
        };
        self.recovery.asked = motor.velocity;
        motor.controls(&self.navigation.map.scale)
    }

    /// Why it was stuck on the latest frame, if it was.
    pub fn stuck(&self) -> Option<Stuck> {
        self.recovery.stuck
    }

    /// Whether the latest controls came from getting unstuck.
    pub fn is_unsticking(&self) -> bool {
        self.recovery.is_acting() && self.motion != Motion::Explore
    }

    /// How good each waypoint looks to the strategy now. Only differences mean anything.
    pub fn utilities(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.navigation.map.nodes.len()).map(|node| self.planner.appeal(&self.navigation, node).into())
    }

    fn travel(&mut self, body: &Body, guide: Guide) -> Motor {
        let Self { navigation, planner, random, .. } = self;
        let course = match self.motion {
            Motion::Stitched | Motion::Explore => return self.stitcher.step(navigation, planner, body, guide, random),
            Motion::Waypoints => return Motor::towards(body, self.follower.target(navigation, planner, body, random)),
            Motion::NodePrimitives => None,
            Motion::EdgePrimitives | Motion::Bayesian => {
                let target = self.follower.target(navigation, planner, body, random);
                self.follower.edge.map(|edge| (edge, target))
            }
        };
        self.sequencer.step(navigation, planner, body, (self.motion, course), random)
    }
}

impl Controller for Navigator {
    fn step(&mut self, state: &State) -> Controls {
        self.step_guided(state, Guide::default())
    }
}
