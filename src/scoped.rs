//! Setting a thread's own value for a while.

use std::cell::Cell;
use std::thread::LocalKey;

/// Gives `key` a value until the result is dropped, which a panic does too.
pub(crate) fn set<T: Copy>(key: &'static LocalKey<Cell<T>>, value: T) -> Restore<T> {
    Restore { key, earlier: key.replace(value) }
}

#[must_use]
pub(crate) struct Restore<T: Copy + 'static> {
    key: &'static LocalKey<Cell<T>>,
    earlier: T,
}

impl<T: Copy> Drop for Restore<T> {
    fn drop(&mut self) {
        self.key.set(self.earlier);
    }
}
