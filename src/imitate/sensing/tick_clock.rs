//! Lets a layer that learned at one rate play at another.

use super::view::{ViewAngles, ViewAnglesExt};
use crate::angles::wrap_degrees;
use crate::imitate::scale::Scale;
use crate::imitate::{Controls, State};

/// A frame that comes this share of a tick early still begins the next tick.
const EARLY: f64 = 0.1;
/// On a slow frame a decision is carried on for at most this many ticks, lest the aim overshoot.
const LONGEST_FRAME: f64 = 2.0;
/// Straight down, in degrees.
const STEEPEST_PITCH: f64 = 90.0;

/// Gathers a game's frames into ticks, and spreads each tick's turn over its frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TickClock {
    tick: f64,
    /// The latest frame, with all the events since the last tick.
    pending: Option<State>,
    due: f64,
    /// The length of the last frame in ticks, which is the best guess at the next.
    frame: f64,
}

impl TickClock {
    pub fn new(scale: Scale) -> Self {
        Self { tick: scale.tick, pending: None, due: f64::NEG_INFINITY, frame: 1.0 }
    }

    /// The state to decide on, if this frame begins a tick. A spawn, a teleport or a restarted clock always does.
    pub fn advance(&mut self, frame: &State) -> Option<State> {
        let mut state = *frame;
        state.rival = state.rival.filter(|rival| {
            rival.position.is_finite() && rival.velocity.is_finite() && (rival.yaw + rival.pitch).is_finite()
        });
        let mut restarted = frame.jumped();
        if let Some(earlier) = self.pending {
            let ticks = (frame.time - earlier.time) / self.tick;
            restarted |= ticks < 0.0;
            if ticks > 0.0 && !restarted {
                // Exactly 1 at the recording's own rate, so that recorded turns come out unchanged.
                self.frame = if (ticks - 1.0).abs() < EARLY { 1.0 } else { ticks.min(LONGEST_FRAME) };
            }
            state.fire |= earlier.fire;
            state.pickups.extend(earlier.pickups.iter());
            state.collision = state.collision.or(earlier.collision);
            if let (Some(rival), Some(earlier)) = (&mut state.rival, earlier.rival) {
                rival.fire |= earlier.fire;
            }
        }
        if !restarted && frame.time < self.due - EARLY * self.tick {
            self.pending = Some(state);
            return None;
        }
        let is_on_time = !restarted && frame.time < self.due + self.tick;
        self.due = if is_on_time { self.due } else { frame.time } + self.tick;
        self.pending = Some(State { time: frame.time, ..State::default() });
        Some(state)
    }

    /// Stands still, and makes this frame's share of a tick's `turn`.
    pub fn turn(&self, state: &State, turn: ViewAngles) -> Controls {
        let view = ViewAngles::of(state) + turn * self.frame;
        Controls {
            yaw: wrap_degrees(view.x),
            pitch: view.y.clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
            ..Controls::default()
        }
    }
}
