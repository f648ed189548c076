//! Results as text, CSV or JSON.

use std::{fmt, io};

use comfy_table::{CellAlignment, presets};
use serde::ser::{Serialize, Serializer};

use super::estimate::{Estimate, decimals_for};
use crate::trace::as_text;

/// One value in a [`Table`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// Nothing was measured.
    Empty,
    /// A name.
    Text(String),
    /// A count or a setting, shown in full.
    #[serde(serialize_with = "whole_if_possible")]
    Exact(f64),
    /// A measurement, rounded for reading.
    Number(f64),
    /// A mean with its interval.
    Estimate(Estimate),
}

fn whole_if_possible<S: Serializer>(&number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = number as i64;
    if whole as f64 == number { serializer.serialize_i64(whole) } else { serializer.serialize_f64(number) }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Exact(count as f64)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<Estimate> for Cell {
    fn from(estimate: Estimate) -> Self {
        Self::Estimate(estimate)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            // A name must not be able to drive the terminal.
            Self::Text(text) => f.write_str(&text.replace(char::is_control, "\u{fffd}")),
            Self::Exact(number) => write!(f, "{number}"),
            Self::Number(number) => write!(f, "{number:.0$}", decimals_for(*number)),
            Self::Estimate(estimate) => estimate.fmt(f),
        }
    }
}

/// Rows of results. It prints as aligned text, and serialises as a list of objects.
///
/// ```
/// use forecase::eval::{Estimate, Table};
///
/// let mut table = Table::default();
/// table.push([("method", "linear".into()), ("hit", Estimate::of([0.25, 0.25]).into())]);
/// let mut csv = Vec::new();
/// table.write_csv(&mut csv)?;
/// assert_eq!(csv, b"method,hit,hit_low,hit_high\nlinear,0.25,0.25,0.25\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Adds a row of named cells. A new name adds a column, which is empty in the other rows.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = (&'a str, Cell)>) {
        self.rows.push(vec![Cell::Empty; self.columns.len()]);
        let last = self.rows.len() - 1;
        for (name, cell) in cells {
            let column = self.column(name).unwrap_or_else(|| self.add_column(name));
            self.rows[last][column] = cell;
        }
    }

    /// The table without the columns that are empty in every row.
    pub fn without_empty_columns(&self) -> Self {
        let used = |column: usize| self.rows.iter().any(|row| row[column] != Cell::Empty);
        let kept: Vec<usize> = (0..self.columns.len()).filter(|&column| used(column)).collect();
        Self {
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().map(|row| kept.iter().map(|&column| row[column].clone()).collect()).collect(),
        }
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The rows, each with one cell for each column.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// The cell of `row` in the column called `name`.
    pub fn get(&self, row: usize, name: &str) -> Option<&Cell> {
        Some(&self.rows.get(row)?[self.column(name)?])
    }

    /// Writes CSV at full precision. A column of estimates becomes `name`, `name_low` and `name_high`.
    pub fn write_csv(&self, mut out: impl io::Write) -> io::Result<()> {
        let has_intervals = |column: usize| self.rows.iter().any(|row| matches!(row[column], Cell::Estimate(_)));
        let suffixes = |column| if has_intervals(column) { &["", "_low", "_high"][..] } else { &[""] };
        let suffixes: Vec<_> = (0..self.columns.len()).map(suffixes).collect();
        let names = self.columns.iter().zip(&suffixes);
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(names.flat_map(|(name, ends)| ends.iter().map(move |end| format!("{}{end}", as_text(name)))))?;
        for row in &self.rows {
            let cells = row.iter().zip(&suffixes);
            csv.write_record(cells.flat_map(|(cell, ends)| fields(cell).into_iter().take(ends.len())))?;
        }
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    /// Writes a JSON list with an object for each row. An estimate is `{"mean", "margin", "count"}`.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)
    }

    /// Whether a column holds names, which read best aligned to the left.
    pub(crate) fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    fn add_column(&mut self, name: &str) -> usize {
        self.columns.push(name.into());
        self.rows.iter_mut().for_each(|row| row.push(Cell::Empty));
        self.columns.len() - 1
    }
}

/// A cell's value and the two ends of its interval.
fn fields(cell: &Cell) -> [String; 3] {
    let alone = |field| [field, String::new(), String::new()];
    match cell {
        Cell::Empty => alone(String::new()),
        Cell::Text(text) => alone(as_text(text).into()),
        Cell::Exact(number) | Cell::Number(number) => alone(number.to_string()),
        Cell::Estimate(Estimate { mean, margin: None, .. }) => alone(mean.to_string()),
        Cell::Estimate(estimate) => [estimate.mean, estimate.low(), estimate.high()].map(|value| value.to_string()),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = comfy_table::Table::new();
        text.load_preset(presets::NOTHING).set_header(&self.columns).add_rows(&self.rows);
        for (index, column) in text.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            column.set_cell_alignment(if self.is_text(index) { CellAlignment::Left } else { CellAlignment::Right });
        }
        f.write_str(&text.trim_fmt())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = |row| {
            self.columns.iter().zip(row).collect::<indexmap::IndexMap<&String, &Cell, rustc_hash::FxBuildHasher>>()
        };
        serializer.collect_seq(self.rows.iter().map(object))
    }
}
