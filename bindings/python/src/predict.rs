//! A forecast for every row of a trace.

use forecase::trace::Prediction;
use forecase::{DVec3, TrackerConfig};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::{Argument, unpack};
use crate::convert::{detached, invalid, length, observe_error};
use crate::trace::{Source, texts};
use crate::tracker::Tracker;

const NUMBERS: [&str; 10] = ["time", "x", "y", "z", "aim_x", "aim_y", "aim_z", "radius90", "action_p", "behaviour_p"];

#[derive(Clone, Default)]
struct Line<'a> {
    entity: &'a str,
    numbers: [f64; NUMBERS.len()],
    action: Box<str>,
    behaviour: Box<str>,
}

impl<'a> Line<'a> {
    fn new(entity: &'a str, prediction: &Prediction) -> Self {
        let Prediction { time, position, aim, radius90, action, behaviour, .. } = *prediction;
        let [at, aim] = [position, aim].map(|point| point.unwrap_or(DVec3::NAN));
        let [action, goal] = [action, behaviour].map(|guess| guess.unwrap_or(("", f64::NAN)));
        let numbers = [time, at.x, at.y, at.z, aim.x, aim.y, aim.z, radius90.unwrap_or(f64::NAN), action.1, goal.1];
        Self { entity, numbers, action: action.0.into(), behaviour: goal.0.into() }
    }
}

#[pyfunction]
#[pyo3(signature = (trace, *, horizon = None, hit_radius = 0.0, tracker = None))]
pub fn predict<'py>(
    py: Python<'py>,
    trace: Argument<Source>,
    horizon: Option<Argument<f64>>,
    hit_radius: f64,
    tracker: Option<&Tracker>,
) -> PyResult<Bound<'py, PyDict>> {
    unpack!(trace, horizon);
    let (trace, hit_radius) = (&*trace.0, length("hit_radius", hit_radius)?);
    let config = TrackerConfig { horizon: horizon.unwrap_or(Prediction::HORIZON), ..TrackerConfig::default() };
    let fresh = Tracker::from(forecase::Tracker::new(config).map_err(invalid)?);
    let (mut lines, mut count) = (vec![Line::default(); trace.rows().len()], 0);
    detached(py, &tracker.unwrap_or(&fresh).0, |tracker| {
        let ahead = horizon.unwrap_or(tracker.config().horizon);
        trace.replay(tracker, |row, player, tracker| {
            let prediction = Prediction::new(trace, row, tracker, player, ahead, hit_radius);
            lines[trace.input_place(count)] = Line::new(trace.entity_name(row.entity), &prediction);
            count += 1;
        })
    })
    .map_err(|error| observe_error(&error, ""))?;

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
