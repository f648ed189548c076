//! Finds the header, its separator, and the place of each column.

use std::io::Read;

use super::lines::Lines;
use super::{clean, parser, quoted};
use crate::trace::{Column, Problem, ReadOptions, Trace, TraceError};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Titles and export details come before the header; a file with more of them is no trace.
const MAX_LINES_ABOVE: usize = 200;

/// A line, read as a header.
pub(super) struct Header {
    pub separator: u8,
    pub names: Vec<String>,
    places: [Option<usize>; Column::ALL.len()],
    /// A column that two cells claim, and the second of them.
    repeated: Option<(Column, usize)>,
    line: u64,
}

impl Header {
    /// Reads up to the first line that names the columns which a trace needs.
    pub fn find(lines: &mut Lines<impl Read>, options: &ReadOptions) -> Result<Self, TraceError> {
        let mut nearest: Option<Self> = None;
        let mut bytes = 0;
        for number in (1..).take(MAX_LINES_ABOVE + 1) {
            let Some(line) = lines.take_line().map_err(|error| TraceError::from(error).at(number, None))? else {
                break;
            };
            if line.trim_ascii().is_empty() {
                continue;
            }
            for separator in SEPARATORS.into_iter().filter(|separator| *separator == b',' || line.contains(separator)) {
                let header = Self::parse(line, number, separator, options);
                if header.lack(options).is_none() {
                    return header.unambiguous();
                } else if nearest.as_ref().is_none_or(|nearest| header.likeness() > nearest.likeness()) {
                    nearest = Some(header);
                }
            }
            bytes += line.len();
            if bytes > Trace::MAX_LINE_BYTES {
                break;
            }
        }
        Err(nearest
            .map_or_else(|| Problem::Format("the file is empty".into()).into(), |header| header.refusal(options)))
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        Column::ALL.into_iter().filter(|&column| self.place(column).is_some())
    }

    /// The header's text for `column`; empty if it has none.
    pub fn name(&self, column: Column) -> &str {
        self.place(column).map_or("", |place| &self.names[place])
    }

    fn parse(text: &[u8], line: u64, separator: u8, options: &ReadOptions) -> Self {
        // Building a parser costs far more than splitting a line, and only quotes need one.
        let cells = if text.contains(&b'"') {
            parser(separator, text).into_byte_records().flatten().next().unwrap_or_default()
        } else {
            text.split(|&byte| byte == separator).collect()
        };
        let names: Vec<String> = cells.iter().map(|cell| clean(&String::from_utf8_lossy(cell)).to_owned()).collect();
        let lower: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
        let stems: Vec<&str> = lower
            .iter()
            .map(|name| split_unit(name).0)
            .map(|stem| if stem == "armour" { "armor" } else { stem })
            .collect();
        let given: Vec<_> =
            options.headers.iter().map(|(column, name)| (*column, clean(name).to_lowercase())).collect();
        let mut repeated = None;
        let places = Column::ALL.map(|column| {
            let wanted = match given.iter().rfind(|(mapped, _)| *mapped == column) {
                Some((_, name)) => name,
                // The caller has given this name another meaning.
                None if given.iter().any(|(_, name)| name == column.name()) => return None,
                None => column.name(),
            };
            let exact = lower.iter().any(|name| name == wanted);
            let mut found =
                (0..lower.len()).filter(|&place| wanted == if exact { &lower[place] } else { stems[place] });
            let first = found.next();
            repeated = repeated.or(found.next().map(|second| (column, second)));
            first
        });
        Self { separator, names, places, repeated, line }
    }

    /// Of lines that are no header, the one with the most known names says best what is missing.
    fn likeness(&self) -> (usize, bool) {
        (self.columns().count(), self.names.len() > 2)
    }

    /// A column that is needed and absent.
    fn lack(&self, options: &ReadOptions) -> Option<Column> {
        use Column::*;
        let has = |column| self.place(column).is_some();
        let placed = has(X) || has(Y) || has(Z) || !has(Action);
        let second_axis = if options.y_up && has(Z) { Z } else { Y };
        let asked_for = options.headers.iter().map(|(column, _)| *column);
        asked_for.chain([Time, Entity]).chain([X, second_axis].into_iter().filter(|_| placed)).find(|&c| !has(c))
    }

    fn unambiguous(self) -> Result<Self, TraceError> {
        let Some((column, place)) = self.repeated else { return Ok(self) };
        let text =
            format!("two columns are called {}; rename the one that is not `{column}`", quoted(&self.names[place]));
        Err(TraceError::from(Problem::Format(text)).at(self.line, Some(place)))
    }

    fn refusal(&self, options: &ReadOptions) -> TraceError {
        let column = self.lack(options).unwrap_or(Column::Time);
        let line = self.names.join(&char::from(self.separator).to_string());
        let header = quoted(&line);
        let text = if let Some((_, name)) = options.headers.iter().rfind(|(mapped, _)| *mapped == column) {
            format!("--column {column}={name}: the header {header} has no such name")
        } else if line.contains('\0') && self.columns().count() < 2 {
            "the file is neither a Quake 2 demo nor text; save it as CSV in UTF-8".into()
        } else {
            let other_way = match column {
                Column::X => ", or add `action`",
                Column::Y if self.place(Column::Z).is_some() => ", or pass --y-up if x and z are the ground",
                _ => "",
            };
            format!("no `{column}` column in the header {header}; name it with --column {column}=HEADER{other_way}")
        };
        TraceError::from(Problem::Format(text)).at(self.line, None)
    }
}

/// `time (ms)` as `time` and `ms`.
pub(super) fn split_unit(name: &str) -> (&str, &str) {
    let parts = name.strip_suffix([')', ']']).and_then(|name| name.rsplit_once(['(', '[']));
    parts.map_or((name, ""), |(name, unit)| (name.trim_end(), unit.trim()))
}
