//! Trace CSV.

mod write;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::DVec3;

use super::text::unguarded;
use super::{Column, Problem, ReadOptions, Record, Trace, TraceBuilder, TraceError};

impl Trace {
    /// Reads a file of trace CSV.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TraceError> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// Reads a file that has other names or units.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, TraceError> {
        let read = || Self::read(File::open(&path)?, options);
        read().map_err(|error| error.in_file(&path))
    }

    /// Reads trace CSV from memory or a pipe, to its end.
    pub fn read(input: impl Read, _: &ReadOptions) -> Result<Self, TraceError> {
        let format = |error: &dyn std::fmt::Display| Problem::Format(error.to_string());
        let mut reader = csv::Reader::from_reader(input);
        let header = reader.headers().map_err(|error| format(&error))?;
        let places = Column::ALL.map(|column| header.iter().position(|name| name == column.name()));
        let mut builder = TraceBuilder::default();
        builder.trace.columns.extend(Column::ALL.into_iter().filter(|&column| places[column as usize].is_some()));
        let mut cells = csv::StringRecord::new();
        while reader.read_record(&mut cells).map_err(|error| format(&error))? {
            let text = |column: Column| places[column as usize].map_or("", |place| unguarded(&cells[place]));
            let number = |column| {
                let cell = Some(text(column)).filter(|cell| !cell.is_empty());
                cell.map(str::parse::<f64>).transpose().map_err(|error| format(&error))
            };
            let z = number(Column::Z)?.unwrap_or(0.0);
            builder.push(Record {
                time: number(Column::Time)?.ok_or(Problem::EmptyCell(Column::Time))?,
                entity: text(Column::Entity),
                match_name: text(Column::Match),
                position: number(Column::X)?.zip(number(Column::Y)?).map(|(x, y)| DVec3::new(x, y, z)),
                yaw: number(Column::Yaw)?,
                pitch: number(Column::Pitch)?,
                team: text(Column::Team),
                health: number(Column::Health)?,
                armor: number(Column::Armor)?,
                weapon: text(Column::Weapon),
                fire: number(Column::Fire)?.map(|shots| shots != 0.0),
                action: text(Column::Action),
                event: text(Column::Event),
            })?;
        }
        Ok(builder.finish())
    }
}
