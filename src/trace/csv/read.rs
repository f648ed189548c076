//! Reads rows of CSV into a builder.

use std::io::Read;

use super::header::Header;
use super::layout::Layout;
use super::lines::Lines;
use super::values::{Cells, Fault, Values, fault};
use super::{NAME_THE_ENTITY, SPACES, clean, is_unknown, parser, quoted};
use crate::trace::{Column, Problem, ReadOptions, TraceBuilder, TraceError};

/// Whether a file with no `entity` column has one player is judged on at least this many rows, or at its end.
const ROWS_TO_JUDGE: usize = 64;

pub(in crate::trace) struct CsvReader<R> {
    parser: csv::Reader<Lines<R>>,
    record: csv::ByteRecord,
    header: Header,
    /// The layout of the latest row. A line of a wide table holds a row for each.
    layout: usize,
    values: Values,
    assumes_one_player: bool,
    rows: usize,
    last_time: Option<f64>,
    /// Rows that had the time of the row before.
    repeats: usize,
}

impl<R: Read> CsvReader<R> {
    /// Reads the header, and tells `builder` its columns.
    pub fn new(input: R, options: &ReadOptions, builder: &mut TraceBuilder) -> Result<Self, TraceError> {
        let mut lines = Lines::new(input);
        let header = Header::find(&mut lines, options)?;
        let values =
            Values::new(&header, options).map_err(|problem| TraceError::from(problem).at(header.line, None))?;
        builder.trace.columns.extend(header.columns().map(|column| values.swapped(column)).chain([Column::Entity]));
        builder.trace.input_is_y_up = values.is_y_up;
        let is_told = header.place(Column::Entity).is_some() || options.header(Column::Entity).is_some();
        Ok(Self {
            parser: parser(header.separator, lines),
            record: csv::ByteRecord::new(),
            layout: header.layouts.len() - 1,
            assumes_one_player: !is_told && header.layouts.len() == 1,
            header,
            values,
            rows: 0,
            last_time: None,
            repeats: 0,
        })
    }

    /// Pushes the next row; false at the end of the input.
    pub fn read_row(&mut self, builder: &mut TraceBuilder) -> Result<bool, TraceError> {
        loop {
            self.layout = (self.layout + 1) % self.header.layouts.len();
            if self.layout == 0 && !self.read_record()? {
                self.values.numbers.finish(self.header.separator).map_err(Problem::Format)?;
                return self.check_one_player().map(|()| false);
            } else if self.push(builder).map_err(|(problem, column)| self.here(problem, column))? {
                return if self.rows < ROWS_TO_JUDGE { Ok(true) } else { self.check_one_player().map(|()| true) };
            }
        }
    }

    /// Whether the rows are taken for one player's, only because no column names any.
    pub fn assumes_one_player(&self) -> bool {
        self.assumes_one_player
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
        TraceError::from(problem).at(line, column.and_then(|column| self.header.layouts[self.layout].place(column)))
    }

    /// Refuses movement whose rows are an implausible `tick` apart. Turns may take any time.
    pub fn check_rate(&self, tick: f64) -> Result<(), Problem> {
        if self.header.place(Column::X).is_some() { self.values.units.check_rate(tick) } else { Ok(()) }
    }

    fn read_record(&mut self) -> Result<bool, TraceError> {
        self.parser.get_mut().begin_record();
        match self.parser.read_byte_record(&mut self.record) {
            Err(error) => Err(self.here(Problem::Io(error.into()), None)),
            // Every line ends in \n, so only a quote lets a record run into the end of the input.
            Ok(true) if self.parser.get_ref().ended => {
                Err(self.here(Problem::Format("a quote is never closed".into()), None))
            }
            Ok(has_record) => Ok(has_record),
        }
    }

    /// With two players, half of the rows repeat a time. A coarse clock repeats fewer.
    fn check_one_player(&self) -> Result<(), TraceError> {
        if self.assumes_one_player && 3 * self.repeats > self.rows {
            let advice = format!("{NAME_THE_ENTITY}; if it has one, pass --column entity=");
            return Err(Problem::Format(format!("no `entity` column, but many rows share a `time`; {advice}")).into());
        }
        Ok(())
    }

    /// False where the line holds no row.
    fn push(&mut self, builder: &mut TraceBuilder) -> Result<bool, Fault> {
        let Self { record, header, values, .. } = self;
        let layout = &header.layouts[self.layout];
        let is_blank = |cell: &[u8]| str::from_utf8(cell).is_ok_and(|cell| clean(cell).is_empty());
        let is_remark = |cell: &[u8]| cell.starts_with(b"#") || cell.starts_with(b"```");
        let width = header.names.len();
        if record.iter().all(is_blank)
            || ((record.len() < width || header.separator == SPACES) && is_remark(&record[0]))
        {
            return Ok(false);
        }
        let mut cells = cells(record, layout)?;
        let time = cells[Column::Time as usize];
        // Files that were joined end to end repeat their header.
        if (!time.is_empty() && time.eq_ignore_ascii_case(header.name(Column::Time)))
            || (self.rows == 0 && values.units.declare(|column| cells[column as usize]))
        {
            return Ok(false);
        }

        let tags;
        let spills = record.len() > width && !record.iter().skip(width).all(is_blank);
        if spills && header.separator == b';' && layout.place(Column::Event) == Some(width - 1) {
            // The semicolons between tags were left unquoted.
            let parts = record.iter().skip(width - 1).map(|cell| text(cell, Column::Event));
            tags = parts.collect::<Result<Vec<_>, _>>()?.join(";");
            cells[Column::Event as usize] = &tags;
        } else if record.len() != width {
            // Loggers leave off an empty `event`. Any other lost cell may have shifted the rest.
            let is_lost = |&column: &Column| column != Column::Event && layout.place(column) >= Some(record.len());
            let lost = Column::ALL.into_iter().find(is_lost);
            // Between spaces, an empty cell leaves no mark, and may have been any.
            let may_shift = header.separator == SPACES && layout.place(Column::Event) != Some(record.len());
            if spills || lost.is_some() || may_shift {
                let advice = if spills { "; put quotes around a cell that holds the separator" } else { "" };
                let text = format!("the header has {width} cells, but the row has {}{advice}", record.len());
                return Err((Problem::Format(text), lost));
            }
        }
        // A wide table has cells for an entity even while it is absent.
        let is_absent = |column: Column| {
            let cell = cells[column as usize];
            matches!(column, Column::Time | Column::Match)
                || cell.is_empty()
                || is_unknown(cell)
                || cell.eq_ignore_ascii_case("nan")
        };
        if header.layouts.len() > 1 && Column::ALL.into_iter().all(is_absent) {
            return Ok(false);
        } else if layout.place(Column::Entity).is_none() {
            cells[Column::Entity as usize] = &layout.entity;
        }
        let time = Some(values.push(&cells, builder)?);
        self.repeats += usize::from(std::mem::replace(&mut self.last_time, time) == time);
        self.rows += 1;
        Ok(true)
    }
}

fn cells<'a>(record: &'a csv::ByteRecord, layout: &Layout) -> Result<Cells<'a>, Fault> {
    // One check of the whole line is quicker than one for each cell.
    let line = str::from_utf8(record.as_slice()).unwrap_or_default();
    let mut cells = Cells::default();
    for column in Column::ALL {
        if let Some(range) = layout.place(column).and_then(|place| record.range(place)) {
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
