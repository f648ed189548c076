//! Decides which layer acts, and keeps that from flickering.

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Footwork;
use super::engagement::{DECISION, Engagement, FightState};
use crate::imitate::State;

/// Seconds for which a layer keeps control, unless the rival is lost, or the body spawns, teleports or sticks.
const SHORTEST_CONTROL: f64 = 0.5;
/// Tactics take over at close range, and let go when the closeness has fallen to this.
const RELEASE: f32 = 0.7;
/// Seconds by which a decimal clock may fall short of a deadline that it has reached.
const SLACK: f64 = 1e-6;

/// The layer that decided a frame. Whichever it is, combat chooses the weapon and pulls the trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layer {
    /// The strategy chooses the way, or hunts or flees as the player did, and the view follows it.
    #[default]
    Strategy,
    /// The view is on the opponent, while the strategy still chooses the way.
    Combat,
    /// The view is on the opponent, and tactics choose the way.
    Tactics,
    /// Trace playback or its fallback is freeing the body.
    Unstuck,
}

impl Layer {
    /// Every layer.
    pub const ALL: [Self; 4] = [Self::Strategy, Self::Combat, Self::Tactics, Self::Unstuck];
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Strategy => "strategy",
            Self::Combat => "combat",
            Self::Tactics => "tactics",
            Self::Unstuck => "unstuck",
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Arbiter {
    /// Never `Unstuck`, which the navigator decides and which overrides this.
    layer: Layer,
    pub fight: FightState,
    time: f64,
    /// Seconds until the next decision.
    wait: f64,
    random: Pcg32,
}

impl Arbiter {
    pub fn new(seed: u64) -> Self {
        let random = Pcg32::seed_from_u64(seed);
        Self { layer: Layer::Strategy, fight: FightState::INITIAL, time: 0.0, wait: 0.0, random }
    }

    /// Starts and ends fights with the chances that the player did.
    pub fn choose(&mut self, state: &State, engagement: &Engagement, footwork: Footwork) -> Layer {
        if self.is_due(state) {
            self.wait = DECISION.into();
            let fights = self.random.random::<f32>() < engagement.chance(state, self.fight);
            let is_close = engagement.closeness(state) > if self.layer == Layer::Tactics { RELEASE } else { 1.0 };
            self.switch_to(match fights {
                false => Layer::Strategy,
                true if is_close || footwork == Footwork::Free => Layer::Tactics,
                true => Layer::Combat,
            });
        }
        self.layer
    }

    /// Names the layer of an agent that fights by cases. `fight` says whether a fight's segment was moved to the rival.
    pub fn follow(&mut self, state: &State, fight: Option<bool>) -> Layer {
        if state.is_finite() && self.is_due(state) {
            self.switch_to(
                fight.map_or(Layer::Strategy, |is_moved| if is_moved { Layer::Tactics } else { Layer::Combat }),
            );
        }
        self.layer
    }

    /// Moves the clock on, and says whether the layer may be chosen again.
    fn is_due(&mut self, state: &State) -> bool {
        let elapsed = (state.time - std::mem::replace(&mut self.time, state.time)).abs();
        self.fight.age += elapsed;
        self.wait -= elapsed;
        if state.jumped() {
            (self.layer, self.fight, self.wait) = (Layer::Strategy, FightState::INITIAL, SHORTEST_CONTROL);
        } else if state.rival.is_none() {
            self.switch_to(Layer::Strategy);
        }
        state.rival.is_some() && self.wait < SLACK
    }

    fn switch_to(&mut self, layer: Layer) {
        if layer != self.layer {
            (self.layer, self.wait) = (layer, SHORTEST_CONTROL);
        }
        let is_fighting = layer != Layer::Strategy;
        if is_fighting != self.fight.is_fighting {
            self.fight = FightState { is_fighting, age: 0.0 };
        }
    }
}
