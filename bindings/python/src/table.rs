//! A DataFrame, or the like, as a trace.

use forecase::trace::{ReadOptions, Trace, TraceError, as_text};
use pyo3::prelude::*;

use crate::column::{Text, plain};
use crate::convert::invalid;
use crate::reading::in_python_terms;

/// A table as CSV, so that it is read by the same rules as a file.
pub struct Table {
    names: Vec<String>,
    csv: String,
    /// The line on which each row starts, counted from 1. A cell may hold line breaks.
    lines: Vec<u64>,
}

impl<'py> FromPyObject<'_, 'py> for Table {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let columns: Vec<(String, Vec<Bound<PyAny>>)> = plain("columns", &object)?.extract()?;
        let rows = columns.first().map_or(0, |(_, cells)| cells.len());
        if let Some((name, cells)) = columns.iter().find(|(_, cells)| cells.len() != rows) {
            return Err(invalid(format_args!("{name:?} has {} items, but the first column has {rows}", cells.len())));
        }
        let (mut csv, mut lines) = (String::new(), Vec::with_capacity(rows));
        let mut line = 1 + push_line(&mut csv, columns.iter().map(|(name, _)| header(name)));
        for row in 0..rows {
            // Columns that a trace ignores may hold anything.
            let text = |cell: &Bound<PyAny>| {
                cell.extract().map_or_else(|_| cell.to_string(), |Text(text)| text.unwrap_or_default())
            };
            lines.push(line);
            line += push_line(&mut csv, columns.iter().map(|(_, cells)| text(&cells[row])));
        }
        Ok(Self { names: columns.into_iter().map(|(name, _)| name).collect(), csv, lines })
    }
}

impl Table {
    pub fn read(&self, py: Python, mut options: ReadOptions) -> PyResult<Trace> {
        for (_, name) in options.headers.iter_mut().filter(|(_, name)| self.names.contains(name)) {
            *name = header(name);
        }
        py.detach(|| Trace::read(self.csv.as_bytes(), &options)).map_err(|TraceError { line, problem, .. }| {
            let row = line.and_then(|line| self.lines.binary_search(&line).ok());
            let place = row.map(|row| format!("row {row}: ")).unwrap_or_default();
            // A quoted header is shown without the cell that `push_line` adds.
            invalid(format_args!("{place}{}", in_python_terms(&problem.to_string().replace(",_\"", "\""))))
        })
    }
}

/// The reader would take a header of numbers for a row.
fn header(name: &str) -> String {
    if name.parse::<f64>().is_ok() { format!("column {name}") } else { name.to_owned() }
}

/// Returns how many lines that made.
fn push_line(csv: &mut String, cells: impl Iterator<Item = String>) -> u64 {
    let start = csv.len();
    for cell in cells {
        // The reader takes off an apostrophe that guards a formula.
        let cell = if cell.starts_with('\'') { as_text(&cell) } else { cell.as_str().into() };
        if cell.contains([',', '"', '\n', '\r']) {
            csv.extend(["\"", &cell.replace('"', "\"\""), "\","]);
        } else {
            csv.extend([&cell, ","]);
        }
    }
    // With this last cell no row is blank. A blank one would be passed over, and shift the forecasts of the rest.
    csv.push_str("_\n");
    (csv[start..].matches(['\n', '\r']).count() - csv[start..].matches("\r\n").count()) as u64
}
