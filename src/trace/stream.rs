//! Reads a trace one instant at a time, as it arrives.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::builder::by_instant;
use super::csv::CsvReader;
use super::open::{Kind, Peeked, identify};
use super::steps::Steps;
use super::{Column, Columns, Problem, ReadOptions, Row, Trace, TraceBuilder, TraceError, dm2};

/// The rate is judged once, on the median of this many steps.
const STEPS_TO_JUDGE: usize = 15;

/// Reads CSV that is in time order, and holds only one instant in memory. A demo is read whole.
///
/// ```
/// use forecase::trace::{ReadOptions, TraceStream};
///
/// let csv = "time,entity,action\n1,ada,rock\n1,bob,paper\n2,ada,rock\n";
/// let mut stream = TraceStream::new(csv.as_bytes(), &ReadOptions::default())?;
/// let (trace, rows) = stream.next_frame()?.unwrap();
/// assert_eq!(trace.record(&rows[1]).action, "paper");
/// # Ok::<(), forecase::trace::TraceError>(())
/// ```
pub struct TraceStream<R> {
    /// `None` once every row is in the builder.
    reader: Option<CsvReader<Peeked<R>>>,
    builder: TraceBuilder,
    /// How many of the builder's rows have been handed out.
    done: usize,
    steps: Steps,
    row_count: Option<usize>,
}

impl TraceStream<File> {
    /// Takes any file that [`Trace::open_with`] does, and reports a fault in it before the first instant is given.
    ///
    /// CSV in time order is read twice and never held. Anything else is held whole.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, TraceError> {
        let open = || {
            let mut file = File::open(&path)?;
            // A pipe cannot be read twice.
            if file.metadata()?.is_file() {
                let trial = TraceStream::new(&file, options)?;
                if trial.reader.is_none() {
                    return Ok(trial.builder.trace.into());
                }
                let row_count = trial.count_rows();
                file.rewind()?;
                if row_count.is_some() {
                    return Ok(Self { row_count, ..Self::new(file, options)? });
                }
            }
            Trace::read(file, options).map(Self::from)
        };
        open().map_err(|error: TraceError| error.in_file(&path))
    }
}

impl<R> From<Trace> for TraceStream<R> {
    fn from(trace: Trace) -> Self {
        let row_count = Some(trace.rows.len());
        Self { reader: None, builder: TraceBuilder { trace }, done: 0, steps: Steps::default(), row_count }
    }
}

impl<R: Read> TraceStream<R> {
    /// Reads as far as the header.
    pub fn new(input: R, options: &ReadOptions) -> Result<Self, TraceError> {
        let mut builder = TraceBuilder::default();
        let reader = match identify(input)? {
            (Kind::Csv, input) => Some(CsvReader::new(input, options, &mut builder)?),
            (Kind::Demo, input) => return Ok(dm2::read(input)?.into()),
        };
        Ok(Self { reader, builder, done: 0, steps: Steps::default(), row_count: None })
    }

    /// The columns that the input has.
    pub fn columns(&self) -> Columns {
        self.builder.trace.columns
    }

    /// How many rows there are in all; `None` for input that may still be arriving.
    pub fn row_count(&self) -> Option<usize> {
        self.row_count
    }

    /// The rows of the next instant, with a trace that gives their names; `None` at the end.
    ///
    /// An instant is complete when a later row arrives, or the input ends.
    pub fn next_frame(&mut self) -> Result<Option<(&Trace, &[Row])>, TraceError> {
        if self.reader.is_some() {
            self.builder.trace.rows.drain(..std::mem::take(&mut self.done));
            self.read_past_frame()?;
        }
        let trace = &self.builder.trace;
        let frame = trace.rows[self.done..].chunk_by(Row::same_frame).next();
        self.done += frame.map_or(0, <[Row]>::len);
        Ok(frame.map(|rows| (trace, rows)))
    }

    /// `None` if the input cannot be streamed to its end.
    fn count_rows(mut self) -> Option<usize> {
        let mut count = 0;
        while let Some((_, rows)) = self.next_frame().ok()? {
            count += rows.len();
        }
        Some(count)
    }

    fn read_past_frame(&mut self) -> Result<(), TraceError> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        while reader.read_row(&mut self.builder)? {
            let rows = &self.builder.trace.rows;
            let (row, earlier) = rows.split_last().expect("a row was just pushed");
            if self.steps.count() < STEPS_TO_JUDGE {
                self.steps.note(row);
                if self.steps.count() == STEPS_TO_JUDGE {
                    judge(reader, &self.steps)?;
                }
            }
            let refusal = match earlier.last().map(|before| by_instant(row, before)) {
                Some(Ordering::Greater) => return Ok(()),
                Some(Ordering::Less) => "a stream must be in time order; sort it, or pass it as a file".into(),
                _ if rows.len() > Trace::MAX_NAMES => format!("more than {} rows have one `time`", Trace::MAX_NAMES),
                _ => continue,
            };
            return Err(reader.here(Problem::Format(refusal), Some(Column::Time)));
        }
        judge(reader, &self.steps)?;
        self.reader = None;
        Ok(())
    }
}

fn judge(reader: &CsvReader<impl Read>, steps: &Steps) -> Result<(), Problem> {
    steps.median().map_or(Ok(()), |tick| reader.check_rate(tick))
}
