//! Everything that is known at one instant.

use serde::{Deserialize, Serialize};

use super::measures::Measure::*;
use super::measures::{Measures, unpack};
use crate::Label;

/// No action, or no context. No table has this many labels.
pub const NOTHING: Label = Label(u16::MAX);
/// The dimensions of a case's key.
pub const KEY: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The player's number among the owners of cases.
    pub owner: u16,
    /// The current action, then the different ones before it.
    pub changes: [Label; 3],
    /// The action at each search, and the rival's, newest first.
    pub steps: [Label; 4],
    pub rival_steps: [Label; 2],
    pub context: Label,
    /// Beats in the current action, and the rival's.
    pub held: [i16; 2],
    pub measures: Measures,
    pub mode: Mode,
}

/// What kind of play a scene is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    /// Real-time play with positions.
    Placed,
    /// Real-time play without.
    Unplaced,
    /// The player has just had a turn.
    Turn,
    /// The rival has had a turn since.
    Reply,
}

impl Mode {
    pub fn takes_turns(self) -> bool {
        matches!(self, Self::Turn | Self::Reply)
    }
}

impl Scene {
    pub fn action(&self) -> Label {
        self.changes[0]
    }

    /// Beats in the current action.
    pub fn held(&self) -> f32 {
        unpack(self.held[0]).abs()
    }

    /// How near the rival is, from 1 at touch to 0.
    pub fn closeness(&self) -> f32 {
        let distance = self.measures.get(RivalDistance);
        1.0 / (1.0 + distance * distance / 8.0)
    }

    /// A rough place for the scene, good enough to shortlist cases. The axes are already weighted.
    pub fn key(&self) -> [f32; KEY] {
        // One axis cannot keep many labels equally far apart, but it can keep most pairs about `width` apart.
        let scatter = |label: Label, width: f32| f32::from(label.0.wrapping_mul(40_503)) * (2.5 * width / 65_536.0);
        let of = |which, weight: f32| weight * self.measures.get(which);
        [
            // Far enough apart that cases of the same action always come first.
            50.0 * f32::from(self.action().0),
            1.4 * (1.0 + self.held()).sqrt(),
            0.6 * f32::from(self.owner % 4),
            scatter(self.changes[1], 0.4),
            scatter(self.rival_steps[0], if self.mode == Mode::Placed { 0.2 } else { 2.0 }),
            scatter(self.context, 4.0),
            of(Height, 0.8),
            of(Forward, 0.3),
            of(Advance, 0.5),
            of(Climb, 1.0),
            of(RivalAhead, 0.3),
            of(RivalAbove, 0.2),
        ]
    }
}
