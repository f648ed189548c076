//! Why a trace cannot be read, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Column, Trace};
use crate::LabelError;

/// What is wrong with a row or a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not laid out as a trace, or is ambiguous; the text says why and what to do.
    #[error("{0}")]
    Format(String),
    /// A cell that every row needs is empty.
    #[error("`{0}` is empty")]
    EmptyCell(Column),
    /// A number is NaN, infinite or too large.
    #[error("`{0}` is {1:?}, but must be a finite number within ±{max:e}", max = Trace::MAX_NUMBER)]
    OutOfRange(Column, f64),
    /// A name is too long, or one label too many.
    #[error("`{0}`: {1}")]
    Label(Column, LabelError),
    /// There are too many entities, matches, contexts or different event cells.
    #[error("`{0}` has more than {max} different values", max = Trace::MAX_NAMES)]
    TooManyNames(Column),
    /// A row has too many event tags.
    #[error("`event` has more than {} tags", Trace::MAX_TAGS)]
    TooManyTags,
}

impl Problem {
    pub(super) fn column(&self) -> Option<Column> {
        match *self {
            Self::EmptyCell(column) | Self::OutOfRange(column, _) => Some(column),
            Self::Label(column, _) | Self::TooManyNames(column) => Some(column),
            Self::TooManyTags => Some(Column::Event),
            Self::Io(_) | Self::Format(_) => None,
        }
    }
}

/// A [`Problem`], and where it is.
#[derive(Debug)]
#[non_exhaustive]
pub struct TraceError {
    /// The file, if the trace was opened by its path.
    pub path: Option<PathBuf>,
    /// The line of CSV, counted from 1.
    pub line: Option<u64>,
    /// The cell within the line, counted from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub problem: Problem,
}

impl TraceError {
    /// Names the file in the message.
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self { path: Some(path.as_ref().to_owned()), ..self }
    }

    /// `place` counts cells from 0.
    pub(super) fn at(self, line: u64, place: Option<usize>) -> Self {
        Self { line: Some(line), column: place.map(|place| place + 1), ..self }
    }
}

impl<P: Into<Problem>> From<P> for TraceError {
    fn from(problem: P) -> Self {
        Self { path: None, line: None, column: None, problem: problem.into() }
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        self.problem.fmt(f)
    }
}

impl std::error::Error for TraceError {}
