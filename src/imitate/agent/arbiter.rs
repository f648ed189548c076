//! Decides which layer acts, and keeps that from flickering.

use std::fmt;

use super::Footwork;
use super::engagement::Prospect;
use crate::imitate::State;
use crate::imitate::reactive::Perception;

/// Seconds for which a layer keeps control, unless the rival is lost, a life begins or the agent is stuck.
const SHORTEST_TURN: f64 = 0.5;
/// Once something holds, it holds until its measure has fallen to this share of what started it.
const RELEASE: f32 = 0.7;
/// Degrees from the crosshair within which an opponent is on the screen.
const FIELD_OF_VIEW: f64 = 50.0;

/// The layer that decided a frame. Whichever it is, combat chooses the weapon and pulls the trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layer {
    /// The strategy chooses the way, and the view follows it.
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arbiter {
    /// Never `Unstuck`, which the navigator decides and which overrides this.
    layer: Layer,
    since: Option<f64>,
}

impl Arbiter {
    /// `prospect` is asked only when the layer is free to change.
    pub fn choose(&mut self, state: &State, footwork: Footwork, prospect: impl FnOnce() -> Prospect) -> Layer {
        let is_fresh = self.since.is_some_and(|since| (since..since + SHORTEST_TURN).contains(&state.time));
        let layer = match state.rival {
            Some(_) if is_fresh && !state.jumped() => self.layer,
            Some(rival) if !state.jumped() => {
                let Prospect { fight, closeness } = prospect();
                let holds = |measure: f32, held: bool| measure > if held { RELEASE } else { 1.0 };
                let on_screen = (FIELD_OF_VIEW / Perception::new(state, &rival).inaccuracy().length()) as f32;
                let was_fighting = self.layer != Layer::Strategy;
                match footwork {
                    _ if !holds(fight, was_fighting) => Layer::Strategy,
                    Footwork::Free => Layer::Tactics,
                    Footwork::Recorded if !holds(on_screen, was_fighting) => Layer::Strategy,
                    Footwork::Recorded if holds(closeness, self.layer == Layer::Tactics) => Layer::Tactics,
                    Footwork::Recorded => Layer::Combat,
                }
            }
            _ => Layer::Strategy,
        };
        if layer != self.layer {
            *self = Self { layer, since: Some(state.time) };
        }
        layer
    }
}
