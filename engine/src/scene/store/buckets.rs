use alloc::{vec, vec::Vec};

use super::NOTHING;

/// Finds a pool's indices by a key that several may share.
#[derive(Clone, Debug)]
pub struct Buckets {
    heads: Vec<u16>,
    links: Vec<Link>,
    shift: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    key: u32,
    next: u16,
    /// [`NOTHING`] at the head of a chain, [`UNFILED`] outside all chains.
    previous: u16,
}

const UNFILED: u16 = NOTHING - 1;

impl Buckets {
    pub fn new(limit: u16) -> Self {
        let heads = Self::heads_for(limit);
        let unfiled = Link {
            key: 0,
            next: NOTHING,
            previous: UNFILED,
        };
        Self {
            heads: vec![NOTHING; heads],
            links: vec![unfiled; limit.into()],
            shift: 32 - heads.ilog2(),
        }
    }

    pub fn grow(&mut self, limit: u16) {
        if usize::from(limit) > self.limit() {
            let old = core::mem::replace(self, Self::new(limit));
            for index in 0..old.limit() as u16 {
                if let Some(key) = old.key(index) {
                    self.file(index, key);
                }
            }
        }
    }

    fn heads_for(limit: u16) -> usize {
        (usize::from(limit) * 3 / 2).next_power_of_two().max(2)
    }

    pub fn heap_bytes(limit: u16) -> usize {
        Self::heads_for(limit) * size_of::<u16>() + usize::from(limit) * size_of::<Link>()
    }

    pub fn limit(&self) -> usize {
        self.links.len()
    }

    #[inline]
    fn bucket(&self, key: u32) -> usize {
        (key.wrapping_mul(0x9E37_79B1) >> self.shift) as usize
    }

    #[inline]
    pub fn key(&self, index: u16) -> Option<u32> {
        let link = self.links[usize::from(index)];
        (link.previous != UNFILED).then_some(link.key)
    }

    /// Files `index` under `key` and no other.
    pub fn file(&mut self, index: u16, key: u32) {
        self.remove(index);
        let bucket = self.bucket(key);
        let next = core::mem::replace(&mut self.heads[bucket], index);
        self.links[usize::from(index)] = Link {
            key,
            next,
            previous: NOTHING,
        };
        if let Some(next) = self.links.get_mut(usize::from(next)) {
            next.previous = index;
        }
    }

    pub fn remove(&mut self, index: u16) {
        let link = self.links[usize::from(index)];
        match link.previous {
            UNFILED => return,
            NOTHING => {
                let bucket = self.bucket(link.key);
                self.heads[bucket] = link.next;
            }
            previous => self.links[usize::from(previous)].next = link.next,
        }
        if let Some(next) = self.links.get_mut(usize::from(link.next)) {
            next.previous = link.previous;
        }
        self.links[usize::from(index)].previous = UNFILED;
    }

    /// The indices filed under `key`, the latest first.
    #[inline]
    pub fn find(&self, key: u32) -> impl Iterator<Item = u16> {
        let mut next = self.heads[self.bucket(key)];
        core::iter::from_fn(move || {
            loop {
                let index = next;
                let link = self.links.get(usize::from(index))?;
                next = link.next;
                if link.key == key {
                    return Some(index);
                }
            }
        })
    }
}
