//! Turns a file's units into seconds and degrees, and refuses a rate that no game has.

use super::header::Header;
use super::{is_among, quoted};
use crate::SettingError;
use crate::trace::{Column, Problem, ReadOptions, TimeUnit};

/// Seconds between an entity's rows. The tracker's 1 to 240 Hz lie well inside; milliseconds at 240 Hz lie outside.
const PLAUSIBLE_TICK: std::ops::Range<f64> = 0.0005..2.0;

const TIMES: [(&[&str], TimeUnit); 4] = [
    (&["s", "sec", "secs", "seconds"], TimeUnit::Seconds),
    (&["ms", "msec", "millis", "milliseconds"], TimeUnit::Milliseconds),
    (&["us", "µs", "usec", "micros", "microseconds"], TimeUnit::Frames(1e6)),
    (&["ns", "nanoseconds"], TimeUnit::Frames(1e9)),
];
const LONG_TIMES: &[&str] = &["min", "minutes", "h", "hours"];
const LENGTHS: &[&str] = &["m", "cm", "mm", "km", "metres", "meters", "ft", "feet", "yd", "yards", "px", "pixels"];
const RADIANS: &[&str] = &["rad", "radians"];

fn time_unit(word: &str) -> Option<TimeUnit> {
    TIMES.into_iter().find(|(words, _)| is_among(word, words)).map(|(_, unit)| unit)
}

/// `time (ms)`, `time in ms`, `time_ms` and `TimeMS`, as a name and a unit of `column`.
pub(super) fn split_unit(name: &str, column: Column) -> (&str, &str) {
    if let Some((name, unit)) = name.strip_suffix([')', ']']).and_then(|name| name.rsplit_once(['(', '['])) {
        return (name.trim_end(), unit.trim());
    }
    let starts_word = |&at: &usize| {
        let (before, first) = (name.as_bytes()[at - 1], name.as_bytes()[at]);
        b" _".contains(&before) || (before.is_ascii_lowercase() && first.is_ascii_uppercase())
    };
    let (stem, word) = name.split_at((1..name.len()).rfind(starts_word).unwrap_or(0));
    let is_unit = match column {
        Column::Time => time_unit(word).is_some() || is_among(word, LONG_TIMES) || is_among(word, &["frames", "ticks"]),
        Column::X | Column::Y | Column::Z => is_among(word, LENGTHS),
        Column::Vx | Column::Vy | Column::Vz => word.contains('/'),
        Column::Yaw | Column::Pitch => is_among(word, RADIANS) || is_among(word, &["deg", "degrees"]),
        _ => false,
    };
    let stem = stem.trim_end_matches([' ', '_']);
    let stem =
        [" in", " In", " IN", "_in", "_IN", "In"].iter().find_map(|word| stem.strip_suffix(word)).unwrap_or(stem);
    if is_unit { (stem, word) } else { (name, "") }
}

pub(super) struct Units {
    /// What the caller or the file said.
    time: Option<TimeUnit>,
    /// The time in the unit of velocity, if the file gives one.
    velocity_time: Option<TimeUnit>,
    pub yaw_in_radians: bool,
    pub pitch_in_radians: bool,
}

impl Units {
    pub fn new(header: &Header, options: &ReadOptions) -> Result<Self, Problem> {
        if let Some(TimeUnit::Frames(rate)) = options.time_unit {
            SettingError::check("time_unit", rate, f64::MIN_POSITIVE..f64::INFINITY, "a frame rate above 0")
                .map_err(|error| Problem::Format(error.to_string()))?;
        }
        let (yaw_in_radians, pitch_in_radians) = (options.radians, options.radians);
        let mut units = Self { time: options.time_unit, velocity_time: None, yaw_in_radians, pitch_in_radians };
        let unit_of = |column| split_unit(header.name(column), column).1;
        units.declare(unit_of);
        let name = header.name(Column::Time).to_lowercase();
        let counts = |text: &str| (text.contains("frame") || text.contains("tick")) && !text.contains("time");
        let is_count = counts(&name) || counts(&unit_of(Column::Time).to_lowercase());
        let refuse = |column, text| Err(Problem::Format(format!("{} {text}", quoted(header.name(column)))));
        let speed = unit_of(Column::Vx);
        if units.time.is_none() && is_count {
            refuse(Column::Time, "seems to count frames; give their rate with --fps, or pass --time-unit s")
        } else if units.time.is_none() && is_among(unit_of(Column::Time), LONG_TIMES) {
            refuse(Column::Time, "is not in seconds; give its units per second with --fps")
        } else if is_among(speed, &["km/h", "kph", "mph"]) {
            refuse(Column::Vx, "is not in the positions' unit per second; convert it, or pass --column vx=")
        } else {
            Ok(units)
        }
    }

    /// Takes the units that a header or a row of units gives, and says whether `time` had a unit, or a dash for none.
    pub fn declare<'a>(&mut self, unit_of: impl Fn(Column) -> &'a str) -> bool {
        let unit = |column| unit_of(column).trim_matches(['(', ')', '[', ']']);
        self.yaw_in_radians |= is_among(unit(Column::Yaw), RADIANS);
        self.pitch_in_radians |= is_among(unit(Column::Pitch), RADIANS);
        self.velocity_time =
            self.velocity_time.or(unit(Column::Vx).split_once('/').and_then(|(_, per)| time_unit(per)));
        let time = time_unit(unit(Column::Time));
        self.time = self.time.or(time);
        time.is_some() || unit(Column::Time) == "-"
    }

    /// How many of the file's units of time make a second, unless they are seconds.
    pub fn rate(&self) -> Option<f64> {
        self.time.filter(|&unit| unit != TimeUnit::Seconds).map(TimeUnit::per_second)
    }

    /// What turns the file's velocities into units per second.
    pub fn velocity_scale(&self) -> f64 {
        self.velocity_time.or(self.time).map_or(1.0, TimeUnit::per_second)
    }

    /// Refuses a `tick`, in seconds, that suggests the wrong unit.
    pub fn check_rate(&self, tick: f64) -> Result<(), Problem> {
        let (fast, slow) = (tick < PLAUSIBLE_TICK.start, tick >= PLAUSIBLE_TICK.end);
        let advice = match self.time {
            None if slow => {
                "pass --time-unit ms for milliseconds, --fps RATE for frames, or --time-unit s if it is right"
            }
            None if fast => "pass --fps with the file's units per second, or --time-unit s if it is right",
            Some(TimeUnit::Milliseconds) if fast => "if `time` is in seconds, pass --time-unit s",
            // Rows cannot be a fraction of a frame apart.
            Some(TimeUnit::Frames(rate)) if fast || (rate > 1.0 && tick * rate < 0.75) => {
                "if `time` is in seconds, leave out --fps"
            }
            Some(TimeUnit::Milliseconds | TimeUnit::Frames(_)) if slow => {
                "pass --fps with the file's units per second; if the rate is right, write `time` in seconds and pass --time-unit s"
            }
            _ => return Ok(()),
        };
        let tick = tick as f32;
        Err(Problem::Format(format!("rows are {tick} seconds apart, which is an implausible rate; {advice}")))
    }
}
