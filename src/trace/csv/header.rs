//! Finds the header, or that there is none, with the separator and the place of each column.

use std::io::Read;

use super::layout::{Layout, position};
use super::lines::{Lines, squeeze};
use super::number::Numbers;
use super::{SPACES, clean, is_unknown, parser, quoted};
use crate::trace::{Column, Problem, ReadOptions, Trace, TraceError};

const SEPARATORS: [u8; 5] = [b',', b';', b'\t', b'|', SPACES];
/// Titles and export details come before the header; a file with more of them is no trace.
const MAX_LINES_ABOVE: usize = 200;
/// A line of a wide table is gone through once for each entity.
const MAX_WIDE_ENTITIES: usize = 1024;

/// A line, read as a header.
pub(super) struct Header {
    pub separator: u8,
    /// All empty in a file with no header.
    pub names: Vec<String>,
    /// One for each entity of a wide table, and otherwise just one.
    pub layouts: Vec<Layout>,
    pub line: u64,
}

impl Header {
    /// Reads up to the first row.
    pub fn find(lines: &mut Lines<impl Read>, options: &ReadOptions) -> Result<Self, TraceError> {
        let is_numbered = options.header(Column::Time).and_then(position).is_some();
        let mut nearest: Option<Self> = None;
        let (mut above, mut above_number) = (Vec::new(), 0);
        let mut bytes = 0;
        for number in (1..).take(MAX_LINES_ABOVE + 2) {
            let Some(line) = lines.take_line().map_err(|error| TraceError::from(error).at(number, None))? else {
                break;
            };
            if line.trim_ascii().is_empty() {
                continue;
            }
            for separator in SEPARATORS.into_iter().filter(|&it| it == b',' || it == SPACES || line.contains(&it)) {
                let cells = split(line, separator);
                if let Some(header) = Self::over_row(&above, above_number, &cells, separator, options) {
                    lines.put_back(separator == SPACES);
                    return header.checked();
                }
                let header = Self::new(cells, number, separator, options);
                // Any sentence splits at spaces, and any line has numbered cells, so those wait for a row below.
                if header.lack(options).is_none() && separator != SPACES && !is_numbered {
                    return header.checked();
                } else if nearest.as_ref().is_none_or(|nearest| header.likeness() > nearest.likeness()) {
                    nearest = Some(header);
                }
            }
            (above, above_number) = (line.to_owned(), number);
            bytes += line.len();
            if bytes > Trace::MAX_LINE_BYTES {
                break;
            }
        }
        Err(nearest
            .map_or_else(|| Problem::Format("the file is empty".into()).into(), |header| header.refusal(options)))
    }

    /// Where `column` is; in a wide table, for the first entity that has it.
    pub fn place(&self, column: Column) -> Option<usize> {
        self.layouts.iter().find_map(|layout| layout.place(column))
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        Column::ALL.into_iter().filter(|&column| self.place(column).is_some())
    }

    /// The header's text for `column`; empty if it has none.
    pub fn name(&self, column: Column) -> &str {
        self.place(column).map_or("", |place| &self.names[place])
    }

    fn new(names: Vec<String>, line: u64, separator: u8, options: &ReadOptions) -> Self {
        Self { separator, layouts: Layout::all(&names, options), names, line }
    }

    /// The header under which `cells` are a row: the line `above`, which NumPy marks as a remark, or else none.
    fn over_row(above: &[u8], line: u64, cells: &[String], separator: u8, options: &ReadOptions) -> Option<Self> {
        let is_number = |cell: &String| Numbers::default().parse(cell).is_ok();
        cells.iter().find(|cell| is_number(cell))?;
        let named = Self::new(split(above.strip_prefix(b"#").unwrap_or(above), separator), line, separator, options);
        let unnamed = Self::new(vec![String::new(); cells.len()], line, separator, options);
        [named, unnamed].into_iter().find(|header| {
            let cell = |column| cells.get(header.place(column)?);
            let lacks_event = header.place(Column::Event) == Some(cells.len());
            header.names.len() == cells.len() + usize::from(lacks_event)
                && header.lack(options).is_none()
                && cell(Column::Time).is_some_and(is_number)
                && cell(Column::X).is_none_or(|x| x.is_empty() || is_unknown(x) || is_number(x))
        })
    }

