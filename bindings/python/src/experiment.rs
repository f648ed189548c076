//! The experiments of `forecase/evaluation.py`. Each takes the text of an experiment file, and gives rows as JSON.

use forecase::arena::{Contender, Method};
use forecase::eval::{Estimate, Experiment, ExperimentError, Exposure, Matches, Study, Table};
use pyo3::prelude::*;

use crate::argument::{Argument, unpack};
use crate::convert::{file_error, invalid};
use crate::own_method::{Failure, contender};
use crate::trace::Source;

/// A name, what makes the object unless the method is built in, and whether that is an eviction policy.
type Entry = (String, Option<Py<PyAny>>, bool);

#[pyfunction]
pub fn score_traces(
    py: Python,
    traces: Argument<Vec<(String, Source)>>,
    methods: Vec<Entry>,
    experiment: &str,
) -> PyResult<Vec<u8>> {
    unpack!(traces);
    let (Experiment { traces: plan, sweep, .. }, failure) = (parse(experiment)?, Failure::default());
    let study = Study {
        contenders: contenders(methods, Study::default().contenders, &failure)?,
        sweep,
        hit_radius: plan.hit_radius,
        windows: plan.windows(),
        exposure: Exposure { cold: plan.cold, glimpses: plan.glimpses },
        ..Study::default()
    };
    let traces: Vec<_> =
        traces.into_iter().map(|(name, trace)| (name, std::sync::Arc::unwrap_or_clone(trace.0))).collect();
    let outcomes = py.detach(|| study.run(&traces)).map_err(invalid);
    json(&failure.or(py, outcomes)?.each())
}

#[pyfunction]
pub fn play_matches(py: Python, methods: Vec<Entry>, experiment: &str) -> PyResult<Vec<u8>> {
    let (Experiment { arena, sweep, .. }, failure) = (parse(experiment)?, Failure::default());
    let plan = py.detach(|| arena.open()).map_err(|error| file_error(&error, Some(&error)))?;
    let matches = Matches { contenders: contenders(methods, plan.contenders, &failure)?, sweep, ..plan };
    let results = py.detach(|| matches.run()).map_err(invalid);
    json(&failure.or(py, results)?.each())
}

/// The mean of the finite samples, half the width of its 95% interval, and their count.
#[pyfunction]
pub fn estimate(samples: Vec<f64>) -> (f64, f64, usize) {
    let estimate = Estimate::of(samples);
    estimate.map_or((f64::NAN, f64::NAN, 0), |it| (it.mean, it.margin.unwrap_or(f64::NAN), it.count))
}

/// An error names the key of its line, which was an argument.
fn parse(text: &str) -> PyResult<Experiment> {
    text.parse().map_err(|error| match error {
        ExperimentError::Line { line, message, .. } => {
            let key = text.lines().nth(line - 1).and_then(|line| line.split(" = ").next());
            invalid(format_args!("`{}`: {message}", key.unwrap_or_default()))
        }
        error => invalid(error),
    })
}

fn contenders(methods: Vec<Entry>, default: Vec<Contender>, failure: &Failure) -> PyResult<Vec<Contender>> {
    let each = |(name, make, is_policy): Entry| match make {
        Some(make) => Ok(contender(&name, make, is_policy, failure)),
        None => name.parse::<Method>().map(Into::into).map_err(|error| invalid(format_args!("`methods`: {error}"))),
    };
    if methods.is_empty() { Ok(default) } else { methods.into_iter().map(each).collect() }
}

fn json(table: &Table) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    table.without_empty_columns().write_json(&mut bytes)?;
    Ok(bytes)
}
