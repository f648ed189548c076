//! How to read a file that is not in the trace's own names and units.

use super::Column;
use super::text::unpadded;

/// What a file's `time` column counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeUnit {
    /// Seconds.
    Seconds,
    /// Milliseconds.
    Milliseconds,
    /// Frames, at this many a second.
    Frames(f64),
}

impl TimeUnit {
    pub(super) fn per_second(self) -> f64 {
        match self {
            Self::Seconds => 1.0,
            Self::Milliseconds => 1000.0,
            Self::Frames(rate) => rate,
        }
    }
}

/// How to read a CSV file. The default reads trace CSV. Demos need no options, and ignore them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// The file's own header for a column, such as `(Column::Entity, "Player".into())`; or its number,
    /// counted from 1, as a file with no header needs. Empty text leaves the column out.
    pub headers: Vec<(Column, String)>,
    /// What `time` counts. `None` is seconds, and refuses a rate that suggests another unit.
    pub time_unit: Option<TimeUnit>,
    /// The file's y is up. It is swapped with z, so yaw turns from +x towards the file's +z.
    pub y_up: bool,
    /// Yaw and pitch are in radians.
    pub radians: bool,
}

impl ReadOptions {
    /// What the caller has said of `column`, last.
    pub(super) fn header(&self, column: Column) -> Option<&str> {
        self.headers.iter().rfind(|(given, _)| *given == column).map(|(_, header)| unpadded(header))
    }
}
