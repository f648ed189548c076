//! A controller's state, and the action that it counts as.

use serde::{Deserialize, Serialize};

/// An axis within this of zero counts as centred. It is a quarter of the range, a usual dead zone.
const CENTRE: i16 = 8192;

/// A controller on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pad {
    /// One bit for each button that is held.
    pub buttons: u32,
    /// Sticks and triggers, in any order that stays the same: 0 at rest, and ±32,767 at the ends.
    pub axes: [i16; Pad::AXES],
}

impl Pad {
    /// Enough for two sticks and two triggers.
    pub const AXES: usize = 6;
}

/// A pad with each axis reduced to a side, written as an action's name: the buttons in hexadecimal, then `-`, `0` or
/// `+` for each axis.
pub struct PadName([u8; 8 + Pad::AXES]);

const SIDES: [u8; 3] = *b"-0+";

/// 0 for the negative side, 1 for the centre and 2 for the positive side.
pub fn side(axis: i16) -> usize {
    usize::from(axis >= -CENTRE) + usize::from(axis > CENTRE)
}

impl PadName {
    pub fn of(pad: &Pad) -> Self {
        Self(std::array::from_fn(|at| match at.checked_sub(8) {
            None => b"0123456789abcdef"[(pad.buttons >> (28 - 4 * at)) as usize % 16],
            Some(axis) => SIDES[side(pad.axes[axis])],
        }))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the name is ASCII")
    }

    /// The pad that `name` stands for, given a value for each side of each axis.
    pub fn read(name: &str, values: &[[i16; 3]; Pad::AXES]) -> Option<Pad> {
        let (buttons, sides) = name.split_at_checked(8)?;
        let mut pad = Pad { buttons: u32::from_str_radix(buttons, 16).ok()?, ..Pad::default() };
        for ((axis, values), side) in pad.axes.iter_mut().zip(values).zip(sides.bytes()) {
            *axis = values[SIDES.iter().position(|&other| other == side)?];
        }
        Some(pad)
    }
}
