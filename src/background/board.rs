//! Where a background thread posts each player's newest answer.

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

/// The lock is held only to copy one answer in or out, so neither side can stall the other for long.
#[derive(Debug)]
pub(super) struct Board<T>(RwLock<FxHashMap<u64, T>>);

impl<T: Default> Board<T> {
    pub fn new() -> Self {
        Self(RwLock::default())
    }

    pub fn post(&self, player: u64, write: impl FnOnce(&mut T)) {
        write(self.0.write().entry(player).or_default());
    }

    pub fn read<R>(&self, player: u64, copy: impl FnOnce(&T) -> R) -> Option<R> {
        self.0.read().get(&player).map(copy)
    }

    pub fn len(&self) -> usize {
        self.0.read().len()
    }

    pub fn retain(&self, mut keep: impl FnMut(u64) -> bool) {
        self.0.write().retain(|&player, _| keep(player));
    }
}
