//! What a player does in one tick.

use glam::DVec2;

use super::Fighter;
use crate::angles::{direction_of, relative_to};
use crate::arena::Weapon;
use crate::engine::Actuators;

/// One tick's input. Amounts out of range are clamped, and those that are not finite count as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Degrees to turn left, up to [`Controls::MAX_TURN`] either way. The turn comes before the shot and the move.
    pub turn: f64,
    /// Share of full speed forwards, from -1 to 1.
    pub forward: f64,
    /// Share of full speed to the left, from -1 to 1. Moving diagonally is no faster.
    pub strafe: f64,
    /// Fires, if the weapon is ready.
    pub fire: bool,
    /// Leaps: faster than running, but with no steering until the landing.
    pub jump: bool,
    /// Halves the speed, and hides behind low cover.
    pub duck: bool,
    /// Changes to this weapon, if it has shots left.
    pub weapon: Option<Weapon>,
}

impl Controls {
    /// The largest turn in one tick, in degrees.
    pub const MAX_TURN: f64 = 60.0;

    /// The turn in one tick, in degrees, of a full [`Actuators::rotate`].
    pub const KEY_TURN: f64 = 12.0;

    /// Turns `me` towards the direction `face`, and moves by `movement`: a world direction whose length is the
    /// share of full speed. A zero `face` keeps the facing.
    pub fn steer(me: &Fighter, movement: DVec2, face: DVec2) -> Self {
        Self::turn_and_move(me, me.turn_towards(face), movement)
    }

    /// Turns `me` left by `turn` degrees, and moves as [`Controls::steer`] does.
    pub fn turn_and_move(me: &Fighter, turn: f64, movement: DVec2) -> Self {
        let turn = turn.clamp(-Self::MAX_TURN, Self::MAX_TURN);
        let [forward, strafe] = relative_to(direction_of(me.yaw + turn), movement).to_array();
        Self { turn, forward, strafe, ..Self::default() }
    }

    pub(super) fn clamped(self) -> Self {
        let within = |amount: f64, limit: f64| if amount.is_finite() { amount.clamp(-limit, limit) } else { 0.0 };
        let movement = DVec2::new(within(self.forward, 1.0), within(self.strafe, 1.0)).clamp_length_max(1.0);
        Self { turn: within(self.turn, Self::MAX_TURN), forward: movement.x, strafe: movement.y, ..self }
    }
}

impl From<Actuators> for Controls {
    /// Pitch has no effect in two dimensions.
    fn from(actuators: Actuators) -> Self {
        let buttons = actuators.snapped();
        Self {
            turn: f64::from(actuators.rotate) * Self::KEY_TURN,
            forward: actuators.translate.into(),
            strafe: actuators.strafe.into(),
            fire: buttons.shoot > 0.0,
            jump: buttons.jump > 0.0,
            duck: buttons.duck > 0.0,
            weapon: None,
        }
    }
}

impl From<Controls> for Actuators {
    /// Keeps the amounts; [`Actuators::snapped`] then gives the paper's discrete outputs.
    fn from(controls: Controls) -> Self {
        Self {
            rotate: (controls.turn / Controls::KEY_TURN).clamp(-1.0, 1.0) as f32,
            translate: controls.forward as f32,
            strafe: controls.strafe as f32,
            pitch: 0.0,
            shoot: controls.fire.into(),
            jump: controls.jump.into(),
            duck: controls.duck.into(),
        }
    }
}
