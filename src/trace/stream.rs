//! Reads a trace one instant at a time, as it arrives.

use std::cmp::Ordering;
use std::io::Read;

use super::builder::by_instant;
use super::csv::CsvReader;
use super::open::{Kind, Peeked, identify};
use super::steps::Steps;
use super::{Column, Problem, ReadOptions, Row, Trace, TraceBuilder, TraceError, dm2};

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
}

impl<R: Read> TraceStream<R> {
    /// Reads as far as the header.
    pub fn new(input: R, options: &ReadOptions) -> Result<Self, TraceError> {
        let mut builder = TraceBuilder::default();
        let reader = match identify(input)? {
            (Kind::Csv, input) => Some(CsvReader::new(input, options, &mut builder)?),
            (Kind::Demo, input) => {
                builder.trace = dm2::read(input)?;
                None
            }
        };
        Ok(Self { reader, builder, done: 0, steps: Steps::default() })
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

    fn read_past_frame(&mut self) -> Result<(), TraceError> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        while reader.read_row(&mut self.builder)? {
            let rows = &self.builder.trace.rows;
            let (row, earlier) = rows.split_last().expect("a row was just pushed");
            if self.steps.count() < STEPS_TO_JUDGE {
                self.steps.note(row);
                if self.steps.count() == STEPS_TO_JUDGE {
                    judge(reader, &mut self.steps)?;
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
        judge(reader, &mut self.steps)?;
        self.reader = None;
        Ok(())
    }
}

fn judge(reader: &CsvReader<impl Read>, steps: &mut Steps) -> Result<(), Problem> {
    steps.median().map_or(Ok(()), |tick| reader.check_rate(tick))
}
