//! Turns a file's units into seconds and degrees, and refuses a rate that no game has.

use super::header::{Header, split_unit};
use super::quoted;
use crate::SettingError;
use crate::trace::{Column, Problem, ReadOptions, TimeUnit};

/// Seconds between an entity's rows. The tracker's 1 to 240 Hz lie well inside; milliseconds at 240 Hz lie outside.
const PLAUSIBLE_TICK: std::ops::Range<f64> = 0.0005..2.0;

pub(super) struct Units {
    /// What the caller or the file said.
    time: Option<TimeUnit>,
    pub yaw_in_radians: bool,
    pub pitch_in_radians: bool,
}

impl Units {
    pub fn new(header: &Header, options: &ReadOptions) -> Result<Self, Problem> {
        if let Some(TimeUnit::Frames(rate)) = options.time_unit {
            SettingError::check("time_unit", rate, f64::MIN_POSITIVE..f64::INFINITY, "a frame rate above 0")
                .map_err(|error| Problem::Format(error.to_string()))?;
        }
        let mut units =
            Self { time: options.time_unit, yaw_in_radians: options.radians, pitch_in_radians: options.radians };
        units.declare(|column| split_unit(header.name(column)).1);
        let name = header.name(Column::Time);
        let lower = name.to_lowercase();
        let (stem, unit) = split_unit(&lower);
        let counts = |text: &str| (text.contains("frame") || text.contains("tick")) && !text.contains("time");
        if units.time.is_none() && (counts(stem) || counts(unit)) {
            let advice = "give their rate with --fps, or pass --time-unit s";
            return Err(Problem::Format(format!("{} seems to count frames; {advice}", quoted(name))));
        } else if units.time.is_none() && ["min", "minutes", "h", "hours"].contains(&unit) {
            return Err(Problem::Format(format!(
                "{} is not in seconds; give its units per second with --fps",
                quoted(name)
            )));
        }
        Ok(units)
    }

    /// Takes the units that a header or a row of units gives, and says whether it gave one for time.
    pub fn declare<'a>(&mut self, unit_of: impl Fn(Column) -> &'a str) -> bool {
        let is = |column, names: &[&str]| {
            let unit = unit_of(column).trim_matches(['(', ')', '[', ']']);
            names.iter().any(|name| name.eq_ignore_ascii_case(unit))
        };
        self.yaw_in_radians |= is(Column::Yaw, &["rad", "radians"]);
        self.pitch_in_radians |= is(Column::Pitch, &["rad", "radians"]);
        let seconds = is(Column::Time, &["s", "sec", "secs", "seconds"]).then_some(TimeUnit::Seconds);
        let time = seconds.or(is(Column::Time, &["ms", "msec", "milliseconds"]).then_some(TimeUnit::Milliseconds));
        self.time = self.time.or(time);
        time.is_some()
    }

    /// How many of the file's units of time make a second, unless they are seconds.
    pub fn rate(&self) -> Option<f64> {
        match self.time? {
            TimeUnit::Seconds => None,
            TimeUnit::Milliseconds => Some(1000.0),
            TimeUnit::Frames(rate) => Some(rate),
        }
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
            Some(TimeUnit::Frames(_)) if fast => "if `time` is in seconds, leave out --fps",
            _ => return Ok(()),
        };
        let tick = tick as f32;
        Err(Problem::Format(format!("rows are {tick} seconds apart, which is an implausible rate; {advice}")))
    }
}
