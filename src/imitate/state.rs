//! What a game tells an agent each frame, and what it gets back.

use glam::DVec3;

use crate::Label;
use crate::angles::wrap_degrees;

/// Anything that plays: a single layer, or a whole agent.
pub trait Controller {
    /// Decides one frame. Call it at whatever rate the game runs.
    fn step(&mut self, state: &State) -> Controls;
}

impl<F: FnMut(&State) -> Controls> Controller for F {
    fn step(&mut self, state: &State) -> Controls {
        self(state)
    }
}

/// The agent's own body at one instant, in the trace's coordinates: z up, seconds and degrees.
///
/// Weapons, actions and items are labels of the model's names, in which `pickup:railgun` is `railgun`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The game's clock.
    pub time: f64,
    /// Where the body is; z is 0 in a 2D game.
    pub position: DVec3,
    /// How it really moved over the last frame, in units a second.
    pub velocity: DVec3,
    /// Degrees from +x towards +y.
    pub yaw: f64,
    /// Degrees below level.
    pub pitch: f64,
    /// Health, if the game has it.
    pub health: Option<f64>,
    /// Armor, if the game has it.
    pub armor: Option<f64>,
    /// The weapon in hand.
    pub weapon: Option<Label>,
    /// A shot left since the last frame.
    pub fire: bool,
    /// The move or animation state that it is in. Left out, it is taken to be the one last asked for.
    pub action: Option<Label>,
    /// The items collected since the last frame.
    pub pickups: Pickups,
    /// A new life began on this frame.
    pub spawned: bool,
    /// The body came here through a teleporter on this frame.
    pub teleported: bool,
    /// The point at which it ran into the level over the last frame.
    pub collision: Option<DVec3>,
    /// The point at which it ran into something that moves.
    pub bump: Option<DVec3>,
    /// The ball, in a game that has one; or else the nearest rival, if one is known.
    pub rival: Option<Rival>,
}

impl State {
    /// Whether the body did not travel here from its last position.
    pub fn jumped(&self) -> bool {
        self.spawned || self.teleported
    }

    /// Whether the time and the body's pose are numbers. Agents hold still on a frame where they are not.
    pub fn is_finite(&self) -> bool {
        self.position.is_finite()
            && self.velocity.is_finite()
            && [self.time, self.yaw, self.pitch].iter().all(|value| value.is_finite())
    }
}

/// An opponent, as the agent sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rival {
    /// Where they are.
    pub position: DVec3,
    /// Units a second; zero on the frame where they appear.
    pub velocity: DVec3,
    /// Degrees from +x towards +y.
    pub yaw: f64,
    /// Degrees below level.
    pub pitch: f64,
    /// They fired since the last frame.
    pub fire: bool,
}

/// The kinds of item collected on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pickups([Option<Label>; Self::MAX]);

impl Pickups {
    /// The most pickups on one frame.
    pub const MAX: usize = 6;

    /// Adds one, and says whether there was room for it.
    pub fn push(&mut self, kind: Label) -> bool {
        self.0.iter_mut().find(|slot| slot.is_none()).map(|slot| *slot = Some(kind)).is_some()
    }

    /// Each pickup, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = Label> + use<> {
        self.0.into_iter().flatten()
    }

    /// Whether nothing was collected.
    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }
}

impl Extend<Label> for Pickups {
    fn extend<I: IntoIterator<Item = Label>>(&mut self, kinds: I) {
        for kind in kinds {
            self.push(kind);
        }
    }
}

/// The actuators: what the body should do until the next frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Units a second, in the world's frame. A game with its own gravity takes x and y, and `jump`.
    pub velocity: DVec3,
    /// The yaw to face at the next frame, from -180 to 180.
    pub yaw: f64,
    /// The pitch to face at the next frame.
    pub pitch: f64,
    /// Press the jump button.
    pub jump: bool,
    /// Pull the trigger.
    pub fire: bool,
    /// The weapon to hold; `None` keeps the one in hand.
    pub weapon: Option<Label>,
    /// The move to be in, if the trace had an `action` column.
    pub action: Option<Label>,
}

impl Controls {
    /// Stand still and keep looking the same way.
    pub fn hold(state: &State) -> Self {
        let keep = |angle: f64| if angle.is_finite() { angle } else { 0.0 };
        Self { yaw: wrap_degrees(keep(state.yaw)), pitch: keep(state.pitch), ..Self::default() }
    }
}
