//! Recorded play.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use forecase::model::replace_file;
use forecase::trace::{self, Column, ReadOptions, Record, Row, TimeUnit};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::{Argument, unpack};
use crate::convert::file_error;
use crate::reading::{read_options, trace_error};
use crate::table::Table;

#[pyclass(frozen, module = "forecase")]
pub struct Trace(pub Arc<trace::Trace>);

/// A trace, the path of one, or a table.
pub struct Source(pub Arc<trace::Trace>);

impl<'py> FromPyObject<'_, 'py> for Source {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(trace) = object.cast::<Trace>() {
            return Ok(Self(trace.get().0.clone()));
        }
        let Ok(path) = object.extract::<PathBuf>() else {
            return Ok(Self(object.extract::<Table>()?.read(object.py(), ReadOptions::default())?.into()));
        };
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
    #[new]
    #[pyo3(signature = (table, **options))]
    fn new(py: Python, table: Argument<Table>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        unpack!(table);
        Ok(Self(table.read(py, read_options(options)?)?.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn open(py: Python, path: Argument<PathBuf>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        unpack!(path);
        let options = read_options(options)?;
        Ok(Self(py.detach(|| trace::Trace::open_with(path, &options)).map_err(trace_error)?.into()))
    }

    #[staticmethod]
    #[pyo3(signature = (data, **options))]
    fn from_bytes(py: Python, data: &[u8], options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        Self::read(py, data, &read_options(options)?)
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
                Column::Vx => numbers(|row| Some(row.velocity?.x)),
                Column::Vy => numbers(|row| Some(row.velocity?.y)),
                Column::Vz => numbers(|row| Some(row.velocity?.z)),
                Column::Yaw => numbers(|row| row.yaw),
                Column::Pitch => numbers(|row| row.pitch),
                Column::Health => numbers(|row| row.health),
                Column::Armor => numbers(|row| row.armor),
                Column::Fire => numbers(|row| row.fire.map(f64::from)),
                Column::Entity => names(|record| record.entity),
                Column::Team => names(|record| record.team),
                Column::Weapon => names(|record| record.weapon),
                Column::Action => names(|record| record.action),
                Column::Context => names(|record| record.context),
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
