//! An agent that gets around like the player: strategy, motion and playback, joined.

mod body;
mod event_rate;
mod follower;
mod item_timers;
mod motion;
mod planner;
mod playback;
mod sequencer;
mod stitched;
#[cfg(test)]
mod trials;

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

pub use motion::{Guide, Motion};
pub use playback::{Playback, Retrieval, Stuck, Unstuck};

use self::body::{Body, BodyReader, Command};
use self::follower::Follower;
use self::planner::Planner;
use self::playback::Recovery;
use self::sequencer::Sequencer;
use self::stitched::Stitched;
use super::navigation::Navigation;
use super::{Controller, Controls, State};

/// Plays a [`Navigation`]: a state in and controls out, on each frame, without allocating.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// # let navigation = std::sync::Arc::new(forecase::imitate::Navigation::learn(&recording, &Default::default())?);
/// use forecase::imitate::{Controller, Navigator, State};
///
/// let mut navigator = Navigator::new(navigation, 7);
/// let position = recording.runs()[0].states[20].position;
/// let controls = navigator.step(&State { time: 0.0, position, ..State::default() });
/// assert!(controls.velocity.length() > 100.0); // It sets off as the player did from there.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Navigator {
    navigation: Arc<Navigation>,
    motion: Motion,
    reader: BodyReader,
    planner: Planner,
    stitched: Stitched,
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
            reader: BodyReader::default(),
            planner: Planner::new(&navigation),
            stitched: Stitched::new(&navigation),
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

    /// As [`step`](Controller::step), with a higher layer's wishes. That layer may also override the view.
    pub fn step_guided(&mut self, state: &State, guide: Guide) -> Controls {
        let navigation = &*self.navigation;
        let Some(body) = self.reader.read(&navigation.map, state) else { return Controls::hold(state) };
        self.planner.observe(navigation, &body, state);
        self.recovery.roams = self.motion == Motion::Stitched;
        let command = match self.recovery.step(navigation, &body, self.motion == Motion::Explore, &mut self.random) {
            Some(command) => {
                self.follower = Follower::default();
                Command { action: self.stitched.stand_by(navigation, &body, state), ..command }
            }
            None => self.travel(&body, state, guide),
        };
        self.recovery.asked = command.velocity;
        command.controls(&self.navigation.map.scale)
    }

    /// Has stitching turn the view, the trigger and the weapon on the rival.
    pub(super) fn set_fighting(&mut self, fights: bool) {
        self.stitched.fights = fights;
    }

    /// Whether its motion is one that can fight.
    pub(super) fn is_stitched(&self) -> bool {
        self.motion == Motion::Stitched
    }

    /// Whether the latest segment was a fight, and whether it was moved from where it was recorded.
    pub(super) fn fight(&self) -> Option<bool> {
        self.stitched.last.filter(|step| step.is_aiming).map(|step| step.is_moved)
    }

    /// Why it was stuck on the latest frame, if it was.
    pub fn stuck(&self) -> Option<Stuck> {
        self.recovery.stuck
    }

    /// Whether the latest controls came from getting unstuck.
    pub(super) fn is_unsticking(&self) -> bool {
        self.recovery.is_acting() && self.motion != Motion::Explore
    }

    /// How good each waypoint looks to the strategy now. Only differences mean anything.
    pub fn utilities(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.navigation.map.nodes.len()).map(|node| self.planner.displayed_utility(&self.navigation, node).into())
    }

    fn travel(&mut self, body: &Body, state: &State, guide: Guide) -> Command {
        let Self { navigation, planner, random, .. } = self;
        let course = match self.motion {
            Motion::Stitched | Motion::Explore => {
                return self.stitched.step(navigation, planner, (body, state), guide, random);
            }
            Motion::Waypoints => {
                return Command::towards(body, self.follower.target(navigation, planner, body, random));
            }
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
