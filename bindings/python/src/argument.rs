//! Arguments whose errors name them.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// An argument that may have been refused. PyO3 would name it only in a note, and before Python 3.11 not at all.
pub struct Argument<T>(PyResult<T>);

impl<'a, 'py, T: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for Argument<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(object.extract().map_err(Into::into)))
    }
}

impl<T> From<T> for Argument<T> {
    fn from(value: T) -> Self {
        Self(Ok(value))
    }
}

pub trait Named {
    type Value;

    fn named(self, name: &str) -> PyResult<Self::Value>;
}

impl<T> Named for Argument<T> {
    type Value = T;

    fn named(self, name: &str) -> PyResult<T> {
        self.0.map_err(|error| prefixed(format_args!("`{name}`"), error))
    }
}

impl<T> Named for Option<Argument<T>> {
    type Value = Option<T>;

    fn named(self, name: &str) -> PyResult<Option<T>> {
        self.map(|argument| argument.named(name)).transpose()
    }
}

/// Says where a wrong type or a bad value is. Any other error is left as it is.
pub fn prefixed(place: impl std::fmt::Display, error: PyErr) -> PyErr {
    Python::attach(|py| {
        let message = format!("{place}: {}", error.value(py));
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else if error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyOverflowError>(py) {
            PyValueError::new_err(message)
        } else {
            error
        }
    })
}

/// Replaces each `Argument`, optional or not, with its value, or returns its error.
macro_rules! unpack {
    ($($name:ident),+) => {
        $(let $name = crate::argument::Named::named($name, stringify!($name))?;)+
    };
}

pub(crate) use unpack;
