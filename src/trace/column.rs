//! The columns of trace CSV.

use std::fmt;
use std::str::FromStr;

use crate::SettingError;

/// A column of trace CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// Separates matches within one file.
    Match,
    /// Seconds.
    Time,
    /// Who the row is about.
    Entity,
    /// Entities of one team are not rivals.
    Team,
    /// The first level axis.
    X,
    /// The second level axis, or up in a side view.
    Y,
    /// Up; absent in a 2D game.
    Z,
    /// Velocity along x, in units per second.
    Vx,
    /// Velocity along y.
    Vy,
    /// Velocity along z.
    Vz,
    /// Degrees from +x towards +y.
    Yaw,
    /// Degrees below level.
    Pitch,
    /// Health, in the game's unit.
    Health,
    /// Armor, in the game's unit.
    Armor,
    /// The weapon in hand.
    Weapon,
    /// Whether a shot left since the last row.
    Fire,
    /// What the entity is doing.
    Action,
    /// Literals joined by `;`, which held when the action was chosen.
    Context,
    /// Tags joined by `;`.
    Event,
}

impl Column {
    /// Every column, in the order in which they are written.
    pub const ALL: [Self; 19] = {
        use Column::*;
        [
            Match, Time, Entity, Team, X, Y, Z, Vx, Vy, Vz, Yaw, Pitch, Health, Armor, Weapon, Fire, Action, Context,
            Event,
        ]
    };

    /// The column's name in a header.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; Column::ALL.len()] = [
            "match", "time", "entity", "team", "x", "y", "z", "vx", "vy", "vz", "yaw", "pitch", "health", "armor",
            "weapon", "fire", "action", "context", "event",
        ];
        NAMES[self as usize]
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Column {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Self, SettingError> {
        let expected = "one of match, time, entity, team, x, y, z, vx, vy, vz, yaw, pitch, health, armor, weapon, fire, \
            action, context and event";
        let found = Self::ALL.into_iter().find(|column| column.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| SettingError::new("column", name, expected))
    }
}

/// The columns that a trace has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Columns(u32);

impl Columns {
    /// Whether `column` is one of them.
    pub fn has(self, column: Column) -> bool {
        self.0 >> column as u32 & 1 == 1
    }

    /// The columns, in the order in which they are written.
    pub fn iter(self) -> impl Iterator<Item = Column> {
        Column::ALL.into_iter().filter(move |&column| self.has(column))
    }
}

impl Extend<Column> for Columns {
    fn extend<I: IntoIterator<Item = Column>>(&mut self, columns: I) {
        columns.into_iter().for_each(|column| self.0 |= 1 << column as u32);
    }
}
