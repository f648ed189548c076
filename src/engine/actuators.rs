//! The paper's seven actuators.

use serde::{Deserialize, Serialize};

use crate::cases::{Action, mean};

/// What a first-person player is doing with each control. The default is doing nothing.
///
/// An observed output is −1, 0 or 1 (0 or 1 for a button), or anything between for a stick. A blend of several
/// actions holds their mean, which for a button is the chance that it is down; [`snapped`](Self::snapped) rounds it.
///
/// ```
/// use forecase::engine::{Action, Actuators};
///
/// let run = Actuators { translate: 1.0, ..Actuators::default() };
/// let run_and_gun = Actuators { shoot: 1.0, ..run };
/// let blend = Actuators::blend(&[(&run, 0.25), (&run_and_gun, 0.75)]);
/// assert_eq!(blend.shoot, 0.75);
/// assert_eq!(blend.snapped(), run_and_gun);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actuators {
    /// 1 turns left, and −1 right.
    pub rotate: f32,
    /// 1 moves forward, and −1 back.
    pub translate: f32,
    /// 1 steps left, and −1 right.
    pub strafe: f32,
    /// 1 pitches forward, to look down, and −1 back.
    pub pitch: f32,
    /// 1 shoots.
    pub shoot: f32,
    /// 1 jumps.
    pub jump: f32,
    /// 1 ducks.
    pub duck: f32,
}

impl Actuators {
    /// Each output rounded to the nearest of the paper's discrete values.
    pub fn snapped(self) -> Self {
        // Adding zero turns −0 into 0.
        self.to_array().map(|output| libm::roundf(output.clamp(-1.0, 1.0)) + 0.0).into()
    }

    /// The outputs, in the order of the fields.
    pub fn to_array(self) -> [f32; 7] {
        [self.rotate, self.translate, self.strafe, self.pitch, self.shoot, self.jump, self.duck]
    }
}

impl From<[f32; 7]> for Actuators {
    fn from([rotate, translate, strafe, pitch, shoot, jump, duck]: [f32; 7]) -> Self {
        Self { rotate, translate, strafe, pitch, shoot, jump, duck }
    }
}

impl Action for Actuators {
    fn blend(weighted: &[(&Self, f32)]) -> Self {
        mean(weighted.iter().map(|&(action, weight)| (action.to_array(), weight))).into()
    }

    fn distance(&self, other: &Self) -> f32 {
        self.to_array().distance(&other.to_array())
    }

    fn is_finite(&self) -> bool {
        self.to_array().is_finite()
    }
}
