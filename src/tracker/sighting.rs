//! What a game tells the tracker, and what it hears back.

use glam::DVec3;

use super::Point;
use crate::actions::{ActionError, Moment};
use crate::{LabelError, SettingError};

/// Larger numbers would overflow the single-precision arithmetic inside.
const LARGEST: f64 = 1e15;

/// One player at one instant. Only the time and the player are required.
///
/// ```
/// use forecase::Sighting;
///
/// let sighting = Sighting::new(12.5, 7, [40.0, 8.0, 0.0]).facing([0.0, 1.0, 0.0]).events("pickup:railgun");
/// assert_eq!(sighting.tags().next(), Some("pickup:railgun"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sighting<'a> {
    /// Game time in seconds: it stops in a pause, and slows in slow motion.
    pub time: f64,
    /// Any number that stays with this player.
    pub player: u64,
    /// Where they are, in any unit of length.
    pub position: Option<DVec3>,
    /// Their velocity in the world, in units per second. Left out, it is measured from their positions.
    pub velocity: Option<DVec3>,
    /// The direction in which they look, of any length.
    pub facing: Option<DVec3>,
    /// Where their opponent is. Left out, it is the nearest observed player of another team.
    pub rival: Option<DVec3>,
    /// Players of one team are not rivals. Among teams, an entity with no team is what all play for, such as a ball.
    pub team: Option<u32>,
    /// Health, on any scale.
    pub health: Option<f64>,
    /// Armor, on any scale.
    pub armor: Option<f64>,
    /// The weapon in hand.
    pub weapon: Option<&'a str>,
    /// Whether a shot left since the last sighting.
    pub firing: Option<bool>,
    /// What they are doing: a move, an animation state or a turn's choice.
    pub action: Option<&'a str>,
    /// A name for whatever else bears on their next action, such as `cornered`. Once behaviours are
    /// [declared](crate::Tracker::declare), it is also read as the literals that hold, joined by `;`.
    pub context: Option<&'a str>,
    /// Tags joined by `;`. `spawn`, `teleport` and `death` break the path; any other names a goal just reached.
    pub events: &'a str,
    /// The velocity of the lift or vehicle that carries them, which is not learned as their own.
    pub platform: Option<DVec3>,
}

impl<'a> Sighting<'a> {
    /// `player` is at `position`, at `time` seconds of game time.
    pub fn new(time: f64, player: u64, position: impl Point) -> Self {
        Self { position: Some(position.to_dvec3()), ..Self::unplaced(time, player) }
    }

    /// A sighting with no position, for turn-based play.
    pub fn unplaced(time: f64, player: u64) -> Self {
        Self { time, player, ..Self::default() }
    }

    /// Sets their velocity, in units per second.
    #[must_use]
    pub fn velocity(self, velocity: impl Point) -> Self {
        Self { velocity: Some(velocity.to_dvec3()), ..self }
    }

    /// Sets the direction in which they look.
    #[must_use]
    pub fn facing(self, direction: impl Point) -> Self {
        Self { facing: Some(direction.to_dvec3()), ..self }
    }

    /// Sets where their opponent is.
    #[must_use]
    pub fn rival(self, position: impl Point) -> Self {
        Self { rival: Some(position.to_dvec3()), ..self }
    }

    /// Sets their team.
    #[must_use]
    pub fn team(self, team: u32) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Sets their health.
    #[must_use]
    pub fn health(self, health: f64) -> Self {
        Self { health: Some(health), ..self }
    }

    /// Sets their armor.
    #[must_use]
    pub fn armor(self, armor: f64) -> Self {
        Self { armor: Some(armor), ..self }
    }

    /// Sets the weapon in hand.
    #[must_use]
    pub fn weapon(self, weapon: &'a str) -> Self {
        Self { weapon: Some(weapon), ..self }
    }

    /// Sets whether a shot left since the last sighting.
    #[must_use]
    pub fn firing(self, firing: bool) -> Self {
        Self { firing: Some(firing), ..self }
    }

