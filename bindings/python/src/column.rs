//! Columns of things other than numbers, and their cells.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString};

use crate::argument::prefixed;
use crate::convert::invalid;

/// Calls a function of `forecase/_columns.py`.
pub fn plain<'py>(function: &str, object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = object.py();
    let module = MODULE.get_or_try_init(py, || py.import("forecase._columns").map(Bound::unbind))?;
    module.bind(py).call_method1(function, (object,))
}

/// A cell for each row, from a list, an array or a series.
pub struct Column<T>(pub Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Column<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let cells = plain("cells", &object)?
            .try_iter()?
            .enumerate()
            .map(|(row, cell)| cell?.extract::<T>().map_err(|error| prefixed(format_args!("row {row}"), error.into())));
        cells.collect::<PyResult<_>>().map(Self)
    }
}

/// A name, or a number as it would be written in a trace. None, NaN and `pd.NA` are unknown.
pub struct Text(pub Option<String>);

impl<'py> FromPyObject<'_, 'py> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(if let Ok(text) = object.cast::<PyString>() {
            Some(text.to_cow()?.into_owned())
        } else if let Ok(number) = object.cast::<PyFloat>() {
            // One NaN turns a column of whole numbers into floats, and this writes those without `.0`.
            Some(number.value()).filter(|number| !number.is_nan()).map(|number| number.to_string())
        } else if object.is_instance_of::<PyInt>() {
            Some(object.str()?.to_string())
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Some(str::from_utf8(bytes.as_bytes()).map_err(invalid)?.to_owned())
        } else if object.is_none() || plain("is_missing", &object)?.is_truthy()? {
            None
        } else if let Ok(number) = object.extract::<i128>() {
            Some(number.to_string())
        } else if let Ok(number) = object.extract::<f64>() {
            Some(number.to_string())
        } else {
            return Err(PyTypeError::new_err(format!("a name is needed, not {}", object.get_type().name()?)));
        }))
    }
}

/// A team's number, or its name.
pub struct Team(pub Option<u32>);

impl<'py> FromPyObject<'_, 'py> for Team {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let is_name = object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>();
        if is_name || object.extract::<f64>().is_err() {
            let name = object.extract::<Text>()?.0.filter(|name| !name.is_empty());
            // The number that a trace's team of this name has.
            return Ok(Self(name.map(|name| forecase::Tracker::player_number(&name) as u32)));
        }
        match object.extract::<f64>()? {
            number if number.is_nan() => Ok(Self(None)),
            number if f64::from(number as u32) == number => Ok(Self(Some(number as u32))),
            number => {
                Err(invalid(format_args!("a team is a name, or a whole number from 0 to 2**32 - 1, not {number}")))
            }
        }
    }
}

/// One team for all rows, or one for each.
pub enum Teams {
    One(Team),
    Each(Column<Team>),
}

impl<'py> FromPyObject<'_, 'py> for Teams {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let is_one = object.is_instance_of::<PyString>() || object.len().is_err();
        if is_one { object.extract().map(Self::One) } else { object.extract().map(Self::Each) }
    }
}
