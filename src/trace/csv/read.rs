//! Reads rows of CSV into a builder.

use std::io::Read;

use glam::DVec3;

use super::header::Header;
use super::lines::Lines;
use super::number::Numbers;
use super::units::Units;
use super::{clean, parser, quoted};
use crate::trace::builder::checked;
use crate::trace::text::unguarded;
use crate::trace::{Column, Problem, ReadOptions, Record, TraceBuilder, TraceError};

/// What R, SQL and spreadsheets write for an unknown number.
const UNKNOWN: [&str; 5] = ["na", "n/a", "#n/a", "null", "none"];

/// A row's text for each column, empty where the file has none.
type Cells<'a> = [&'a str; Column::ALL.len()];
/// A problem, and the column that it is in.
type Fault = (Problem, Option<Column>);

pub(in crate::trace) struct CsvReader<R> {
    parser: csv::Reader<Lines<R>>,
    record: csv::ByteRecord,
    header: Header,
    values: Values,
}

impl<R: Read> CsvReader<R> {
    /// Reads the header, and tells `builder` its columns.
    pub fn new(input: R, options: &ReadOptions, builder: &mut TraceBuilder) -> Result<Self, TraceError> {
        let mut lines = Lines::new(input);
        let header = Header::find(&mut lines, options)?;
        let units =
            Units::new(&header, options).map_err(|problem| TraceError::from(problem).at(lines.record_line, None))?;
        let has = |column| header.place(column).is_some();
        let (level, up) = if options.y_up && has(Column::Z) { (Column::Z, Column::Y) } else { (Column::Y, Column::Z) };
        let renamed = |column| match column {
            _ if column == level => Column::Y,
            _ if column == up => Column::Z,
            _ => column,
        };
        builder.trace.columns.extend(header.columns().map(renamed));
        builder.trace.input_is_y_up = up == Column::Y;
        let numbers = Numbers::default();
        let values =
            Values { units, numbers, level, up, has_height: false, has_rows: false, match_name: String::new() };
        Ok(Self { parser: parser(header.separator, lines), record: csv::ByteRecord::new(), header, values })
    }

    /// Pushes the next row; false at the end of the input.
    pub fn read_row(&mut self, builder: &mut TraceBuilder) -> Result<bool, TraceError> {
        loop {
            self.parser.get_mut().begin_record();
            match self.parser.read_byte_record(&mut self.record) {
                Err(error) => return Err(self.here(Problem::Io(error.into()), None)),
                // Every line ends in \n, so only a quote lets a record run into the end of the input.
                Ok(true) if self.parser.get_ref().ended => {
                    return Err(self.here(Problem::Format("a quote is never closed".into()), None));
                }
                Ok(true) => {}
                Ok(false) => {
                    self.values.numbers.finish(self.header.separator).map_err(Problem::Format)?;
                    return Ok(false);
                }
            }
            if self.push(builder).map_err(|(problem, column)| self.here(problem, column))? {
                return Ok(true);
            }
        }
    }

    /// The line of the latest row.
    pub fn line(&self) -> u64 {
        self.parser.get_ref().record_line
    }

    /// `problem`, placed on the latest row.
    pub fn here(&self, problem: Problem, column: Option<Column>) -> TraceError {
        self.on_line(self.line(), problem, column)
    }

    pub fn on_line(&self, line: u64, problem: Problem, column: Option<Column>) -> TraceError {
        TraceError::from(problem).at(line, column.and_then(|column| self.header.place(column)))
    }

    /// Refuses movement whose rows are an implausible `tick` apart. Turns may take any time.
    pub fn check_rate(&self, tick: f64) -> Result<(), Problem> {
        if self.header.place(Column::X).is_some() { self.values.units.check_rate(tick) } else { Ok(()) }
    }

    /// False for a line that holds no row.
    fn push(&mut self, builder: &mut TraceBuilder) -> Result<bool, Fault> {
        let Self { record, header, values, .. } = self;
        let is_blank = |cell: &[u8]| str::from_utf8(cell).is_ok_and(|cell| clean(cell).is_empty());
        let is_remark = |cell: &[u8]| cell.starts_with(b"#") || cell.starts_with(b"```");
        let width = header.names.len();
        if record.iter().all(is_blank) || (record.len() < width && is_remark(&record[0])) {
            return Ok(false);
        }
        let mut cells = cells(record, header)?;
        let time = cells[Column::Time as usize];
        // Files that were joined end to end repeat their header.
        if time.eq_ignore_ascii_case(header.name(Column::Time))
            || (!values.has_rows && values.units.declare(|column| cells[column as usize]))
        {
            return Ok(false);
        }

        let tags;
        let spills = record.len() > width && !record.iter().skip(width).all(is_blank);
        if spills && header.separator == b';' && header.place(Column::Event) == Some(width - 1) {
            // The semicolons between tags were left unquoted.
            let parts = record.iter().skip(width - 1).map(|cell| text(cell, Column::Event));
            tags = parts.collect::<Result<Vec<_>, _>>()?.join(";");
            cells[Column::Event as usize] = &tags;
        } else if record.len() != width {
            // Loggers leave off an empty `event`. Any other lost cell may have shifted the rest.
            let lost =
                header.columns().find(|&column| column != Column::Event && header.place(column) >= Some(record.len()));
            if spills || lost.is_some() {
                let advice = if spills { "; put quotes around a cell that holds the separator" } else { "" };
                let text = format!("the header has {width} cells, but the row has {}{advice}", record.len());
                return Err((Problem::Format(text), lost));
            }
        }
        builder.trace.input_rate = values.units.rate();
        builder.push(values.record(&cells)?).map_err(|problem| {
            let column = problem.column();
            (problem, column)
        })?;
        Ok(true)
    }
}

