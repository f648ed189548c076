//! How a trace is read, in Python's terms.

use std::collections::BTreeMap;

use forecase::trace::{Problem, ReadOptions, TimeUnit, TraceError};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::{Argument, Named};
use crate::column::Text;
use crate::convert::{file_error, invalid, refuse};

/// The reader advises in the command line's flags. Each comes before any that is the start of it.
const FLAGS: [(&str, &str); 5] = [
    ("--time-unit ms", "milliseconds=True"),
    ("--time-unit s", "seconds=True"),
    ("--fps RATE", "frame_rate=RATE"),
    ("--fps", "`frame_rate`"),
    ("--y-up", "y_up=True"),
];

/// The keyword arguments of every call that reads a trace.
pub fn read_options(keywords: Option<&Bound<PyDict>>) -> PyResult<ReadOptions> {
    let (mut options, mut units) = (ReadOptions::default(), Vec::new());
    for (name, value) in keywords.into_iter().flatten() {
        let name: String = name.extract()?;
        let is_set = || value.extract::<Argument<bool>>()?.named(&name);
        match &*name {
            "y_up" => options.y_up = is_set()?,
            "radians" => options.radians = is_set()?,
            "seconds" => units.extend(is_set()?.then_some(TimeUnit::Seconds)),
            "milliseconds" => units.extend(is_set()?.then_some(TimeUnit::Milliseconds)),
            "frame_rate" => match value.extract::<Argument<Option<f64>>>()?.named(&name)? {
                Some(rate) if !(rate > 0.0 && rate.is_finite()) => return Err(refuse("frame_rate", rate, "above 0")),
                rate => units.extend(rate.map(TimeUnit::Frames)),
            },
            "headers" => {
                let headers = value.extract::<Argument<Option<BTreeMap<String, Text>>>>()?.named(&name)?;
                for (column, Text(header)) in headers.into_iter().flatten() {
                    let column = column.parse().map_err(|error| invalid(format_args!("`headers`: {error}")))?;
                    options.headers.push((column, header.unwrap_or_default()));
                }
            }
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
        }
    }
    if units.len() > 1 {
        return Err(invalid("give only one of `seconds`, `milliseconds` and `frame_rate`"));
    }
    Ok(ReadOptions { time_unit: units.pop(), ..options })
}

pub fn trace_error(mut error: TraceError) -> PyErr {
    if let Problem::Format(text) = &mut error.problem {
        *text = in_python_terms(text);
    }
    file_error(&error, if let Problem::Io(cause) = &error.problem { Some(cause) } else { None })
}

/// `message` with the argument in place of each flag.
pub fn in_python_terms(message: &str) -> String {
    let message = FLAGS.iter().fold(message.to_owned(), |message, (flag, argument)| message.replace(flag, argument));
    let mut parts = message.split("--column ");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        // As in `time=1,entity=2`, up to the sentence's next mark.
        let end = [": ", "; ", ", "].iter().filter_map(|mark| part.find(mark)).min().unwrap_or(part.len());
        let items =
            part[..end].split(',').filter_map(|pair| pair.split_once('=')).map(|(column, header)| match header {
                "" => format!("{column:?}: None"),
                _ if header.parse::<usize>().is_ok() => format!("{column:?}: {header}"),
                _ => format!("{column:?}: {header:?}"),
            });
        format!("{done}headers={{{}}}{}", items.collect::<Vec<_>>().join(", "), &part[end..])
    })
}