    /// Of lines that are no header, the one with the most known names says best what is missing.
    fn likeness(&self) -> (usize, bool) {
        (self.columns().count(), self.names.len() > 2 && self.separator != SPACES)
    }

    /// A column that is needed and absent.
    fn lack(&self, options: &ReadOptions) -> Option<Column> {
        use Column::*;
        let has = |column| self.place(column).is_some();
        let placed = has(X) || has(Y) || has(Z) || !has(Action);
        let second_axis = if options.y_up && has(Z) { Z } else { Y };
        let asked_for =
            Column::ALL.into_iter().filter(|&column| options.header(column).is_some_and(|it| !it.is_empty()));
        asked_for.chain([Time]).chain([X, second_axis].into_iter().filter(|_| placed)).find(|&column| !has(column))
    }

    /// Refuses a column that is named twice, and a wide table that lacks an axis or is too wide.
    fn checked(self) -> Result<Self, TraceError> {
        let has_one_axis = |layout: &&Layout| layout.place(Column::Y).or(layout.place(Column::Z)).is_none();
        let (text, place) = if let Some((column, place)) = self.layouts.iter().find_map(|layout| layout.repeated) {
            (
                format!("two columns are called {}; rename the one that is not `{column}`", quoted(&self.names[place])),
                place,
            )
        } else if let Some(place) = self.layouts.iter().filter(has_one_axis).find_map(|layout| layout.place(Column::X))
        {
            (format!("{} has no column for `y` beside it; add one, or rename it", quoted(&self.names[place])), place)
        } else if let Some(place) = self.layouts.get(MAX_WIDE_ENTITIES).and_then(|layout| layout.place(Column::X)) {
            (format!("a wide table has at most {MAX_WIDE_ENTITIES} entities; give each its own rows"), place)
        } else {
            return Ok(self);
        };
        Err(TraceError::from(Problem::Format(text)).at(self.line, Some(place)))
    }

    fn refusal(&self, options: &ReadOptions) -> TraceError {
        let line = self.names.join(&char::from(self.separator).to_string());
        let header = quoted(&line);
        let numbers = self.names.iter().filter(|name| name.parse::<f64>().is_ok()).count();
        let text = match self.lack(options).map(|column| (column, options.header(column))) {
            None => format!("no row has a cell for each of {header}, with numbers for `time` and `x`"),
            Some((column, Some(name))) if position(name).is_some() => {
                format!("--column {column}={name}: {header} has only {} cells", self.names.len())
            }
            Some((column, Some(name))) => format!("--column {column}={name}: the header {header} has no such name"),
            _ if line.contains('\0') && self.columns().count() < 2 => {
                "the file is neither a Quake 2 demo nor text; save it as CSV in UTF-8".into()
            }
            _ if numbers >= 2 || line.split_whitespace().all(|word| word.parse::<f64>().is_ok()) => {
                format!("{header} is no header; number the columns from 1, as in --column time=1,entity=2,x=3,y=4")
            }
            Some((column, None)) => {
                let other_way = match column {
                    Column::X => ", or add `action`",
                    Column::Y if self.place(Column::Z).is_some() => ", or pass --y-up if x and z are the ground",
                    _ => "",
                };
                format!("no `{column}` column in the header {header}; name it with --column {column}=HEADER{other_way}")
            }
        };
        TraceError::from(Problem::Format(text)).at(self.line, None)
    }
}

fn split(line: &[u8], separator: u8) -> Vec<String> {
    let mut line = line.to_owned();
    if separator == SPACES {
        squeeze(&mut line);
    }
    // Building a parser costs far more than splitting a line, and only quotes need one.
    let cells = if line.contains(&b'"') {
        parser(separator, &line[..]).into_byte_records().flatten().next().unwrap_or_default()
    } else {
        line.split(|&byte| byte == separator).collect()
    };
    let mut names: Vec<String> = Vec::new();
    for cell in cells.iter().map(String::from_utf8_lossy) {
        match names.last_mut() {
            // A unit belongs to the name before it.
            Some(name) if separator == SPACES && cell.starts_with(['(', '[']) && name.parse::<f64>().is_err() => {
                name.push_str(clean(&cell));
            }
            _ => names.push(clean(&cell).to_owned()),
        }
    }
    names
}
