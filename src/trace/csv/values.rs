//! Turns the cells of a row into values.

use glam::DVec3;

use super::header::Header;
use super::number::Numbers;
use super::units::Units;
use super::{is_among, is_unknown};
use crate::trace::builder::checked;
use crate::trace::text::unguarded;
use crate::trace::{Column, Problem, ReadOptions, Record, TraceBuilder};

/// A row's text for each column, empty where the file has none.
pub(super) type Cells<'a> = [&'a str; Column::ALL.len()];
/// A problem, and the column that it is in.
pub(super) type Fault = (Problem, Option<Column>);

pub(super) fn fault(column: Column, text: String) -> Fault {
    (Problem::Format(format!("`{column}`: {text}")), Some(column))
}

/// It remembers earlier rows, and never looks at later ones.
pub(super) struct Values {
    pub units: Units,
    pub numbers: Numbers,
    /// The file's y and z are swapped.
    pub is_y_up: bool,
    /// For each entity, whether it has had a height.
    has_height: Vec<bool>,
    match_name: String,
}

impl Values {
    pub fn new(header: &Header, options: &ReadOptions) -> Result<Self, Problem> {
        Ok(Self {
            units: Units::new(header, options)?,
            numbers: Numbers::default(),
            is_y_up: options.y_up && header.place(Column::Z).is_some(),
            has_height: Vec::new(),
            match_name: String::new(),
        })
    }

    /// The file's column for one of the trace's, and the other way round.
    pub fn swapped(&self, column: Column) -> Column {
        match column {
            Column::Y if self.is_y_up => Column::Z,
            Column::Z if self.is_y_up => Column::Y,
            Column::Vy if self.is_y_up => Column::Vz,
            Column::Vz if self.is_y_up => Column::Vy,
            _ => column,
        }
    }

    /// Adds the row to `builder`, and returns its time.
    pub fn push(&mut self, cells: &Cells<'_>, builder: &mut TraceBuilder) -> Result<f64, Fault> {
        let name = |column: Column| unguarded(cells[column as usize]);
        let time = self.number(cells, Column::Time)?.ok_or((Problem::EmptyCell(Column::Time), Some(Column::Time)))?;
        let (position, has_z) = self.vector(cells, [Column::X, Column::Y, Column::Z])?;
        let (velocity, has_vz) = self.vector(cells, [Column::Vx, Column::Vy, Column::Vz])?;
        let degrees = |angle: Option<f64>, radians| if radians { angle.map(f64::to_degrees) } else { angle };
        // A spreadsheet with merged cells names a match only on its first row.
        if !name(Column::Match).is_empty() {
            name(Column::Match).clone_into(&mut self.match_name);
        }
        let record = Record {
            time: time / self.units.rate().unwrap_or(1.0),
            entity: name(Column::Entity),
            position,
            velocity: velocity.map(|velocity| velocity * self.units.velocity_scale()),
            yaw: degrees(self.number(cells, Column::Yaw)?, self.units.yaw_in_radians),
            pitch: degrees(self.number(cells, Column::Pitch)?, self.units.pitch_in_radians),
            team: name(Column::Team),
            health: self.number(cells, Column::Health)?,
            armor: self.number(cells, Column::Armor)?,
            weapon: name(Column::Weapon),
            fire: self.fire(cells)?,
            action: name(Column::Action),
            context: name(Column::Context),
            event: name(Column::Event),
            match_name: &self.match_name,
        };
        builder.trace.input_rate = self.units.rate();
        builder.push(record).map_err(|problem| {
            let column = problem.column().map(|column| self.swapped(column));
            (problem, column)
        })?;

        // An entity that never has a height stays on the ground. For any other, a missing height is unknown.
        let row = builder.trace.rows.last_mut().expect("a row was just pushed");
        self.has_height.resize(self.has_height.len().max(row.entity.index() + 1), false);
        let has_height = &mut self.has_height[row.entity.index()];
        *has_height |= has_z;
        row.position = row.position.filter(|_| has_z || !*has_height);
        row.velocity = row.velocity.filter(|_| has_vz || !*has_height);
        Ok(row.time)
    }

    /// The vector, level if it has no height, and whether it has one.
    fn vector(&mut self, cells: &Cells<'_>, columns: [Column; 3]) -> Result<(Option<DVec3>, bool), Fault> {
        let [x, y, z] = columns.map(|column| self.swapped(column));
        let (x, y, z) = (self.number(cells, x)?, self.number(cells, y)?, self.number(cells, z)?);
        Ok((x.zip(y).map(|(x, y)| DVec3::new(x, y, z.unwrap_or(0.0))), z.is_some()))
    }

    fn number(&mut self, cells: &Cells<'_>, column: Column) -> Result<Option<f64>, Fault> {
        let cell = cells[column as usize];
        if cell.is_empty() {
            return Ok(None);
        }
        match self.numbers.parse(cell) {
            // The limit on time is in seconds, and the builder checks it.
            Ok(number) if column == Column::Time => Ok(Some(number)),
            Ok(number) => checked(column, number).map(Some).map_err(|problem| (problem, Some(column))),
            Err(_) if column != Column::Time && is_unknown(cell) => Ok(None),
            Err(text) => Err(fault(column, text)),
        }
    }

    fn fire(&mut self, cells: &Cells<'_>) -> Result<Option<bool>, Fault> {
        match cells[Column::Fire as usize] {
            "" => Ok(None),
            cell if is_among(cell, &["0", "false", "no"]) => Ok(Some(false)),
            cell if is_among(cell, &["1", "true", "yes"]) => Ok(Some(true)),
            _ => Ok(self.number(cells, Column::Fire)?.map(|shots| shots != 0.0)),
        }
    }
}
