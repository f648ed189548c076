//! Writes trace CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::trace::{Column, Record, Trace, as_text};

impl Trace {
    /// Writes trace CSV with this trace's columns. Reading it gives back every number exactly.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut columns = self.columns;
        columns.extend([Column::Time, Column::Entity]);
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(columns.iter().map(Column::name)).map_err(io_error)?;
        let mut cell = String::new();
        for row in &self.rows {
            let record = self.record(row);
            for column in columns.iter() {
                cell.clear();
                write_cell(&record, column, &mut cell);
                writer.write_field(&cell).map_err(io_error)?;
            }
            writer.write_record(None::<&[u8]>).map_err(io_error)?;
        }
        writer.flush()
    }
}

fn write_cell(record: &Record<'_>, column: Column, cell: &mut String) {
    let number = match column {
        Column::Match => return cell.push_str(&as_text(record.match_name)),
        Column::Entity => return cell.push_str(&as_text(record.entity)),
        Column::Team => return cell.push_str(&as_text(record.team)),
        Column::Weapon => return cell.push_str(&as_text(record.weapon)),
        Column::Action => return cell.push_str(&as_text(record.action)),
        Column::Event => return cell.push_str(&as_text(record.event)),
        Column::Time => Some(record.time),
        Column::X => record.position.map(|point| point.x),
        Column::Y => record.position.map(|point| point.y),
        Column::Z => record.position.map(|point| point.z),
        Column::Yaw => record.yaw,
        Column::Pitch => record.pitch,
        Column::Health => record.health,
        Column::Armor => record.armor,
        Column::Fire => record.fire.map(f64::from),
    };
    if let Some(number) = number {
        write!(cell, "{number}").expect("a String accepts any text");
    }
}

/// Keeps the kind of an I/O error, which `csv`'s own conversion hides, so that callers can tell a closed pipe.
pub(super) fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
