//! Recorded play: the [`Trace`] type, and the files that it comes from.
//!
//! Whatever the file used, a trace is in seconds and degrees, with z up.

mod builder;
mod column;
mod csv;
mod dm2;
mod error;
mod names;
mod open;
mod options;
mod prediction;
mod replay;
mod row;
mod steps;
mod stream;
mod table;
mod text;

pub use builder::TraceBuilder;
pub use column::{Column, Columns};
pub use csv::CsvWriter;
pub use error::{Problem, TraceError};
pub use options::{ReadOptions, TimeUnit};
pub use prediction::Prediction;
pub use replay::Replay;
pub use row::{EntityId, Events, Record, Row};
pub use stream::TraceStream;
pub use table::Trace;
pub use text::as_text;
#[cfg(feature = "arena")]
pub(crate) use text::read_text;
