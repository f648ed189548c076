//! Saving, loading and pickling, all through the one model format.

use forecase::MEMORY_LIMIT;
use forecase::model::{Envelope, Model, ModelError};
use pyo3::PyErr;
use pyo3::exceptions::PyMemoryError;

use crate::convert::file_error;
use crate::forecast::Forecast;

pub fn model_error(error: ModelError) -> PyErr {
    match if let ModelError::InFile { error, .. } = &error { &**error } else { &error } {
        ModelError::TooLarge(_) => {
            PyMemoryError::new_err(error.to_string().replace("a higher limit", "a higher `memory_limit`"))
        }
        _ => file_error(&error, error.io_error()),
    }
}

pub fn open<M: Model>(envelope: &Envelope, memory_limit: Option<usize>) -> Result<M, ModelError> {
    // A forecast is a snapshot of the tracker's private state, which changes between versions.
    if [M::KIND, envelope.kind()] == [Forecast::KIND; 2] && envelope.version() < Envelope::VERSION {
        let advice = "an earlier version of forecase wrote this forecast; ask a tracker for a new one";
        return Err(ModelError::Invalid(advice.into()));
    }
    envelope.open_within(memory_limit.unwrap_or(MEMORY_LIMIT))
}

/// Gives `$class` its methods, and those that save it. It must be `From<$model>`, and lend its model to `with_model`.
macro_rules! methods_with_saving {
    ($class:ident($model:ty) { $($methods:tt)* }) => {
        #[pymethods]
        impl $class {
            $($methods)*

            fn save(&self, py: Python, path: std::path::PathBuf) -> PyResult<()> {
                let saved = self.with_model(py, |model| forecase::model::Model::save(model, path));
                saved.map_err(crate::saved::model_error)
            }

            #[staticmethod]
            #[pyo3(signature = (path, *, memory_limit = None))]
            fn load(py: Python, path: std::path::PathBuf, memory_limit: Option<Argument<usize>>) -> PyResult<Self> {
                unpack!(memory_limit);
                let model = py.detach(|| {
                    let envelope = forecase::model::Envelope::load(&path)?;
                    crate::saved::open::<$model>(&envelope, memory_limit).map_err(|error| error.in_file(&path))
                });
                model.map(Self::from).map_err(crate::saved::model_error)
            }

            fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
                self.with_model(py, forecase::model::Model::to_bytes).map_err(crate::saved::model_error)
            }

            #[staticmethod]
            #[pyo3(signature = (data, *, memory_limit = None))]
            fn from_bytes(py: Python, data: &[u8], memory_limit: Option<Argument<usize>>) -> PyResult<Self> {
                unpack!(memory_limit);
                let envelope = || forecase::model::Envelope::read(data);
                let model = py.detach(|| crate::saved::open::<$model>(&envelope()?, memory_limit));
                model.map(Self::from).map_err(crate::saved::model_error)
            }

            /// Whoever unpickles has no way to raise the limit, and must trust the pickle in any case.
            #[staticmethod]
            fn _unpickle(py: Python, data: &[u8]) -> PyResult<Self> {
                Self::from_bytes(py, data, Some(usize::MAX.into()))
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
                Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.to_bytes(py)?,)))
            }
        }
    };
}

pub(crate) use methods_with_saving;
