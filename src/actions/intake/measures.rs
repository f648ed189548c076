//! The numbers that describe a body, in compact form.

use serde::{Deserialize, Serialize};

pub const MEASURES: usize = 20;
/// Numbers are stored as whole multiples of this: small, and valid whatever their bits.
const GRAIN: f32 = 1.0 / 64.0;

/// Lengths are in beats of travel at the pace, and are scaled so that a difference of 1 matters.
#[derive(Clone, Copy)]
pub enum Measure {
    Height,
    /// How far from the middle of play, along the facing.
    Forward,
    Advance,
    Climb,
    RivalAhead,
    RivalAbove,
    /// Beats until they come down on a platform, at most 10; 0 on the ground.
    Landing,
    /// 1 or 0.
    Airborne,
    Speed,
    /// Beats since they were hurt, at most 20.
    Unhurt,
    RivalDistance,
    /// Grows with the time in the air.
    Aloft,
    RivalAdvance,
    RivalClimb,
    /// The height five beats on, at the present climb.
    HeightSoon,
    OffCentre,
    /// The height above the floor.
    Drop,
    /// How near the rival will be three beats on: 4 at touch, falling to 0.
    Closing,
    /// 4 as the rival is hurt, then fading.
    RivalHurt,
    /// 3 as they land, then fading.
    JustLanded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures(pub [i16; MEASURES]);

impl Measures {
    #[inline]
    pub fn new(values: [(Measure, f32); MEASURES]) -> Self {
        let mut measures = Self::default();
        values.into_iter().for_each(|(which, value)| measures.set(which, value));
        measures
    }

    pub fn set(&mut self, which: Measure, value: f32) {
        self.0[which as usize] = pack(value);
    }

    pub fn get(&self, which: Measure) -> f32 {
        unpack(self.0[which as usize])
    }
}

/// Saturates, and stores NaN as 0.
pub fn pack(value: f32) -> i16 {
    (value / GRAIN + 0.5f32.copysign(value)) as i16
}

pub fn unpack(stored: i16) -> f32 {
    f32::from(stored) * GRAIN
}
