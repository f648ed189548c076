//! The trace itself.

use glam::{DVec3, Vec3Swizzles};

use super::names::{EventLists, NameSet};
use super::steps::Steps;
use super::{Columns, EntityId, Record, Row};
use crate::{Label, Labels};

/// Recorded play: rows in order of match and time.
///
/// ```
/// use forecase::trace::{ReadOptions, Trace};
///
/// let csv = "time,entity,x,y\n0.0,ada,0,0\n0.0,bob,9,9\n0.1,ada,1,0\n";
/// let trace = Trace::read(csv.as_bytes(), &ReadOptions::default())?;
/// assert_eq!(trace.frames().count(), 2);
/// assert_eq!(trace.entity_name(trace.rows()[1].entity), "bob");
/// # Ok::<(), forecase::trace::TraceError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub(super) rows: Vec<Row>,
    /// Each row's place in the input; empty if the input was in order.
    pub(super) places: Vec<usize>,
    pub(super) columns: Columns,
    /// What the input's `time` counted, unless it was seconds.
    pub(super) input_rate: Option<f64>,
    pub(super) input_is_y_up: bool,
    pub(super) entities: NameSet,
    pub(super) matches: NameSet,
    pub(super) contexts: NameSet,
    pub(super) labels: Labels,
    pub(super) event_lists: EventLists,
}

impl Trace {
    /// The most entities in a trace; also the most matches and contexts, and the most different `event` cells.
    pub(super) const MAX_NAMES: usize = 1 << 16;
    /// The most event tags on one row.
    pub(super) const MAX_TAGS: usize = 64;
    /// The largest size of a number, which is what a tracker accepts.
    pub(super) const MAX_NUMBER: f64 = 1e15;
    /// The longest line of CSV, in bytes.
    pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

    /// Every row, in order of match and time.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows of each instant.
    pub fn frames(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(Row::same_frame)
    }

    /// The rows of each match.
    pub fn matches(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.match_index == b.match_index)
    }

    /// Where `rows()[row]` stood among the input's rows, which may have been grouped by player.
    pub fn input_place(&self, row: usize) -> usize {
        self.places.get(row).copied().unwrap_or(row)
    }

    /// `seconds` in the unit that the input's `time` had.
    pub(super) fn input_time(&self, seconds: f64) -> f64 {
        let Some(rate) = self.input_rate else { return seconds };
        // Multiplying back can miss the input's number by its last bit.
        let tidy = (seconds * rate * 1e6).round() / 1e6;
        if tidy / rate == seconds { tidy } else { seconds * rate }
    }

    /// `point` in the input's axes, which may have had y up. The swap is its own inverse.
    pub(crate) fn input_point(&self, point: DVec3) -> DVec3 {
        if self.input_is_y_up { point.xzy() } else { point }
    }

    /// The columns that the file had, or that the builder was given values for.
    pub fn columns(&self) -> Columns {
        self.columns
    }

    /// Every entity, in order of first appearance.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = EntityId> + use<> {
        (0..self.entities.len() as u32).map(EntityId)
    }

    /// The entity called `name`.
    pub fn entity(&self, name: &str) -> Option<EntityId> {
        self.entities.get(name).map(EntityId)
    }

    /// The name of `entity`.
    pub fn entity_name(&self, entity: EntityId) -> &str {
        self.entities.name(entity.0)
    }

    /// The name of a team, weapon, action or event tag.
    pub fn label(&self, label: Label) -> &str {
        self.labels.name(label)
    }

    /// The one table of teams, weapons, actions and event tags.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The literals that held when the row's action was chosen, joined by `;`.
    pub fn context(&self, row: &Row) -> Option<&str> {
        row.context.map(|place| self.contexts.name(place.into()))
    }

    /// The row's event tags.
    pub fn events(&self, row: &Row) -> &[Label] {
        self.event_lists.get(row.events).1
    }

    /// The row's event tags, as text.
    pub fn tags(&self, row: &Row) -> impl Iterator<Item = &str> + use<'_> {
        self.events(row).iter().map(|&tag| self.label(tag))
    }

    /// The row with its names as text, ready to be changed and pushed to a builder.
    pub fn record(&self, row: &Row) -> Record<'_> {
        let text = |label: Option<Label>| label.map_or("", |label| self.label(label));
        let Row { time, position, velocity, yaw, pitch, health, armor, fire, .. } = *row;
        Record {
            time,
            entity: self.entity_name(row.entity),
            match_name: self.matches.name(row.match_index),
            position,
            velocity,
            yaw,
            pitch,
            team: text(row.team),
            health,
            armor,
            weapon: text(row.weapon),
            fire,
            action: text(row.action),
            context: self.context(row).unwrap_or_default(),
            event: self.event_lists.get(row.events).0,
        }
    }

    /// The median time from one of an entity's rows to its next, in seconds; `None` if none has two.
    ///
    /// It looks at the whole trace, so it must not inform a forecast.
    pub fn tick(&self) -> Option<f64> {
        let mut steps = Steps::default();
        self.rows.iter().for_each(|row| steps.note(row));
        steps.median()
    }
}
