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
