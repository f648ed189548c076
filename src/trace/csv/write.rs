//! Writes trace CSV.

use std::io::{self, Write};

use crate::trace::{Column, Columns, Record, Trace, as_text};

impl Trace {
    /// Writes trace CSV with this trace's columns. Reading it gives back every number exactly.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut writer = CsvWriter::new(out, self.columns.iter())?;
        self.rows.iter().try_for_each(|row| writer.write(&self.record(row)))?;
        writer.flush()
    }
}

/// Writes trace CSV a row at a time, so that a long recording need not be held in memory.
///
/// ```
/// use forecase::trace::{Column, CsvWriter, Record};
///
/// let mut file = Vec::new();
/// let mut writer = CsvWriter::new(&mut file, [Column::Action])?;
/// writer.write(&Record { time: 1.5, entity: "ada", action: "rock", ..Record::default() })?;
/// writer.flush()?;
/// drop(writer);
/// assert_eq!(file, b"time,entity,action\n1.5,ada,rock\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    columns: Columns,
    line: csv::ByteRecord,
}

impl<W: Write> CsvWriter<W> {
    /// Writes the header: `time`, `entity` and the `wanted` columns, in their usual order.
    pub fn new(out: W, wanted: impl IntoIterator<Item = Column>) -> io::Result<Self> {
        let mut columns = Columns::default();
        columns.extend(wanted.into_iter().chain([Column::Time, Column::Entity]));
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(columns.iter().map(Column::name)).map_err(io_error)?;
        Ok(Self { writer, columns, line: csv::ByteRecord::new() })
    }

    /// Writes a row as it is, without a [`TraceBuilder`](crate::trace::TraceBuilder)'s checks.
    pub fn write(&mut self, record: &Record<'_>) -> io::Result<()> {
        self.line.clear();
        self.columns.iter().for_each(|column| push_cell(&mut self.line, record, column));
        self.writer.write_byte_record(&self.line).map_err(io_error)
    }

    /// Passes on the rows that are still buffered. Dropping the writer does too, but hides any error.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn push_cell(line: &mut csv::ByteRecord, record: &Record<'_>, column: Column) {
    match column {
        Column::Match => push_name(line, record.match_name),
        Column::Entity => push_name(line, record.entity),
        Column::Team => push_name(line, record.team),
        Column::Weapon => push_name(line, record.weapon),
        Column::Action => push_name(line, record.action),
        Column::Context => push_name(line, record.context),
        Column::Event => push_name(line, record.event),
        Column::Time => push_number(line, Some(record.time)),
        Column::X => push_number(line, record.position.map(|point| point.x)),
        Column::Y => push_number(line, record.position.map(|point| point.y)),
        Column::Z => push_number(line, record.position.map(|point| point.z)),
        Column::Vx => push_number(line, record.velocity.map(|velocity| velocity.x)),
        Column::Vy => push_number(line, record.velocity.map(|velocity| velocity.y)),
        Column::Vz => push_number(line, record.velocity.map(|velocity| velocity.z)),
        Column::Yaw => push_number(line, record.yaw),
        Column::Pitch => push_number(line, record.pitch),
        Column::Health => push_number(line, record.health),
        Column::Armor => push_number(line, record.armor),
        Column::Fire => push_number(line, record.fire.map(f64::from)),
    }
}

fn push_name(line: &mut csv::ByteRecord, name: &str) {
    line.push_field(as_text(name).as_bytes());
}

/// The shortest digits that read back as `number`, with no `.0`.
fn push_number(line: &mut csv::ByteRecord, number: Option<f64>) {
    let mut buffer = zmij::Buffer::new();
    let digits = number.map_or("", |number| buffer.format(number));
    line.push_field(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
}

/// Keeps the kind of an I/O error, which `csv`'s own conversion hides, so that callers can tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
