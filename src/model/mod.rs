//! Saved models: one checked file format for everything that learns.
//!
//! The layout is in `docs/formats.md`.

mod envelope;
mod error;
mod file;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use envelope::Envelope;
pub use error::ModelError;
pub use file::replace_file;

/// Something learned that can be saved and loaded.
///
/// ```
/// use forecase::model::Model;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Wins(Vec<u32>);
///
/// impl Model for Wins {
///     const KIND: &'static str = "wins";
/// }
///
/// let mut bytes = Wins(vec![3, 1]).to_bytes()?;
/// assert_eq!(Wins::from_bytes(&bytes)?.0, [3, 1]);
/// bytes.pop();
/// assert!(Wins::from_bytes(&bytes).is_err());
/// # Ok::<(), forecase::model::ModelError>(())
/// ```
pub trait Model: Serialize + DeserializeOwned {
    /// What the file holds, such as `tracker`. A file of another kind is refused.
    const KIND: &'static str;

    /// Refuses, with the reason, a value that deserialises but could panic, hang or exhaust memory later.
    ///
    /// A type whose `Deserialize` checks everything needs no more.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    /// Reads the payload of a file. A type whose size depends on its settings keeps within `memory_limit` bytes.
    fn decode(payload: &[u8], memory_limit: usize) -> Result<Self, ModelError> {
        let _ = memory_limit;
        decode(payload)
    }

    /// Names and values for a person to read, as `forecase inspect` prints them.
    fn describe(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The bytes of a model file.
    fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        let payload = postcard::to_stdvec(self).map_err(|error| ModelError::Unsavable(error.to_string()))?;
        Envelope::seal(Self::KIND, payload)
    }

    /// The model in `bytes`. Truncated or altered bytes are refused.
    fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        Envelope::read(bytes)?.open()
    }

    /// Writes the model to `path`. If that fails, a file already there is left whole.
    fn save(&self, path: impl AsRef<Path>) -> Result<(), ModelError> {
        let bytes = self.to_bytes().map_err(|error| error.in_file(&path))?;
        replace_file(&path, |out| out.write_all(&bytes)).map_err(|error| ModelError::Io(error).in_file(path))
    }

    /// Reads the model at `path`.
    fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Envelope::load(&path)?.open().map_err(|error| error.in_file(path))
    }
}

/// The value that is the whole of `payload`.
pub(crate) fn decode<T: DeserializeOwned>(payload: &[u8]) -> Result<T, ModelError> {
    match postcard::take_from_bytes(payload) {
        Ok((value, [])) => Ok(value),
        Ok((_, rest)) => Err(ModelError::Invalid(format!("{} bytes are left over", rest.len()))),
        Err(error) => Err(ModelError::Invalid(crate::sections::describe(&error))),
    }
}