    /// Sets what they are doing.
    #[must_use]
    pub fn action(self, action: &'a str) -> Self {
        Self { action: Some(action), ..self }
    }

    /// Sets the game's own context for their next action.
    #[must_use]
    pub fn context(self, context: &'a str) -> Self {
        Self { context: Some(context), ..self }
    }

    /// Sets the event tags, joined by `;`.
    #[must_use]
    pub fn events(self, tags: &'a str) -> Self {
        Self { events: tags, ..self }
    }

    /// Sets the velocity of what carries them, in units per second.
    #[must_use]
    pub fn platform(self, velocity: impl Point) -> Self {
        Self { platform: Some(velocity.to_dvec3()), ..self }
    }

    /// Each event tag.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.events.split_terminator([';']).map(str::trim).filter(|tag| !tag.is_empty())
    }

    /// The tags that name a goal: all but `spawn`, `teleport` and `death`.
    pub fn goals(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.tags().filter(|tag| !matches!(*tag, "spawn" | "teleport" | "death"))
    }

    pub(super) fn has_tag(&self, tag: &str) -> bool {
        !self.events.is_empty() && self.tags().any(|other| other == tag)
    }

    /// Whether the player did not move here from where they were.
    pub(super) fn has_jumped(&self) -> bool {
        self.has_tag("spawn") || self.has_tag("teleport")
    }

    /// What the predictor of actions is told, if there is an action.
    pub(super) fn moment(&self) -> Option<Moment<'a>> {
        let mut moment = Moment::new(self.time, self.player, self.action?);
        (moment.context, moment.restarted) = (self.context, self.has_jumped());
        Some(moment)
    }

    /// Refuses NaN, infinity and numbers beyond ±10¹⁵, naming the field.
    pub fn check(&self) -> Result<(), SettingError> {
        let numbers = [("time", Some(self.time)), ("health", self.health), ("armor", self.armor)];
        for (name, number) in numbers {
            number.map_or(Ok(()), |number| check_number(name, number))?;
        }
        let points = [
            ("position", self.position),
            ("velocity", self.velocity),
            ("facing", self.facing),
            ("rival", self.rival),
            ("platform", self.platform),
        ];
        points.into_iter().try_for_each(|(name, point)| point.map_or(Ok(()), |point| check_point(name, point)))
    }
}

fn check_number(name: &'static str, number: f64) -> Result<(), SettingError> {
    SettingError::check(name, number, -LARGEST..=LARGEST, "a finite number within ±1e15")
}

pub(super) fn check_point(name: &'static str, point: DVec3) -> Result<(), SettingError> {
    if point.abs().cmple(DVec3::splat(LARGEST)).all() {
        return Ok(());
    }
    Err(SettingError::new(name, point.to_array(), "finite numbers within ±1e15"))
}

/// What became of a sighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Observed {
    /// It continues the player's path.
    Continued,
    /// It starts a path: the player joined, spawned, teleported or came back into sight.
    Started,
    /// Skipped: the player has already been seen at this time.
    Repeated,
    /// Skipped: the player has been seen at a later time. If their clock has restarted, the next sighting is taken.
    Late,
}

impl Observed {
    /// Whether the sighting was left out.
    pub fn is_skipped(self) -> bool {
        matches!(self, Self::Repeated | Self::Late)
    }
}

/// Why a sighting was refused. The model is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObserveError {
    /// A number is NaN, infinite or too large, or a context that must be literals is not.
    #[error(transparent)]
    Number(#[from] SettingError),
    /// An action or event tag is too long.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The system has no memory for so many players in all.
    #[error("there is not enough memory to track {0} players; call `leave` for those who have gone")]
    OutOfMemory(usize),
}

impl From<ActionError> for ObserveError {
    fn from(error: ActionError) -> Self {
        match error {
            ActionError::Number(error) => error.into(),
            ActionError::Label(error) => error.into(),
        }
    }
}
