//! Why a model cannot be saved or loaded.

use std::io;
use std::path::{Path, PathBuf};

use super::Envelope;

/// Why a model cannot be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The magic number is missing.
    #[error("not a forecase model")]
    NotAModel,
    /// A later version of forecase wrote the file, in this format version.
    #[error("the model has format version {0}, but this forecase reads up to {max}; upgrade forecase", max = Envelope::VERSION)]
    Newer(u16),
    /// The file ends early.
    #[error("the model is truncated")]
    Truncated,
    /// The checksum or the length does not match.
    #[error("the model is damaged: its {0} does not match its contents")]
    Damaged(&'static str),
    /// The file holds another kind of model.
    #[error("the model is of kind `{}`, but `{expected}` is needed here", found.escape_debug())]
    WrongKind {
        /// The kind in the file.
        found: String,
        /// The kind that was asked for.
        expected: &'static str,
    },
    /// The file is whole, but what it holds cannot be used.
    #[error("the model is invalid: {0}")]
    Invalid(String),
    /// The model is sound, but would reserve too much memory.
    #[error(transparent)]
    TooLarge(#[from] crate::TooLarge),
    /// The value cannot be serialised.
    #[error("the model cannot be saved: {0}")]
    Unsavable(String),
    /// One of the above, with the file that it is about.
    #[error("{}: {error}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        error: Box<ModelError>,
    },
}

impl ModelError {
    /// Names the file in the message.
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self::InFile { path: path.as_ref().to_owned(), error: Box::new(self) }
    }

    /// The system's error, if reading or writing failed and the model itself may be sound.
    pub fn io_error(&self) -> Option<&io::Error> {
        match self {
            Self::Io(cause) => Some(cause),
            Self::InFile { error, .. } => error.io_error(),
            _ => None,
        }
    }
}
