//! Plays learned footwork.

use std::sync::Arc;

use glam::DVec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Tactics;
use super::frame::Window;
use crate::imitate::reactive::Metronome;
use crate::imitate::state::yaw_of;
use crate::imitate::{Controller, Controls, State};

/// One agent's movement around its rival. It knows nothing of walls, and stands still without a rival.
///
/// A step does not allocate.
#[derive(Clone, Debug)]
pub struct Tactician {
    tactics: Arc<Tactics>,
    metronome: Metronome,
    window: Window,
    random: Pcg32,
    /// The current primitive's velocity, facing and course, in the world.
    primitive: Option<[DVec3; 3]>,
}

impl Tactician {
    /// The same `seed` and states give the same controls.
    pub fn new(tactics: Arc<Tactics>, seed: u64) -> Self {
        let metronome = Metronome::new(tactics.scale());
        Self { tactics, metronome, window: Window::default(), random: Pcg32::seed_from_u64(seed), primitive: None }
    }

    /// The mean velocity with which the player went on, for half a second, from the primitive last chosen.
    pub fn course(&self) -> Option<DVec3> {
        self.primitive.map(|[.., course]| course)
    }
}

impl Controller for Tactician {
    fn step(&mut self, state: &State) -> Controls {
        if !state.is_finite() {
            return Controls::hold(state);
        }
        if let Some(state) = self.metronome.advance(state) {
            self.primitive = self.window.observe(&state).map(|frame| {
                // What the body did, not what it was told, so that a wall or another layer does not break the chain.
                let previous = self.tactics.recognise(&frame, &state);
                let next = self.tactics.choose(&frame, &state, previous, &mut self.random);
                self.tactics.primitive(next).map(|vector| frame.to_world(vector))
            });
        }
        match self.primitive {
            Some([velocity, facing, _]) if (velocity + facing).is_finite() => {
                Controls { velocity, yaw: yaw_of(facing), ..Controls::hold(state) }
            }
            _ => Controls::hold(state),
        }
    }
}
