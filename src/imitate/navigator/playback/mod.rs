//! Karpov's human trace controller: replays a person's path to get unstuck, or to explore.

mod paths;
mod recovery;
mod scripted;
mod stuck;

use std::sync::Arc;

use glam::DVec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;

pub(crate) use recovery::Recovery;
pub use stuck::Stuck;

use super::body::BodyReader;
use crate::imitate::navigation::Navigation;
use crate::imitate::{Controller, Controls, State};

/// What an agent does when it is stuck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unstuck {
    /// Replays a recorded path, and falls back on the script where none serves.
    #[default]
    Playback,
    /// Backs away from what it touches, or dodges at random.
    Scripted,
    /// Nothing.
    Never,
}

/// Which recorded paths playback chooses from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Retrieval {
    /// Those that pass nearest to the agent.
    #[default]
    Nearby,
    /// Those that pass through the cell of its nearest waypoint.
    ByWaypoint,
}

/// Trace playback for a bot of your own. A [`Navigator`](crate::imitate::Navigator) has it built in.
///
/// [`unstick`](Self::unstick) passes your bot's controls through until it gets stuck.
/// As a [`Controller`], playback explores the level.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// # let navigation = std::sync::Arc::new(forecase::imitate::Navigation::learn(&recording, &Default::default())?);
/// use forecase::imitate::{Controls, Playback, World};
///
/// let mut world = World::new(navigation.clone(), 1);
/// let mut playback = Playback::new(navigation, 1);
/// let always_east = Controls { velocity: forecase::DVec3::X * 300.0, ..Controls::default() };
/// let play = world.play(&mut |state: &_| playback.unstick(state, always_east), 60.0)?;
/// assert!(play.blocked < play.steps / 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    navigation: Arc<Navigation>,
    reader: BodyReader,
    recovery: Recovery,
    random: Pcg32,
}

impl Playback {
    /// Playback of the paths in `navigation`.
    pub fn new(navigation: Arc<Navigation>, seed: u64) -> Self {
        let random = Pcg32::seed_from_u64(seed);
        Self { navigation, reader: BodyReader::default(), recovery: Recovery::default(), random }
    }

    /// Sets what is done when stuck.
    #[must_use]
    pub fn with_unstuck(mut self, unstuck: Unstuck) -> Self {
        self.recovery.unstuck = unstuck;
        self
    }

    /// Sets which paths are chosen from.
    #[must_use]
    pub fn with_retrieval(mut self, retrieval: Retrieval) -> Self {
        self.recovery.retrieval = retrieval;
        self
    }

    /// Returns `wanted`, but with playback's movement and view while the bot is stuck. Call it on every frame.
    pub fn unstick(&mut self, state: &State, wanted: Controls) -> Controls {
        self.act(state, wanted, false)
    }

    /// Why the bot was stuck on the latest frame, if it was.
    pub fn stuck(&self) -> Option<Stuck> {
        self.recovery.stuck
    }

    /// The next two points of the path being played, for an engine that moves a bot through points.
    pub fn look_ahead(&self) -> Option<[DVec3; 2]> {
        self.recovery.look_ahead().map(|points| points.map(|point| self.navigation.map.scale.game_point(point)))
    }

    fn act(&mut self, state: &State, wanted: Controls, explore: bool) -> Controls {
        let scale = &self.navigation.map.scale;
        let Some(body) = self.reader.read(&self.navigation.map, state) else { return wanted };
        let command = self.recovery.step(&self.navigation, &body, explore, &mut self.random);
        let controls = command.map_or(wanted, |command| Controls {
            fire: wanted.fire,
            weapon: wanted.weapon,
            ..command.controls(scale)
        });
        self.recovery.asked =
            if controls.velocity.is_finite() { scale.vector(controls.velocity) } else { glam::Vec3::ZERO };
        controls
    }
}

impl Controller for Playback {
    fn step(&mut self, state: &State) -> Controls {
        self.act(state, Controls::hold(state), true)
    }
}
