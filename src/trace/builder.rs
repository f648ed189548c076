//! Makes a trace from records.

use std::cmp::Ordering;

use super::text::unpadded;
use super::{Column, EntityId, Problem, Record, Row, Trace};

/// Makes a [`Trace`] in code.
///
/// ```
/// use forecase::DVec3;
/// use forecase::trace::{Record, TraceBuilder};
///
/// let mut builder = TraceBuilder::default();
/// builder.push(Record { time: 0.0, entity: "ada", position: Some(DVec3::X), event: "spawn", ..Record::default() })?;
/// let trace = builder.finish();
/// assert!(trace.rows()[0].events.spawn);
/// # Ok::<(), forecase::trace::Problem>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TraceBuilder {
    pub(super) trace: Trace,
}

impl TraceBuilder {
    /// Adds a row. Rows may come in any order; matches keep the order in which they first appear.
    ///
    /// Names lose their padding, as they would in CSV.
    pub fn push(&mut self, mut record: Record<'_>) -> Result<(), Problem> {
        for name in [
            &mut record.match_name,
            &mut record.entity,
            &mut record.team,
            &mut record.weapon,
            &mut record.action,
            &mut record.context,
        ] {
            *name = unpadded(name);
        }
        let Record { time, position, velocity, yaw, pitch, health, armor, fire, .. } = record;
        let numbers = [
            (Column::Time, Some(time)),
            (Column::X, position.map(|point| point.x)),
            (Column::Y, position.map(|point| point.y)),
            (Column::Z, position.map(|point| point.z).filter(|&z| z != 0.0)),
            (Column::Vx, velocity.map(|velocity| velocity.x)),
            (Column::Vy, velocity.map(|velocity| velocity.y)),
            (Column::Vz, velocity.map(|velocity| velocity.z).filter(|&z| z != 0.0)),
            (Column::Yaw, yaw),
            (Column::Pitch, pitch),
            (Column::Health, health),
            (Column::Armor, armor),
        ];
        let mut columns = self.trace.columns;
        for (column, value) in numbers {
            if let Some(value) = value {
                checked(column, value)?;
                columns.extend([column]);
            }
        }
        // Beside heights, a velocity without `vz` would read back as unknown.
        columns.extend((columns.has(Column::Vx) && columns.has(Column::Z)).then_some(Column::Vz));
        if record.entity.is_empty() {
            return Err(Problem::EmptyCell(Column::Entity));
        }
        let texts = [
            (Column::Match, record.match_name),
            (Column::Entity, record.entity),
            (Column::Team, record.team),
            (Column::Weapon, record.weapon),
            (Column::Action, record.action),
            (Column::Context, record.context),
            (Column::Event, record.event),
        ];
        columns.extend(texts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(column, _)| column));
        columns.extend(fire.map(|_| Column::Fire));

        let trace = &mut self.trace;
        let context = (!record.context.is_empty()).then(|| trace.contexts.intern(Column::Context, record.context));
        let mut label = |column, name: &str| {
            let label = (!name.is_empty()).then(|| trace.labels.intern(name));
            label.transpose().map_err(|error| Problem::Label(column, error))
        };
        let row = Row {
            // Adding zero turns -0 into 0, so that equal times sort together.
            time: time + 0.0,
            position,
            velocity,
            yaw,
            pitch,
            health,
            armor,
            fire,
            team: label(Column::Team, record.team)?,
            weapon: label(Column::Weapon, record.weapon)?,
            action: label(Column::Action, record.action)?,
            context: context.transpose()?.map(|place| place as u16),
            events: trace.event_lists.intern(record.event, &mut trace.labels)?,
            match_index: trace.matches.intern(Column::Match, record.match_name)?,
            entity: EntityId(trace.entities.intern(Column::Entity, record.entity)?),
        };
        trace.rows.push(row);
        trace.columns = columns;
        Ok(())
    }

    /// The trace, in order of match and time.
    pub fn finish(self) -> Trace {
        if self.is_in_order() {
            return self.trace;
        }
        let given = self.trace;
        let mut places: Vec<usize> = (0..given.rows.len()).collect();
        places.sort_by(|&a, &b| by_instant(&given.rows[a], &given.rows[b]));
        // Pushing again numbers entities and labels as the same rows in time order would.
        let mut sorted = Self::default();
        sorted.trace.rows.reserve_exact(places.len());
        for &place in &places {
            sorted.push(given.record(&given.rows[place])).expect("each row was accepted once already");
        }
        let Trace { rows, entities, matches, contexts, labels, event_lists, .. } = sorted.trace;
        Trace { rows, places, entities, matches, contexts, labels, event_lists, ..given }
    }

    pub(super) fn is_in_order(&self) -> bool {
        self.trace.rows.is_sorted_by(|a, b| by_instant(a, b).is_le())
    }
}

pub(super) fn by_instant(a: &Row, b: &Row) -> Ordering {
    a.match_index.cmp(&b.match_index).then(a.time.total_cmp(&b.time))
}

pub(super) fn checked(column: Column, number: f64) -> Result<f64, Problem> {
    if number.abs() <= Trace::MAX_NUMBER { Ok(number) } else { Err(Problem::OutOfRange(column, number)) }
}
