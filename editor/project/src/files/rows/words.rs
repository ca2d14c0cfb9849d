//! The text of one row.
//!
//! A row is a list of words: `.` for an empty cell or `column,row` and flips for a tile, either
//! followed by `*count` to repeat it. A tile has `tileset:` in front where its tileset differs
//! from that of the tile before it. Empty cells at the end are left out.

use crate::{Flip, Slot, Tile, TilesetId, limits};

pub(super) fn spell_row(cells: &[Option<Tile>]) -> String {
    let used = cells
        .iter()
        .rposition(Option::is_some)
        .map_or(0, |last| last + 1);
    let mut text = String::with_capacity(6 * used);
    let mut tileset = None;
    for run in cells[..used].chunk_by(PartialEq::eq) {
        match run[0] {
            None => text.push('.'),
            Some(tile) if tileset != Some(tile.tileset) => {
                tileset = Some(tile.tileset);
                text.push_str(&tile.to_string());
            }
            Some(tile) => {
                let (slot, flip) = (tile.slot(), tile.flip());
                push_number(&mut text, slot.column.into());
                text.push(',');
                push_number(&mut text, slot.row.into());
                for (flipped, letter) in [(flip.x, 'x'), (flip.y, 'y'), (flip.diagonal, 'd')] {
                    if flipped {
                        text.push(letter);
                    }
                }
            }
        }
        if run.len() > 1 {
            text.push('*');
            push_number(&mut text, run.len());
        }
        text.push(' ');
    }
    text.pop();
    text
}

/// Several times quicker than `write!`, which matters for millions of cells.
#[inline]
fn push_number(text: &mut String, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// The rest of a row's text.
struct Words<'a> {
    rest: &'a [u8],
    tileset: Option<TilesetId>,
}

impl Words<'_> {
    fn take(&mut self, wanted: u8) -> bool {
        let found = self.rest.first() == Some(&wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn number(&mut self) -> Option<u16> {
        let mut number = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            let tens = number.unwrap_or(0u16).checked_mul(10)?;
            number = Some(tens.checked_add((digit - b'0').into())?);
            self.rest = rest;
        }
        number
    }

    fn tile(&mut self) -> Option<Tile> {
        // The colon may also belong to the next word, after a short one.
        if let Some((id, [b':', rest @ ..])) = self.rest.split_at_checked(8)
            && id.iter().all(u8::is_ascii_hexdigit)
        {
            self.tileset = Some(str::from_utf8(id).ok()?.parse().ok()?);
            self.rest = rest;
        }
        let column = self.number()?;
        let row = self.take(b',').then(|| self.number())??;
        let flip = Flip {
            x: self.take(b'x'),
            y: self.take(b'y'),
            diagonal: self.take(b'd'),
        };
        let tileset = self
            .tileset
            .filter(|_| column.max(row) < limits::SHEET_SLOTS)?;
        Some(Tile::new(tileset, Slot::new(column, row)).with_flip(flip))
    }

    /// A cell, and how often it repeats.
    fn run(&mut self) -> Option<(Option<Tile>, usize)> {
        let cell = if self.take(b'.') {
            None
        } else {
            Some(self.tile()?)
        };
        let count = if self.take(b'*') { self.number()? } else { 1 };
        (self.take(b' ') || self.rest.is_empty()).then_some((cell, count.into()))
    }
}

/// The tiles that short words have stood for. A map repeats a few words, and looking one up is
/// several times quicker than parsing it.
pub(super) struct Recent(Box<[Option<(u64, Tile)>; 1024]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Box::new([None; 1024]))
    }
}

impl Recent {
    /// The word at the start, with the space after it, as a number; and its length.
    fn short_word(rest: &[u8]) -> Option<(u64, usize)> {
        const EACH: u64 = u64::from_le_bytes([1; 8]);
        let bytes = u64::from_le_bytes(*rest.first_chunk()?);
        // Taking one from each byte sets the top bit of the first that was a space.
        let others = bytes ^ (EACH * u64::from(b' '));
        let spaces = others.wrapping_sub(EACH) & !others & (EACH << 7);
        let word = bytes & (spaces ^ spaces.checked_sub(1)?);
        Some((word, spaces.trailing_zeros() as usize / 8 + 1))
    }

    fn entry(&mut self, word: u64) -> &mut Option<(u64, Tile)> {
        &mut self.0[(word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize]
    }
}

pub(super) fn read_row(
    text: &str,
    columns: usize,
    cells: &mut Vec<Option<Tile>>,
    recent: &mut Recent,
) -> Result<(), String> {
    let mut words = Words {
        rest: text.as_bytes(),
        tileset: None,
    };
    cells.clear();
    while !words.rest.is_empty() {
        let short = Recent::short_word(words.rest);
        if let (Some((word, length)), Some(tileset)) = (short, words.tileset)
            && let Some((known, mut tile)) = *recent.entry(word)
            && known == word
            && cells.len() < columns
        {
            tile.tileset = tileset;
            cells.push(Some(tile));
            words.rest = &words.rest[length..];
            continue;
        }
        if words.take(b' ') {
            continue;
        }
        let start = text.len() - words.rest.len();
        let Some((cell, count)) = words.run() else {
            let word = text[start..].split(' ').next().unwrap_or_default();
            return Err(format!(
                "has {word:?} where it needs \".\" or a tile, such as \"1f2e3d4c:3,1\" for the \
                 first and \"3,1x*4\" after it"
            ));
        };
        if cells.len() + count > columns {
            return Err(format!("is longer than the grid's {columns} columns"));
        }
        cells.resize(cells.len() + count, cell);
        if let (Some((word, _)), Some(tile), 1) = (short, cell, count) {
            *recent.entry(word) = Some((word, tile));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_names_each_tileset_once_and_counts_repeats() {
        let text = ".*2 000000aa:1,20*3 0,0xd . 000000bb:4,4y 000000aa:1,20";
        let mut cells = Vec::new();
        read_row(text, 12, &mut cells, &mut Recent::default()).unwrap();
        let [a, turned, b] =
            ["000000aa:1,20", "000000aa:0,0xd", "000000bb:4,4y"].map(|tile| tile.parse().ok());
        assert_eq!(cells, [None, None, a, a, a, turned, None, b, a]);
        cells.push(None);
        assert_eq!(spell_row(&cells), text);
    }

    #[test]
    fn a_word_that_comes_again_takes_the_tileset_of_its_place() {
        let text = "000000aa:0,0 1,2x 000000bb:0,0 1,2x 1,2 1,2x*2 1,2x 000000aa:0,0";
        let mut cells = Vec::new();
        read_row(text, 9, &mut cells, &mut Recent::default()).unwrap();
        assert_eq!(spell_row(&cells), text.replace("*2 1,2x", "*3"));
    }

    #[test]
    fn a_wrong_row_is_refused() {
        for text in [
            "1,1",
            "000000aa:1",
            "000000aa:1,16384",
            ".*5",
            ".x",
            ". é",
            ".*99999",
        ] {
            assert!(
                read_row(text, 4, &mut Vec::new(), &mut Recent::default()).is_err(),
                "{text}"
            );
        }
    }
}
