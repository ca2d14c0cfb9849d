//! What could not be carried over, and what had to be guessed.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    path::{Path, PathBuf},
};

/// How many of a note's places are named; the rest are counted.
const PLACES_NAMED: usize = 8;

/// Something that the designer should know about one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub file: PathBuf,
    pub text: String,
    /// The first few places in the file that it holds for.
    pub places: Vec<String>,
    pub more_places: usize,
}

impl Note {
    /// Its places, in words.
    pub fn place(&self) -> String {
        match self.more_places {
            0 => self.places.join("; "),
            more => format!("{} and {more} more", self.places.join("; ")),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}: {}",
            self.file.display(),
            self.place(),
            self.text
        )
    }
}

/// Gathers notes, making one of those that say the same about a file.
#[derive(Default)]
pub(crate) struct Notes {
    pub list: Vec<Note>,
    index: HashMap<(PathBuf, String), usize>,
    seen: HashSet<(usize, String)>,
}

impl Notes {
    pub fn add(&mut self, file: &Path, place: impl fmt::Display, text: impl Into<String>) {
        let entry = self.index.entry((file.into(), text.into()));
        let index = *entry.or_insert_with_key(|(file, text)| {
            self.list.push(Note {
                file: file.clone(),
                text: text.clone(),
                places: Vec::new(),
                more_places: 0,
            });
            self.list.len() - 1
        });
        let (note, place) = (&mut self.list[index], place.to_string());
        match self.seen.insert((index, place.clone())) {
            true if note.places.len() < PLACES_NAMED => note.places.push(place),
            true => note.more_places += 1,
            false => {}
        }
    }
}
