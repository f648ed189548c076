//! What a game tells the predictor.

use glam::Vec3;

use crate::{LabelError, Labels, SettingError};

/// What one player is doing at one instant.
///
/// ```
/// # use forecase::actions::{ActionPredictor, Moment};
/// # let mut predictor = ActionPredictor::default();
/// let (ada, bob) = (1, 2);
/// predictor.observe(Moment::new(0.05, ada, "guard").rival(bob).context("cornered"))?;
/// # Ok::<(), forecase::actions::ActionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// Game time in seconds, or the number of the turn.
    pub time: f64,
    /// Any number that stays with this player.
    pub player: u64,
    /// A move, an animation state or a turn's choice.
    pub action: &'a str,
    /// Where they are and how they move, in a game that has positions.
    pub situation: Option<Situation>,
    /// Their opponent. Left out, it is the other player who was observed last.
    pub rival: Option<u64>,
    /// A name for whatever else the game thinks matters now, such as `"cornered"` or `"last round"`.
    pub context: Option<&'a str>,
    /// Whether this does not follow from their last moment, as after a respawn.
    pub restarted: bool,
}

/// A player's body. Lengths are in any one unit. Up is z; in a 2D game z is 0, and seen from the side up is y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    /// Where they are, from any fixed point in the level.
    pub position: Vec3,
    /// Their latest velocity, in units per second.
    pub velocity: Vec3,
    /// The direction in which they look; zero if unknown.
    pub facing: Vec3,
    /// A typical speed in this game, in units per second, which sets the scale of the rest; zero if not yet known.
    pub pace: f32,
    /// From them to their rival; zero if there is none.
    pub rival_offset: Vec3,
    /// Their health on any scale; only a fall in it matters.
    pub health: f32,
}

impl<'a> Moment<'a> {
    /// `player` is doing `action` at `time`.
    pub fn new(time: f64, player: u64, action: &'a str) -> Self {
        Self { time, player, action, situation: None, rival: None, context: None, restarted: false }
    }

    /// Sets where they are and how they move.
    #[must_use]
    pub fn situation(self, situation: Situation) -> Self {
        Self { situation: Some(situation), ..self }
    }

    /// Sets their opponent.
    #[must_use]
    pub fn rival(self, player: u64) -> Self {
        Self { rival: Some(player), ..self }
    }

    /// Sets the game's own context.
    #[must_use]
    pub fn context(self, name: &'a str) -> Self {
        Self { context: Some(name), ..self }
    }

    /// Says that this does not follow from their last moment.
    #[must_use]
    pub fn restarted(self) -> Self {
        Self { restarted: true, ..self }
    }

    pub(super) fn check(&self) -> Result<(), ActionError> {
        let longest = self.action.len().max(self.context.map_or(0, str::len));
        if longest > Labels::MAX_BYTES {
            return Err(LabelError::TooLong(longest).into());
        }
        SettingError::check("time", self.time, -1e15..=1e15, "a finite number within ±1e15")?;
        let Some(body) = &self.situation else { return Ok(()) };
        SettingError::check("pace", body.pace, 0.0..=f32::MAX, "finite and at least 0")?;
        SettingError::check("health", body.health, f32::MIN..=f32::MAX, "finite")?;
        let vectors = [
            ("position", body.position),
            ("velocity", body.velocity),
            ("facing", body.facing),
            ("rival_offset", body.rival_offset),
        ];
        match vectors.into_iter().find(|(_, vector)| !vector.abs().cmple(Vec3::splat(1e15)).all()) {
            Some((name, vector)) => {
                Err(SettingError::new(name, vector.to_array(), "finite numbers within ±1e15").into())
            }
            None => Ok(()),
        }
    }
}

/// Why a moment or a merge was refused. The predictor is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// A number is NaN, infinite or out of range.
    #[error(transparent)]
    Number(#[from] SettingError),
    /// An action or a context is too long, or a merge would bring too many different ones.
    #[error(transparent)]
    Label(#[from] LabelError),
}