fn cells<'a>(record: &'a csv::ByteRecord, header: &Header) -> Result<Cells<'a>, Fault> {
    // One check of the whole line is quicker than one for each cell.
    let line = str::from_utf8(record.as_slice()).unwrap_or_default();
    let mut cells = Cells::default();
    for column in Column::ALL {
        if let Some(range) = header.place(column).and_then(|place| record.range(place)) {
            let checked = line.get(range.clone()).map(clean);
            cells[column as usize] = checked.map_or_else(|| text(&record.as_slice()[range], column), Ok)?;
        }
    }
    Ok(cells)
}

fn text(cell: &[u8], column: Column) -> Result<&str, Fault> {
    let shown = || quoted(&String::from_utf8_lossy(cell));
    let text = str::from_utf8(cell).map(clean);
    text.map_err(|_| fault(column, format!("{} is not UTF-8; save the file as CSV UTF-8", shown())))
}

fn fault(column: Column, text: String) -> Fault {
    (Problem::Format(format!("`{column}`: {text}")), Some(column))
}

/// Turns cells into values. It remembers earlier rows, and never looks at later ones.
struct Values {
    units: Units,
    numbers: Numbers,
    /// The file's columns for the trace's y and z.
    level: Column,
    up: Column,
    has_height: bool,
    has_rows: bool,
    match_name: String,
}

impl Values {
    fn record<'a>(&'a mut self, cells: &Cells<'a>) -> Result<Record<'a>, Fault> {
        let name = |column: Column| unguarded(cells[column as usize]);
        self.has_rows = true;
        let time = self.number(cells, Column::Time)?.ok_or((Problem::EmptyCell(Column::Time), Some(Column::Time)))?;
        let (x, y, z) = (self.number(cells, Column::X)?, self.number(cells, self.level)?, self.number(cells, self.up)?);
        // A 2D game may leave the column for height empty; in 3D, an unknown height is an unknown position.
        self.has_height |= z.is_some();
        let z = z.or((!self.has_height).then_some(0.0));
        let degrees = |angle: Option<f64>, radians| if radians { angle.map(f64::to_degrees) } else { angle };
        // A spreadsheet with merged cells names a match only on its first row.
        if !name(Column::Match).is_empty() {
            name(Column::Match).clone_into(&mut self.match_name);
        }
        Ok(Record {
            time: time / self.units.rate().unwrap_or(1.0),
            entity: name(Column::Entity),
            position: x.zip(y).zip(z).map(|((x, y), z)| DVec3::new(x, y, z)),
            yaw: degrees(self.number(cells, Column::Yaw)?, self.units.yaw_in_radians),
            pitch: degrees(self.number(cells, Column::Pitch)?, self.units.pitch_in_radians),
            team: name(Column::Team),
            health: self.number(cells, Column::Health)?,
            armor: self.number(cells, Column::Armor)?,
            weapon: name(Column::Weapon),
            fire: self.fire(cells)?,
            action: name(Column::Action),
            event: name(Column::Event),
            match_name: &self.match_name,
        })
    }

    fn number(&mut self, cells: &Cells<'_>, column: Column) -> Result<Option<f64>, Fault> {
        let cell = cells[column as usize];
        if cell.is_empty() {
            return Ok(None);
        }
        match self.numbers.parse(cell) {
            Ok(number) => checked(column, number).map(Some).map_err(|problem| (problem, Some(column))),
            Err(_) if column != Column::Time && is_one_of(cell, &UNKNOWN) => Ok(None),
            Err(text) => Err(fault(column, text)),
        }
    }

    fn fire(&mut self, cells: &Cells<'_>) -> Result<Option<bool>, Fault> {
        match cells[Column::Fire as usize] {
            cell if is_one_of(cell, &["0", "false", "no"]) => Ok(Some(false)),
            cell if is_one_of(cell, &["1", "true", "yes"]) => Ok(Some(true)),
            _ => Ok(self.number(cells, Column::Fire)?.map(|shots| shots != 0.0)),
        }
    }
}

fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
