//! A queue with a fixed capacity, which a clone or a load reserves again.

use std::collections::VecDeque;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// Its capacity is at most `LARGEST`, so loading never reserves more than that.
#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "(VecDeque<T>, usize)")]
pub(crate) struct Ring<T, const LARGEST: usize = 2048>(VecDeque<T>, usize);

impl<T, const LARGEST: usize> Ring<T, LARGEST> {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.clamp(1, LARGEST);
        Self(VecDeque::with_capacity(capacity), capacity)
    }

    /// Adds the newest item, dropping the oldest if there is no room.
    pub fn push(&mut self, item: T) {
        if self.is_full() {
            self.0.pop_front();
        }
        self.0.push_back(item);
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == self.1
    }

    /// Makes room for at least `capacity` items.
    pub fn grow(&mut self, capacity: usize) {
        self.1 = capacity.min(LARGEST).max(self.1);
        self.0.reserve_exact(self.1 - self.0.len());
    }

    pub fn pop_oldest(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    pub fn pop_newest(&mut self) -> Option<T> {
        self.0.pop_back()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T, const LARGEST: usize> Deref for Ring<T, LARGEST> {
    type Target = VecDeque<T>;

    fn deref(&self) -> &VecDeque<T> {
        &self.0
    }
}

impl<T: Clone, const LARGEST: usize> Clone for Ring<T, LARGEST> {
    fn clone(&self) -> Self {
        let mut ring = Self::new(self.1);
        ring.0.extend(self.0.iter().cloned());
        ring
    }
}

impl<T, const LARGEST: usize> TryFrom<(VecDeque<T>, usize)> for Ring<T, LARGEST> {
    type Error = &'static str;

    fn try_from((mut items, capacity): (VecDeque<T>, usize)) -> Result<Self, Self::Error> {
        if !(items.len().max(1)..=LARGEST).contains(&capacity) {
            return Err("a queue has the wrong size");
        }
        items.reserve_exact(capacity - items.len());
        Ok(Self(items, capacity))
    }
}
