//! Arguments, results and errors, between Python's forms and Rust's.

use std::fmt::Display;
use std::io;
use std::sync::{Mutex, PoisonError};

use forecase::actions::Distribution;
use forecase::{DVec3, ObserveError, SettingError, Up};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyString};

use crate::column::Text;

pub type Vector<'py> = Bound<'py, PyArray1<f64>>;
pub type Points<'py> = Bound<'py, PyArray2<f64>>;

const AXES: [(&str, Up); 4] = [("x", Up::X), ("y", Up::Y), ("z", Up::Z), ("-y", Up::NegativeY)];

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn refuse(name: &'static str, value: impl std::fmt::Debug, expected: &'static str) -> PyErr {
    invalid(SettingError::new(name, value, expected))
}

/// An `OSError` of the right subclass if `cause` is given, and otherwise a `ValueError`.
pub fn file_error(error: impl Display, cause: Option<&io::Error>) -> PyErr {
    cause.map_or_else(|| invalid(&error), |cause| io::Error::new(cause.kind(), error.to_string()).into())
}

/// `place` goes before the message.
pub fn observe_error(error: &ObserveError, place: impl Display) -> PyErr {
    let message = format!("{place}{error}");
    if let ObserveError::OutOfMemory(_) = error { PyMemoryError::new_err(message) } else { invalid(message) }
}

pub fn finite(name: &'static str, value: f64) -> PyResult<f64> {
    if value.is_finite() { Ok(value) } else { Err(refuse(name, value, "finite")) }
}

pub fn length(name: &'static str, value: f64) -> PyResult<f64> {
    if value >= 0.0 { finite(name, value) } else { Err(refuse(name, value, "0 or more")) }
}

pub fn up_axis(name: &str) -> PyResult<Up> {
    Ok(AXES.iter().find(|axis| axis.0 == name).ok_or_else(|| refuse("up", name, "x, y, z or -y"))?.1)
}

pub fn axis_name(up: Up) -> &'static str {
    AXES.iter().find(|axis| axis.1 == up).expect("every axis has a name").0
}

/// Works on a learner without the GIL. Threads that share the learner take turns.
pub fn detached<T: Send, R: Send>(py: Python, learner: &Mutex<T>, work: impl FnOnce(&mut T) -> R + Send) -> R {
    py.detach(|| work(&mut learner.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// Reads a learner, and releases the GIL only to wait for it. Getting the GIL back from a busy thread can take 5 ms.
pub fn briefly<T, R>(py: Python, learner: &Mutex<T>, read: impl FnOnce(&T) -> R) -> R {
    read(&learner.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner))
}

pub fn vector(py: Python, point: DVec3) -> Vector {
    PyArray1::from_slice(py, &point.to_array())
}

pub fn points(py: Python, points: Vec<[f64; 3]>) -> Points {
    Array2::from(points).into_pyarray(py)
}

/// Two or three numbers.
#[derive(Clone, Copy, Default)]
pub struct Point(pub DVec3);

impl<'py> FromPyObject<'_, 'py> for Point {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Reading an array as a sequence would make an object of each number.
        let numbers = object.cast_exact::<PyArray1<f64>>().ok().and_then(|array| array.to_vec().ok());
        match numbers.map_or_else(|| object.extract(), Ok)?[..] {
            [x, y] => Ok(Self(DVec3::new(x, y, 0.0))),
            [x, y, z] => Ok(Self(DVec3::new(x, y, z))),
            ref other => Err(invalid(format_args!("a point has 2 or 3 numbers, not {}", other.len()))),
        }
    }
}

/// A player's number, or their name.
#[derive(IntoPyObject)]
pub enum Player {
    Number(u64),
    Name(String),
}

impl Player {
    /// The player's number. A name is remembered in the model.
    pub fn enrol(&self, tracker: &mut forecase::Tracker) -> u64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => tracker.player_named(name),
        }
    }

    /// The player's number, with no change to any model.
    pub fn number(&self) -> u64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => forecase::Tracker::player_number(name),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Player {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
            return object.extract().map(|Text(name)| Self::Name(name.unwrap_or_default()));
        }
        // `np.loadtxt` gives numbers as floats. Beyond 2**53, two players might have been rounded into one.
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..(1_u64 << 53) as f64).contains(number);
        let from_float = |error| object.extract().ok().filter(is_whole).map(|number| number as u64).ok_or(error);
        object.extract().or_else(from_float).map(Self::Number).map_err(|error: PyErr| {
            let message = format!("a player is a name, or a whole number from 0 to 2**64 - 1, not {:?}", *object);
            if error.is_instance_of::<PyTypeError>(object.py()) {
                PyTypeError::new_err(message)
            } else {
                invalid(message)
            }
        })
    }
}

/// The names of the legal actions, from any collection.
pub struct Legal(Vec<PyBackedStr>);

impl Legal {
    /// The chances given that only these can happen, or `ranked` itself if no mask is `given`.
    pub fn mask<'a>(given: Option<&Self>, ranked: Distribution<'a>) -> Distribution<'a> {
        given.map_or(ranked, |legal| ranked.only(|action| legal.0.iter().any(|name| name == action)))
    }
}

impl<'py> FromPyObject<'_, 'py> for Legal {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("`legal` is a collection of names, not one name"));
        }
        object.try_iter()?.map(|name| name?.extract()).collect::<PyResult<_>>().map(Self)
    }
}
