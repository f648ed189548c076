//! The version of saved data, and reading the fields that earlier versions wrote differently.
//!
//! The encoding is positional, so a field must know which version it is read from. Serde gives a field no context,
//! so the version is kept per thread. That also migrates our types inside a caller's own model.

use std::cell::Cell;

use serde::{Deserialize, Deserializer};

/// The version that is written.
pub(crate) const VERSION: u16 = 2;

thread_local! {
    static READING: Cell<u16> = const { Cell::new(VERSION) };
}

/// Runs `read` with every field taking its bytes as those of `version`.
#[cfg(feature = "save")]
pub(crate) fn reading<T>(version: u16, read: impl FnOnce() -> T) -> T {
    let _restore = crate::scoped::set(&READING, version);
    read()
}

/// For `deserialize_with` on a field that version `SINCE` added. Earlier models give it its default.
pub(crate) fn added<'de, const SINCE: u16, D, New>(input: D) -> Result<New, D::Error>
where
    D: Deserializer<'de>,
    New: Deserialize<'de> + Default,
{
    if READING.get() < SINCE { Ok(New::default()) } else { New::deserialize(input) }
}

/// For `deserialize_with` on a field that was an `Old` before version `SINCE`.
pub(crate) fn changed<'de, const SINCE: u16, Old, D, New>(input: D) -> Result<New, D::Error>
where
    D: Deserializer<'de>,
    Old: Deserialize<'de> + Into<New>,
    New: Deserialize<'de>,
{
    if READING.get() < SINCE { Old::deserialize(input).map(Into::into) } else { New::deserialize(input) }
}
