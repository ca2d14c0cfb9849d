//! Where in its file a part of the project stands.

use std::collections::HashMap;

use super::{FileError, Store, read_text};
use crate::{Place, Problem};

/// Finds the lines of places in the saved files, reading each file once.
pub struct Lines<'a> {
    store: &'a Store,
    files: HashMap<String, Index>,
}

/// The lines on which each key, or each id, stands.
type Index = HashMap<String, Vec<usize>>;

impl<'a> Lines<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            files: HashMap::new(),
        }
    }

    /// The problem's message, with its file and line.
    pub fn locate(&mut self, problem: &Problem) -> FileError {
        let file = self.store.file_of(problem.place);
        FileError {
            line: self.line_of(problem.place),
            ..FileError::new(self.store.folder().join(file), &problem.message)
        }
    }

    /// Counted from 1. Of two parts with the same id, it finds the later.
    fn line_of(&mut self, place: Place) -> Option<usize> {
        let file = self.store.file_of(place);
        let index = self.files.entry(file).or_insert_with_key(|file| {
            index(&read_text(&self.store.folder().join(file)).unwrap_or_default())
        });
        let word = match place {
            Place::Game => "game".into(),
            Place::Board => "board".into(),
            Place::Tileset(id) => id.to_string(),
            Place::Sprite(id) => id.to_string(),
            Place::Font(id) => id.to_string(),
            Place::Sound(id) => id.to_string(),
            Place::Tune(id) => id.to_string(),
            Place::Prefab(id) => id.to_string(),
            Place::Room(id) => id.to_string(),
            Place::Layer(_, id) | Place::Cell(_, id, _) => id.to_string(),
            Place::Object(_, id) => id.to_string(),
        };
        let line = *index.get(&word)?.last()?;
        let row = match place {
            Place::Cell(.., cell) => index.get(&cell.y.to_string()),
            _ => None,
        };
        let after = row.and_then(|lines| lines.iter().find(|&&row| row >= line));
        Some(after.copied().unwrap_or(line))
    }
}

fn index(text: &str) -> Index {
    let mut index = Index::new();
    for (number, line) in (1..).zip(text.lines()) {
        let pieces: Vec<_> = line.split('"').collect();
        for (at, pair) in pieces.windows(2).enumerate() {
            let word = match pair[0] {
                _ if !pair[1].trim_start().starts_with(':') => None,
                "id" => pieces.get(at + 2).map(|id| id.to_lowercase()),
                key => Some(key.to_owned()),
            };
            if let Some(word) = word {
                index.entry(word).or_default().push(number);
            }
        }
    }
    index
}
