//! What can be asked about a player.

use serde::{Deserialize, Serialize};

use crate::actions::ActionConfig;
use crate::actions::intake::clock::Clock;
use crate::actions::intake::scene::Mode;

/// With a long horizon, placed play also has a lookahead at this many strides: a quarter of a second.
const NEAR_LOOKAHEAD: u16 = 5;

/// A kind of question. Each has its own way of weighing the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// The action at the nearest lookahead. A lookahead is a time ahead, in strides, for which answers are counted.
    First(u16),
    /// The action at a further lookahead.
    Later(u16),
    /// The action at any other time, with the nearest lookahead.
    Between(u16),
    /// The next different action.
    Change,
}

impl Question {
    pub const KINDS: usize = 4;

    pub fn kind(self) -> usize {
        match self {
            Self::First(_) => 0,
            Self::Later(_) => 1,
            Self::Between(_) => 2,
            Self::Change => 3,
        }
    }

    /// The lookahead whose counts answer it; 0 for the next change.
    pub fn lookahead(self) -> u16 {
        match self {
            Self::First(lookahead) | Self::Later(lookahead) | Self::Between(lookahead) => lookahead,
            Self::Change => 0,
        }
    }

    /// The question that each lookahead asks, with its time in beats, nearest first.
    pub fn lookaheads(mode: Mode, clock: &Clock, config: &ActionConfig) -> impl Iterator<Item = (Self, f32)> + use<> {
        let (horizon, stride) = (clock.horizon(config), clock.stride());
        let near = match mode {
            Mode::Placed if horizon > NEAR_LOOKAHEAD + 1 => NEAR_LOOKAHEAD..NEAR_LOOKAHEAD + 1,
            Mode::Placed => 0..0,
            _ => 1..((config.steps as f32 * clock.frame() / stride + 0.5) as u16).clamp(1, 8) + 1,
        };
        let far = (horizon >= near.end).then_some(horizon);
        near.chain(far).enumerate().map(move |(place, lookahead)| {
            (if place == 0 { Self::First(lookahead) } else { Self::Later(lookahead) }, f32::from(lookahead) * stride)
        })
    }
}
