//! What a game tells a shadow to do, and what the shadow tells the game.

use glam::DVec3;

use crate::Labels;

/// The most named inputs.
pub const MAX_INPUTS: usize = 32;

/// The value of each input, by its label.
pub(super) type Inputs = [f32; MAX_INPUTS];

/// What a designer wants of one body. It still moves and fights as the player did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    /// Goes here, and stays near. Left out, it goes where the player would.
    pub place: Option<DVec3>,
    /// Plays against this observed player, in place of the ball or the nearest rival.
    pub target: Option<u64>,
}

/// Where the controls of a frame came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// What the player did at this place.
    Place,
    /// What they did elsewhere, in a like situation.
    Situation,
    /// The body is pressed against something, and is finding a way off it.
    Unstuck,
}

/// What one body should do until the next frame, in the game's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Controls<'a> {
    /// Units a second. A game with its own gravity takes the level part, and `jump`.
    pub velocity: DVec3,
    /// The unit direction to face.
    pub facing: DVec3,
    /// Leave the ground.
    pub jump: bool,
    /// Pull the trigger.
    pub fire: bool,
    /// The weapon to hold.
    pub weapon: Option<&'a str>,
    /// The move to be in.
    pub action: Option<&'a str>,
    /// Where all this came from.
    pub source: Source,
    pub(super) names: &'a Labels,
    pub(super) values: &'a Inputs,
}

impl<'a> Controls<'a> {
    /// The value of a button or an axis; 0 if the player has never had one of that name.
    pub fn input(&self, name: &str) -> f32 {
        self.names.get(name).map_or(0.0, |label| self.values[label.index()])
    }

    /// Every button and axis with its value, in the order in which they were first seen.
    pub fn inputs(&self) -> impl Iterator<Item = (&'a str, f32)> + use<'a> {
        self.names.iter().map(|(_, name)| name).zip(self.values.iter().copied())
    }
}
