//! Everything that is known at one instant, and how alike two instants are.

use serde::{Deserialize, Serialize};

use super::body::{MEASURES, measure};
use crate::Label;

/// No action, or no context. No table has this many labels.
pub(super) const NOTHING: Label = Label(u16::MAX);
/// The dimensions of a case's key.
pub(super) const KEY: usize = 12;
/// How many numbers compare two scenes.
pub(super) const DIFFERENCES: usize = 32;
/// Numbers are stored as whole multiples of this: small, and valid whatever their bits.
const GRAIN: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scene {
    /// The player's number among the [`Owners`](super::owners::Owners).
    pub owner: u16,
    /// The current action, then the different ones before it.
    pub changes: [Label; 3],
    /// The action at each search, and the rival's, newest first.
    pub steps: [Label; 4],
    pub rival_steps: [Label; 2],
    pub context: Label,
    /// Beats in the current action, and the rival's.
    pub held: [i16; 2],
    pub measures: [i16; MEASURES],
    pub style: Style,
}

/// What kind of play a scene is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Style {
    /// Real-time play with positions.
    Bodily,
    /// Real-time play without.
    Unplaced,
    /// The player has just had a turn.
    Turn,
    /// The rival has had a turn since.
    Reply,
}

impl Style {
    /// Styles of one family are judged alike.
    pub fn family(self) -> usize {
        match self {
            Self::Bodily => 0,
            Self::Unplaced => 1,
            Self::Turn | Self::Reply => 2,
        }
    }
}

/// Saturates, and stores NaN as 0.
pub(super) fn pack(value: f32) -> i16 {
    (value / GRAIN + 0.5f32.copysign(value)) as i16
}

impl Scene {
    pub fn action(&self) -> Label {
        self.changes[0]
    }

    /// Beats in the current action.
    pub fn held(&self) -> f32 {
        (f32::from(self.held[0]) * GRAIN).abs()
    }

    pub fn measure(&self, which: usize) -> f32 {
        f32::from(self.measures[which]) * GRAIN
    }

    /// How near the rival is, from 1 at touch to 0.
    pub fn closeness(&self) -> f32 {
        let distance = self.measure(measure::RIVAL_DISTANCE);
        1.0 / (1.0 + distance * distance / 8.0)
    }

    /// A rough place for the scene, good enough to shortlist cases. The axes are already weighted.
    pub fn key(&self) -> [f32; KEY] {
        // One axis cannot keep many labels equally far apart, but it can keep most pairs about `width` apart.
        let scatter = |label: Label, width: f32| f32::from(label.0.wrapping_mul(40_503)) * (2.5 * width / 65_536.0);
        let of = |which: usize, weight: f32| weight * self.measure(which);
        [
            // Far enough apart that cases of the same action always come first.
            50.0 * f32::from(self.action().0),
            1.4 * (1.0 + self.held()).sqrt(),
            0.6 * f32::from(self.owner % 4),
            scatter(self.changes[1], 0.4),
            scatter(self.rival_steps[0], if self.style == Style::Bodily { 0.2 } else { 2.0 }),
            scatter(self.context, 4.0),
            of(measure::HEIGHT, 0.8),
            of(measure::FORWARD, 0.3),
            of(measure::ADVANCE, 0.5),
            of(measure::CLIMB, 1.0),
            of(measure::RIVAL_AHEAD, 0.3),
            of(measure::RIVAL_ABOVE, 0.2),
        ]
    }

    /// The ways in which `other` differs. How much each matters is learned.
    pub fn differences(&self, other: &Self) -> [f32; DIFFERENCES] {
        // One wild difference should not outweigh all the rest.
        let soften = |gap: f32| gap.abs() / (1.0 + 0.3 * gap.abs());
        let gap = |a: i16, b: i16| (f32::from(a) - f32::from(b)) * GRAIN;
        let mut all = [0.0; DIFFERENCES];
        let (measures, rest) = all.split_at_mut(MEASURES);
        for (at, difference) in measures.iter_mut().enumerate() {
            *difference = soften(gap(self.measures[at], other.measures[at]));
        }
        let [held, rival_held] = [0, 1].map(|who| gap(self.held[who], other.held[who]).abs());
        let lands_soon = |scene: &Self| scene.measure(measure::LANDING) < 5.0;
        let is_rival_unlike = self.rival_steps[0] != other.rival_steps[0];
        rest.copy_from_slice(&[
            1.0,
            f32::from(self.changes[0] != other.changes[0]),
            f32::from(self.changes[1] != other.changes[1]),
            f32::from(self.changes[1..] != other.changes[1..]),
            f32::from(self.owner != other.owner),
            f32::from(self.context != other.context),
            f32::from(self.style != other.style),
            f32::from(is_rival_unlike),
            f32::from(is_rival_unlike | (rival_held > 1.5)) * self.closeness(),
            f32::from(self.rival_steps != other.rival_steps),
            f32::from(self.steps[..2] != other.steps[..2]),
            f32::from(self.steps != other.steps),
            held.min(1.0),
            held.min(6.0) / 3.0,
            soften(2.0 * ((1.0 + self.held()).sqrt() - (1.0 + other.held()).sqrt())),
            f32::from(lands_soon(self) != lands_soon(other)),
        ]);
        all
    }
}
