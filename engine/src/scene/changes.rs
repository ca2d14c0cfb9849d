//! What play has changed in maps and labels, whose own data is immutable.

use core::{
    fmt::{self, Write},
    ops::Range,
};

use super::store::Bounded;
use crate::draw::ChangedCell;

/// The changed cells of all maps, sorted by map, row and column.
#[derive(Clone, Debug)]
pub(super) struct ChangedCells {
    maps: Bounded<u16>,
    cells: Bounded<ChangedCell>,
}

impl ChangedCells {
    pub const BYTES_EACH: usize = size_of::<u16>() + size_of::<ChangedCell>();

    pub fn new(limit: u16) -> Self {
        Self {
            maps: Bounded::new(limit.into()),
            cells: Bounded::new(limit.into()),
        }
    }

    pub fn grow(&mut self, limit: u16) {
        self.maps.grow(limit.into());
        self.cells.grow(limit.into());
    }

    fn range(&self, map: u16) -> Range<usize> {
        self.maps.partition_point(|&one| one < map)..self.maps.partition_point(|&one| one <= map)
    }

    pub fn of(&self, map: u16) -> &[ChangedCell] {
        &self.cells[self.range(map)]
    }

    /// Whether there was room. Setting a cell back to `original` frees its place.
    pub fn set(&mut self, map: u16, cell: ChangedCell, original: u16) -> bool {
        let range = self.range(map);
        let found = search(&self.cells[range.clone()], cell.column, cell.row);
        let place = range.start + found.unwrap_or_else(|place| place);
        match (found.is_ok(), cell.value == original) {
            (true, true) => self.remove(place),
            (true, false) => self.cells[place] = cell,
            (false, true) => {}
            (false, false) => {
                return self.maps.insert(place, map) && self.cells.insert(place, cell);
            }
        }
        true
    }

    pub fn retain(&mut self, map: u16, keep: impl Fn(&ChangedCell) -> bool) {
        for place in self.range(map).rev() {
            if !keep(&self.cells[place]) {
                self.remove(place);
            }
        }
    }

    fn remove(&mut self, place: usize) {
        self.maps.remove(place..place + 1);
        self.cells.remove(place..place + 1);
    }
}

#[inline]
pub(super) fn search(cells: &[ChangedCell], column: u16, row: u16) -> Result<usize, usize> {
    cells.binary_search_by_key(&(row, column), |cell| (cell.row, cell.column))
}

/// The texts written into labels, end to end: a node's index, a length, then that many bytes.
#[derive(Clone, Debug)]
pub(super) struct Texts(Bounded<u8>);

const HEADER: usize = 4;

impl Texts {
    pub fn new(limit: u16) -> Self {
        Self(Bounded::new(limit.into()))
    }

    pub fn grow(&mut self, limit: u16) {
        self.0.grow(limit.into());
    }

    fn entry(&self, label: u16) -> Option<Range<usize>> {
        let mut start = 0;
        loop {
            let &[a, b, c, d] = self.0.get(start..)?.first_chunk()?;
            let end = start + HEADER + usize::from(u16::from_le_bytes([c, d]));
            if u16::from_le_bytes([a, b]) == label {
                return Some(start..end);
            }
            start = end;
        }
    }

    pub fn get(&self, label: u16) -> Option<&str> {
        str::from_utf8(&self.0[self.entry(label)?][HEADER..]).ok()
    }

    pub fn remove(&mut self, label: u16) {
        if let Some(entry) = self.entry(label) {
            self.0.remove(entry);
        }
    }

    /// Keeps as many whole letters as fit, and says whether that was all of them.
    pub fn set(&mut self, label: u16, text: &dyn fmt::Display) -> bool {
        self.remove(label);
        let start = self.0.len();
        let [low, high] = label.to_le_bytes();
        if self.append(&[low, high, 0, 0]).is_err() {
            return false;
        }
        let whole = write!(self, "{text}").is_ok();
        let length = (self.0.len() - start - HEADER) as u16;
        self.0[start + 2..start + HEADER].copy_from_slice(&length.to_le_bytes());
        whole
    }

    /// Appends all of `bytes` or none.
    fn append(&mut self, bytes: &[u8]) -> fmt::Result {
        let start = self.0.len();
        if bytes.iter().all(|&byte| self.0.push(byte)) {
            return Ok(());
        }
        self.0.remove(start..self.0.len());
        Err(fmt::Error)
    }
}

impl Write for Texts {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars()
            .try_for_each(|letter| self.append(letter.encode_utf8(&mut [0; 4]).as_bytes()))
    }
}
