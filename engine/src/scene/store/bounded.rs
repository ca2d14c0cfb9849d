use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

/// A list that never allocates after it is made, nor does a clone of it.
#[derive(Debug)]
pub struct Bounded<T> {
    items: Vec<T>,
    limit: usize,
}

impl<T> Bounded<T> {
    pub fn new(limit: usize) -> Self {
        Self {
            items: Vec::with_capacity(limit),
            limit,
        }
    }

    pub fn is_full(&self) -> bool {
        self.items.len() >= self.limit
    }

    /// Whether there was room.
    #[inline]
    pub fn push(&mut self, item: T) -> bool {
        let fits = !self.is_full();
        if fits {
            self.items.push(item);
        }
        fits
    }

    /// Whether there was room.
    pub fn insert(&mut self, index: usize, item: T) -> bool {
        let fits = !self.is_full();
        if fits {
            self.items.insert(index, item);
        }
        fits
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.items.drain(range);
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// How many more items fit.
    pub fn room(&self) -> usize {
        self.limit - self.items.len()
    }

    /// Adds as many of `items` as fit.
    pub fn extend(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items.take(self.room()));
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// Raises the limit to at least `limit`, which allocates.
    pub fn grow(&mut self, limit: usize) {
        self.limit = self.limit.max(limit);
        self.items.reserve(self.limit - self.items.len());
    }

    /// Grows, if it must, until `more` items fit.
    pub fn reserve(&mut self, more: usize) {
        self.grow(self.items.len() + more);
    }
}

impl<T: Clone> Clone for Bounded<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.limit);
        copy.items.extend_from_slice(&self.items);
        copy
    }
}

impl<T> Deref for Bounded<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Bounded<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
