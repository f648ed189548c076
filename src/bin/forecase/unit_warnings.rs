//! Units that are possible, and so are not refused, but are unlikely.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::path::Path;

use forecase::trace::{ReadOptions, Row};

use crate::output;

/// What a trace's instants have shown of its units.
#[derive(Default)]
pub struct UnitWarnings {
    last_time: Option<f64>,
    /// Steps between instants that have positions, and how many of them took exactly a second.
    steps: usize,
    whole_seconds: usize,
    widest_yaw: f64,
    /// One entity's latest row; its steps that had a velocity, and how many of those it was far from explaining.
    last_row: Option<Row>,
    velocities: usize,
    misfits: usize,
}

impl UnitWarnings {
    pub fn see(&mut self, frame: &[Row]) {
        self.widest_yaw = frame.iter().filter_map(|row| row.yaw).map(f64::abs).fold(self.widest_yaw, f64::max);
        if let Some(row) = frame
            .iter()
            .find(|row| row.velocity.is_some() && self.last_row.is_none_or(|last| last.entity == row.entity))
        {
            self.see_velocity(row);
        }
        if let Some(row) = frame.iter().find(|row| row.position.is_some())
            && let Some(last) = self.last_time.replace(row.time)
        {
            self.steps += 1;
            self.whole_seconds += usize::from(row.time - last == 1.0);
        }
    }

    fn see_velocity(&mut self, row: &Row) -> Option<()> {
        let last = self.last_row.replace(*row)?;
        let ratio = row.velocity?.length() * (row.time - last.time) / row.position?.distance(last.position?);
        self.velocities += usize::from(ratio.is_normal());
        self.misfits += usize::from(ratio.is_normal() && !(0.2..5.0).contains(&ratio));
        Some(())
    }

    /// Warns of each unlikely unit that `options` do not settle.
    pub fn tell(&self, path: &Path, options: &ReadOptions) {
        let path = path.display();
        if options.time_unit.is_none() && 2 * self.whole_seconds > self.steps {
            output::note(format_args!("{path}: read as one row a second; if `time` counts frames, pass --fps"));
        }
        if 2 * self.misfits > self.velocities {
            let advice = "give its unit in the header, as in `vx (m/s)`, or pass --column vx=";
            output::note(format_args!("{path}: the velocity does not fit the positions; {advice}"));
        }
        if !options.radians && (FRAC_PI_2..=TAU).contains(&self.widest_yaw) {
            output::note(format_args!("{path}: `yaw` is read as degrees; if it is in radians, pass --radians"));
        }
    }
}
