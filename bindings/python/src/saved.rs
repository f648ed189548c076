//! Saving, loading and pickling, all through the one model format.

use forecase::model::ModelError;
use pyo3::PyErr;

use crate::convert::file_error;

pub fn model_error(error: ModelError) -> PyErr {
    file_error(&error, error.io_error())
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
            fn load(py: Python, path: std::path::PathBuf) -> PyResult<Self> {
                let model = py.detach(|| <$model as forecase::model::Model>::load(path));
                model.map(Self::from).map_err(crate::saved::model_error)
            }

            fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
                self.with_model(py, forecase::model::Model::to_bytes).map_err(crate::saved::model_error)
            }

            #[staticmethod]
            fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
                let model = py.detach(|| <$model as forecase::model::Model>::from_bytes(data));
                model.map(Self::from).map_err(crate::saved::model_error)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
                Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py)?,)))
            }
        }
    };
}

pub(crate) use methods_with_saving;
