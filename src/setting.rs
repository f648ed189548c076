//! The one error for a setting or argument that is out of range.

use std::fmt::Debug;
use std::ops::RangeBounds;

/// A setting or argument that cannot be used.
///
/// ```
/// use forecase::cases::LibraryConfig;
///
/// let error = LibraryConfig { sweep: 0, ..LibraryConfig::default() }.check().unwrap_err();
/// assert_eq!(error.to_string(), "`sweep` is 0, but must be from 1 to 1,024");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is {value}, but must be {expected}")]
#[non_exhaustive]
pub struct SettingError {
    /// The field or argument to change.
    pub name: &'static str,
    /// The value that was refused.
    pub value: String,
    /// The values that are accepted.
    pub expected: &'static str,
}

impl SettingError {
    /// Refuses `value` for the setting `name`.
    pub fn new(name: &'static str, value: impl Debug, expected: &'static str) -> Self {
        Self { name, value: format!("{value:?}"), expected }
    }

    /// Accepts a value within `range`, which NaN never is.
    pub(crate) fn check<T: PartialOrd + Debug>(
        name: &'static str,
        value: T,
        range: impl RangeBounds<T>,
        expected: &'static str,
    ) -> Result<(), Self> {
        if range.contains(&value) { Ok(()) } else { Err(Self::new(name, value, expected)) }
    }
}
