//! Numbered slots in memory that is reserved once.

use std::ops::{Index, IndexMut};

/// Slots are touched only when first used, so a large, nearly empty pool is cheap to make and to clone.
#[derive(Debug)]
pub(super) struct Pool<T> {
    slots: Vec<T>,
    free: Vec<u32>,
}

impl<T> Pool<T> {
    pub fn new(capacity: usize) -> Self {
        Self { slots: Vec::with_capacity(capacity), free: Vec::with_capacity(capacity) }
    }

    pub fn add(&mut self, value: T) -> u32 {
        if let Some(slot) = self.free.pop() {
            self[slot] = value;
            return slot;
        }
        debug_assert!(self.slots.len() < self.slots.capacity(), "the tree's least fill bounds its size");
        self.slots.push(value);
        self.slots.len() as u32 - 1
    }

    #[inline(always)]
    pub fn get(&self, slot: u32) -> Option<&T> {
        self.slots.get(slot as usize)
    }

    pub fn release(&mut self, slot: u32) {
        self.free.push(slot);
    }
}

/// A derived clone would lose the reserve.
impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        let mut pool = Self::new(self.slots.capacity());
        pool.clone_from(self);
        pool
    }

    fn clone_from(&mut self, source: &Self) {
        if self.slots.capacity() < source.slots.capacity() {
            *self = Self::new(source.slots.capacity());
        }
        self.slots.clone_from(&source.slots);
        self.free.clone_from(&source.free);
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.slots[slot as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.slots[slot as usize]
    }
}
