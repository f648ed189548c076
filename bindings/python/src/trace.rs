//! Recorded play.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use forecase::model::replace_file;
use forecase::trace::{self, Column, Problem, ReadOptions, Record, Row, TimeUnit, TraceError};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{file_error, invalid, refuse};

#[pyclass(frozen, module = "forecase")]
pub struct Trace(pub Arc<trace::Trace>);

fn trace_error(error: TraceError) -> PyErr {
    file_error(&error, if let Problem::Io(cause) = &error.problem { Some(cause) } else { None })
}

/// A trace, or the path of one.
pub struct Source(pub Arc<trace::Trace>);

impl<'py> FromPyObject<'_, 'py> for Source {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(trace) = object.cast::<Trace>() {
            return Ok(Self(trace.get().0.clone()));
        }
        let path: PathBuf = object.extract()?;
        Ok(Self(object.py().detach(|| trace::Trace::open(path)).map_err(trace_error)?.into()))
    }
}

impl Trace {
    fn read(py: Python, data: &[u8], options: &ReadOptions) -> PyResult<Self> {
        Ok(Self(py.detach(|| trace::Trace::read(data, options)).map_err(trace_error)?.into()))
    }
}

#[pymethods]
impl Trace {
    #[staticmethod]
    #[pyo3(signature = (
        path, *, headers = None, milliseconds = false, frame_rate = None, y_up = false, radians = false
    ))]
    fn open(
        py: Python,
        path: PathBuf,
        headers: Option<BTreeMap<String, String>>,
        milliseconds: bool,
        frame_rate: Option<f64>,
        y_up: bool,
        radians: bool,
    ) -> PyResult<Self> {
        let time_unit = match (milliseconds, frame_rate) {
            (true, Some(_)) => return Err(invalid("give `milliseconds` or `frame_rate`, not both")),
            (_, Some(rate)) if !(rate > 0.0 && rate.is_finite()) => return Err(refuse("frame_rate", rate, "above 0")),
            (_, Some(rate)) => Some(TimeUnit::Frames(rate)),
            (_, None) => milliseconds.then_some(TimeUnit::Milliseconds),
        };
        let headers =
            headers.into_iter().flatten().map(|(column, header)| Ok((column.parse().map_err(invalid)?, header)));
        let options = ReadOptions { headers: headers.collect::<PyResult<_>>()?, time_unit, y_up, radians };
        Ok(Self(py.detach(|| trace::Trace::open_with(path, &options)).map_err(trace_error)?.into()))
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
        Self::read(py, data, &ReadOptions::default())
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let saved = py.detach(|| replace_file(&path, |out| self.0.write_csv(out)));
        saved.map_err(|error| file_error(format_args!("{}: {error}", path.display()), Some(&error)))
    }

    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut csv = Vec::new();
        py.detach(|| self.0.write_csv(&mut csv))?;
        Ok(csv)
    }

    /// As `from_bytes`, but what was written here is in seconds, however unlikely its rate.
    #[staticmethod]
    fn _unpickle(py: Python, data: &[u8]) -> PyResult<Self> {
        Self::read(py, data, &ReadOptions { time_unit: Some(TimeUnit::Seconds), ..ReadOptions::default() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.to_bytes(py)?,)))
    }

    fn __len__(&self) -> usize {
        self.0.rows().len()
    }

    #[getter]
    fn entities(&self) -> Vec<&str> {
        self.0.entities().map(|entity| self.0.entity_name(entity)).collect()
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rows = self.0.rows();
        let columns = PyDict::new(py);
        for column in self.0.columns().iter() {
            let numbers = |cell: fn(&Row) -> Option<f64>| {
                PyArray1::from_iter(py, rows.iter().map(|row| cell(row).unwrap_or(f64::NAN))).into_any()
            };
            let names =
                |cell: for<'a> fn(&Record<'a>) -> &'a str| texts(py, rows.iter().map(|row| cell(&self.0.record(row))));
            let cells = match column {
                Column::Time => numbers(|row| Some(row.time)),
                Column::X => numbers(|row| Some(row.position?.x)),
                Column::Y => numbers(|row| Some(row.position?.y)),
                Column::Z => numbers(|row| Some(row.position?.z)),
                Column::Yaw => numbers(|row| row.yaw),
                Column::Pitch => numbers(|row| row.pitch),
                Column::Health => numbers(|row| row.health),
                Column::Armor => numbers(|row| row.armor),
                Column::Fire => numbers(|row| row.fire.map(f64::from)),
                Column::Entity => names(|record| record.entity),
                Column::Team => names(|record| record.team),
                Column::Weapon => names(|record| record.weapon),
                Column::Action => names(|record| record.action),
                Column::Event => names(|record| record.event),
                Column::Match => names(|record| record.match_name),
                _ => continue,
            };
            columns.set_item(column.name(), cells)?;
        }
        Ok(columns)
    }
}

/// An array of strings, with `None` for each that is empty.
pub fn texts<'py, 'a>(py: Python<'py>, cells: impl Iterator<Item = &'a str>) -> Bound<'py, PyAny> {
    let mut made = BTreeMap::from([("", py.None())]);
    let mut object = |cell| {
        made.entry(cell).or_insert_with(|| pyo3::types::PyString::new(py, cell).into_any().unbind()).clone_ref(py)
    };
    PyArray1::from_iter(py, cells.map(&mut object)).into_any()
}
