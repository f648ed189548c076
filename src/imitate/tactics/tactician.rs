//! Plays learned footwork.

use std::sync::Arc;

use glam::DVec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Tactics;
use super::frame::PositionWindow;
use super::manoeuvres::{Manoeuvre, RecentMotion, STEPS, facing_rival};
use crate::angles::yaw_of;
use crate::imitate::sensing::TickClock;
use crate::imitate::{Controller, Controls, State};

/// One agent's movement around its rival. It stands still without a rival.
///
/// A step does not allocate.
#[derive(Clone, Debug)]
pub struct Tactician {
    tactics: Arc<Tactics>,
    clock: TickClock,
    window: PositionWindow,
    random: Pcg32,
    /// The current primitive's velocity, facing and course, in the world.
    primitive: Option<[DVec3; 3]>,
    uses_manoeuvres: bool,
    recent: RecentMotion,
    /// The manoeuvre in hand, and how many of its steps are taken.
    manoeuvre: Option<(Manoeuvre, usize)>,
}

impl Tactician {
    /// The same `seed` and states give the same controls.
    pub fn new(tactics: Arc<Tactics>, seed: u64) -> Self {
        let clock = TickClock::new(tactics.scale());
        Self {
            tactics,
            clock,
            window: PositionWindow::default(),
            random: Pcg32::seed_from_u64(seed),
            primitive: None,
            uses_manoeuvres: false,
            recent: RecentMotion::default(),
            manoeuvre: None,
        }
    }

    /// Takes its steps from short recorded manoeuvres instead of the thesis's one-step primitives.
    ///
    /// They keep the player's rhythm, and on the recorded level they turn back at its walls.
    #[must_use]
    pub fn with_manoeuvres(mut self, uses_manoeuvres: bool) -> Self {
        self.uses_manoeuvres = uses_manoeuvres;
        self
    }

    fn manoeuvre(&mut self, state: &State) -> Option<DVec3> {
        let scale = self.tactics.scale();
        self.recent.observe(state, &scale);
        let in_hand = self.manoeuvre.take().filter(|&(_, taken)| taken < STEPS && !state.jumped());
        let fresh = || Some((self.tactics.manoeuvres().choose(state, &self.recent, &scale, &mut self.random)?, 0));
        let (steps, taken) = in_hand.or_else(fresh)?;
        self.manoeuvre = Some((steps, taken + 1));
        Some(facing_rival(state)?.to_world(self.tactics.scaled(&steps[taken])))
    }

    /// The mean velocity with which the player went on, for half a second, from the primitive last chosen.
    pub(crate) fn course(&self) -> Option<DVec3> {
        self.primitive.map(|[.., course]| course)
    }
}

impl Controller for Tactician {
    fn step(&mut self, state: &State) -> Controls {
        if !state.is_finite() {
            return Controls::hold(state);
        }
        if let Some(state) = self.clock.advance(state) {
            self.primitive = self.window.observe(&state).map(|frame| {
                // What the body did, not what it was told, so that a wall or another layer does not break the chain.
                let previous = self.tactics.recognise(&frame, &state);
                let next = self.tactics.choose(&frame, &state, previous, &mut self.random);
                self.tactics.primitive(next).map(|vector| frame.to_world(vector))
            });
            if self.uses_manoeuvres
                && let (Some(step), Some([velocity, ..])) = (self.manoeuvre(&state), &mut self.primitive)
            {
                *velocity = step;
            }
        }
        match self.primitive {
            Some([velocity, facing, _]) if (velocity + facing).is_finite() => {
                Controls { velocity, yaw: yaw_of(facing.truncate()), ..Controls::hold(state) }
            }
            _ => Controls::hold(state),
        }
    }
}
