//! The frame around every model: magic number, version, kind, length and checksum.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Model, ModelError};
use crate::{MEMORY_LIMIT, sections};

const MAGIC: &[u8; 8] = b"FORECASE";
const CHECKSUM_BYTES: usize = size_of::<u32>();

/// A model file that is whole, before its contents are read. Use it when the kind is not known.
///
/// ```
/// use forecase::Tracker;
/// use forecase::model::{Envelope, Model};
///
/// let envelope = Envelope::read(&Tracker::default().to_bytes()?[..])?;
/// assert_eq!(envelope.kind(), Tracker::KIND);
/// let tracker: Tracker = envelope.open()?;
/// # Ok::<(), forecase::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Envelope {
    version: u16,
    kind: String,
    payload: Vec<u8>,
}

impl Envelope {
    /// The format version that this forecase writes. It reads this one and version 2, the first to be released.
    pub const VERSION: u16 = sections::VERSION;
    /// The largest model, in bytes.
    const MAX_BYTES: u32 = 1 << 30;

    /// Reads and checks the file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        File::open(&path).map_err(ModelError::Io).and_then(Self::read).map_err(|error| error.in_file(path))
    }

    /// Reads and checks a model, to the end of `input`. Memory grows only with the bytes that really arrive.
    pub fn read(input: impl Read) -> Result<Self, ModelError> {
        let mut input = Summed { input, sum: crc32fast::Hasher::new() };
        let magic = input.up_to(MAGIC.len())?;
        if magic.is_empty() || !MAGIC.starts_with(&magic) {
            return Err(ModelError::NotAModel);
        }
        let version = u16::from_le_bytes(input.array()?);
        if version > Self::VERSION {
            return Err(ModelError::Newer(version));
        } else if version < 2 {
            return Err(ModelError::Invalid(format!("format version {version} was never released")));
        }
        let [kind_bytes] = input.array()?;
        let kind = String::from_utf8_lossy(&input.up_to(kind_bytes.into())?).into_owned();
        let length = u32::from_le_bytes(input.array()?);
        if length > Self::MAX_BYTES {
            return Err(ModelError::Damaged("length"));
        }
        let payload = input.up_to(length as usize)?;
        let sum = input.sum.clone().finalize();
        if u32::from_le_bytes(input.array()?) != sum {
            Err(ModelError::Damaged("checksum"))
        } else if !input.up_to(1)?.is_empty() {
            Err(ModelError::Damaged("length"))
        } else {
            Ok(Self { version, kind, payload })
        }
    }

    /// The format version of the file.
    pub fn version(&self) -> u16 {
        self.version
    }

    /// The [`Model::KIND`] of what the file holds.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The serialised model.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// The model, if it is an `M`, is valid, and reserves no more than [`MEMORY_LIMIT`].
    pub fn open<M: Model>(&self) -> Result<M, ModelError> {
        self.open_within(MEMORY_LIMIT)
    }

    /// The same with another limit, in bytes.
    pub fn open_within<M: Model>(&self, memory_limit: usize) -> Result<M, ModelError> {
        if self.kind != M::KIND {
            return Err(ModelError::WrongKind { found: self.kind.clone(), expected: M::KIND });
        }
        let model = M::decode(&self.payload, memory_limit)?;
        model.validate().map_err(ModelError::Invalid)?;
        Ok(model)
    }

    /// The bytes of a file that holds `payload`.
    pub fn seal(kind: &str, payload: impl Into<Vec<u8>>) -> Result<Vec<u8>, ModelError> {
        let mut bytes = payload.into();
        let too_long = |what, limit| ModelError::Unsavable(format!("its {what} is longer than {limit} bytes"));
        let kind_bytes = u8::try_from(kind.len()).map_err(|_| too_long("kind", u8::MAX.into()))?;
        let length = u32::try_from(bytes.len()).ok().filter(|&length| length <= Self::MAX_BYTES);
        let length = length.ok_or_else(|| too_long("content", Self::MAX_BYTES))?;
        let (version, length) = (Self::VERSION.to_le_bytes(), length.to_le_bytes());
        let header = [MAGIC, &version[..], &[kind_bytes], kind.as_bytes(), &length].concat();
        // In place, since a second copy would double the memory that saving takes.
        bytes.reserve_exact(header.len() + CHECKSUM_BYTES);
        bytes.splice(..0, header);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }
}

/// A reader that keeps the checksum of what has passed.
struct Summed<R> {
    input: R,
    sum: crc32fast::Hasher,
}

impl<R: Read> Summed<R> {
    /// A short result means that the input has ended, which the next `array` reports.
    fn up_to(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        self.sum.update(&bytes);
        Ok(bytes)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], ModelError> {
        self.up_to(N)?.try_into().map_err(|_| ModelError::Truncated)
    }
}
