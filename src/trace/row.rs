//! One entity at one time: with names as numbers ([`Row`]) or as text ([`Record`]).

use glam::DVec3;

use crate::Label;

/// An entity's number within one trace, counted from 0 in order of first appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u32);

impl EntityId {
    /// The number, for indexing a table with one entry for each entity.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A row's event tags. [`Trace::events`](super::Trace::events) lists them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events {
    /// The place of this combination of tags in the trace's table.
    pub(super) list: Option<u16>,
    /// One of the tags is `spawn`.
    pub spawn: bool,
    /// One of the tags is `death`.
    pub death: bool,
    /// One of the tags is `teleport`.
    pub teleport: bool,
}

impl Events {
    /// Whether the row has no tag.
    pub fn is_empty(self) -> bool {
        self.list.is_none()
    }

    /// Whether the entity did not travel here from its last row: it spawned or teleported.
    pub fn jumped(self) -> bool {
        self.spawn || self.teleport
    }
}

/// One entity at one time. `None` is unknown, and every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Seconds; may restart with each match.
    pub time: f64,
    /// Who the row is about.
    pub entity: EntityId,
    /// The match, counted from 0.
    pub match_index: u32,
    /// Where the entity is, with z up; z is 0 in a 2D game.
    pub position: Option<DVec3>,
    /// In units per second, as the game gave it.
    pub velocity: Option<DVec3>,
    /// Degrees from +x towards +y.
    pub yaw: Option<f64>,
    /// Degrees below level.
    pub pitch: Option<f64>,
    /// Entities of one team are not rivals.
    pub team: Option<Label>,
    /// Health, in the game's unit.
    pub health: Option<f64>,
    /// Armor, in the game's unit.
    pub armor: Option<f64>,
    /// The weapon in hand.
    pub weapon: Option<Label>,
    /// Whether a shot left since the last row.
    pub fire: Option<bool>,
    /// What the entity is doing.
    pub action: Option<Label>,
    /// The place of its [context](super::Trace::context) in the trace's table.
    pub(super) context: Option<u16>,
    /// What happened to the entity since its last row.
    pub events: Events,
}

impl Row {
    /// The unit vector along which the entity looks; level if its pitch is unknown.
    pub fn facing(&self) -> Option<DVec3> {
        let (sin_yaw, cos_yaw) = libm::sincos(self.yaw?.to_radians());
        let (sin_pitch, cos_pitch) = libm::sincos(self.pitch.unwrap_or(0.0).to_radians());
        Some(DVec3::new(cos_yaw * cos_pitch, sin_yaw * cos_pitch, -sin_pitch))
    }

    pub(crate) fn same_frame(&self, other: &Self) -> bool {
        self.match_index == other.match_index && self.time == other.time
    }
}

/// A [`Row`] with its names as text, as a line of CSV has them. Empty text is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record<'a> {
    /// Seconds; may restart with each match.
    pub time: f64,
    /// Who the row is about; never empty.
    pub entity: &'a str,
    /// The name of the match, where a trace has several.
    pub match_name: &'a str,
    /// Where the entity is, with z up; z is 0 in a 2D game.
    pub position: Option<DVec3>,
    /// In units per second, as the game gave it.
    pub velocity: Option<DVec3>,
    /// Degrees from +x towards +y.
    pub yaw: Option<f64>,
    /// Degrees below level.
    pub pitch: Option<f64>,
    /// Entities of one team are not rivals.
    pub team: &'a str,
    /// Health, in the game's unit.
    pub health: Option<f64>,
    /// Armor, in the game's unit.
    pub armor: Option<f64>,
    /// The weapon in hand.
    pub weapon: &'a str,
    /// Whether a shot left since the last row.
    pub fire: Option<bool>,
    /// What the entity is doing.
    pub action: &'a str,
    /// Literals joined by `;`, which held when the action was chosen.
    pub context: &'a str,
    /// Tags joined by `;`.
    pub event: &'a str,
}
