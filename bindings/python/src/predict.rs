//! A forecast for every row of a trace.

use forecase::trace::{Row, Trace};
use forecase::{DVec3, TrackerConfig, Up};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{detached, invalid, length};
use crate::trace::{Source, texts};
use crate::tracker::Tracker;

/// As `forecase predict` has it.
const HORIZON: f64 = 0.5;
const NUMBERS: [&str; 10] = ["time", "x", "y", "z", "aim_x", "aim_y", "aim_z", "radius90", "action_p", "behaviour_p"];

#[derive(Clone, Default)]
struct Line<'a> {
    entity: &'a str,
    numbers: [f64; NUMBERS.len()],
    action: String,
    behaviour: String,
}

impl<'a> Line<'a> {
    fn new(trace: &'a Trace, row: &Row, tracker: &forecase::Tracker, player: u64, ahead: f64, hit_radius: f64) -> Self {
        let in_axes = |point| if tracker.config().up == Up::Z { trace.input_point(point) } else { point };
        let (at, aim, radius) = tracker.forecast(player).map_or((DVec3::NAN, DVec3::NAN, f64::NAN), |forecast| {
            // A row with no position leaves the forecast at an earlier time.
            let seconds = ahead + (row.time - forecast.time());
            let (at, aim) = (forecast.position_in(seconds), forecast.aim_in(seconds, hit_radius));
            (in_axes(at), in_axes(aim), forecast.radius_in(seconds, 0.9))
        });
        let unknown = (String::new(), f64::NAN);
        let action = tracker.action(player).and_then(|forecast| forecast.in_seconds(ahead).best());
        let (action, action_p) = action.map_or(unknown.clone(), |best| (best.action.into(), best.probability));
        let behaviour = tracker.behaviour(player).and_then(|recognition| recognition.likeliest());
        let (behaviour, behaviour_p) = behaviour.map_or(unknown, |best| (best.name.into(), best.probability.into()));
        let time = trace.input_time(row.time);
        let numbers = [time, at.x, at.y, at.z, aim.x, aim.y, aim.z, radius, action_p, behaviour_p];
        Self { entity: trace.entity_name(row.entity), numbers, action, behaviour }
    }
}

#[pyfunction]
#[pyo3(signature = (trace, *, horizon = None, hit_radius = 0.0, tracker = None))]
pub fn predict<'py>(
    py: Python<'py>,
    trace: Source,
    horizon: Option<f64>,
    hit_radius: f64,
    tracker: Option<&Tracker>,
) -> PyResult<Bound<'py, PyDict>> {
    let (trace, hit_radius) = (&*trace.0, length("hit_radius", hit_radius)?);
    let config = TrackerConfig { horizon: horizon.unwrap_or(HORIZON), ..TrackerConfig::default() };
    let fresh = Tracker::from(forecase::Tracker::new(config).map_err(invalid)?);
    let (mut lines, mut count) = (vec![Line::default(); trace.rows().len()], 0);
    detached(py, &tracker.unwrap_or(&fresh).0, |tracker| {
        let ahead = horizon.unwrap_or(tracker.config().horizon);
        trace.replay(tracker, |row, player, tracker| {
            lines[trace.input_place(count)] = Line::new(trace, row, tracker, player, ahead, hit_radius);
            count += 1;
        })
    })
    .map_err(invalid)?;

    let columns = PyDict::new(py);
    for (place, name) in NUMBERS.into_iter().enumerate() {
        match name {
            "x" => columns.set_item("entity", texts(py, lines.iter().map(|line| line.entity)))?,
            "action_p" => columns.set_item("action", texts(py, lines.iter().map(|line| &*line.action)))?,
            "behaviour_p" => columns.set_item("behaviour", texts(py, lines.iter().map(|line| &*line.behaviour)))?,
            _ => {}
        }
        columns.set_item(name, PyArray1::from_iter(py, lines.iter().map(|line| line.numbers[place])))?;
    }
    Ok(columns)
}
