//! Bringing a folder up to date with an export, without harm to what the user did in it.

mod manifest;
mod record;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use record::{Record, fingerprint};
use roomsmith_project::{
    FileError,
    files::{inside, read_text},
};

use crate::{ExportError, File, Files, Ownership};

/// What it takes to bring a folder up to date. Paths count from the folder.
#[derive(Debug, Default)]
pub struct Update {
    folder: PathBuf,
    /// Files that were edited by hand or are in the way, each with where it is kept.
    set_aside: Vec<(String, String)>,
    /// The hooks of renamed rooms, from and to.
    moved: Vec<(String, String)>,
    removed: Vec<String>,
    written: BTreeMap<String, Vec<u8>>,
    record: Option<Vec<u8>>,
}

impl Update {
    /// Compares the folder with `files`, and changes nothing.
    pub fn plan(folder: &Path, files: &Files) -> Result<Self, ExportError> {
        let mut update = Self {
            folder: folder.into(),
            ..Self::default()
        };
        let old = if folder.join(record::PATH).exists() {
            Record::read(folder)?
        } else if holds_something(folder)? {
            return Err(ExportError::OtherContent(folder.into()));
        } else {
            Record::default()
        };
        let mut new = Record::of(files);
        update.move_hooks(&old, &mut new);
        for (path, file) in files.iter() {
            update.plan_file(path, file, &old)?;
        }
        for (path, written) in old
            .fingerprints
            .iter()
            .filter(|(path, _)| files.get(path).is_none())
        {
            match update.read(path)? {
                Some(found) if fingerprint(path, &found) == *written => {
                    update.removed.push(path.clone())
                }
                Some(_) => update.keep_aside(path),
                None => {}
            }
        }
        for (path, written) in old
            .manifests
            .iter()
            .filter(|(path, _)| files.get(path).is_none())
        {
            match update.read(path)? {
                Some(found) if same(path, &found, written.as_bytes()) => {
                    update.removed.push(path.clone())
                }
                // It has the user's dependencies, and waits for the next export that needs it.
                Some(_) => drop(new.manifests.insert(path.clone(), written.clone())),
                None => {}
            }
        }
        update.record = (new != old).then(|| new.to_bytes());
        Ok(update)
    }

    /// Every path that would change.
    pub fn changes(&self) -> BTreeSet<&str> {
        let moved = self
            .set_aside
            .iter()
            .chain(&self.moved)
            .map(|(from, _)| from);
        moved
            .chain(&self.removed)
            .chain(self.written.keys())
            .map(String::as_str)
            .collect()
    }

    /// What the user should be told about their files.
    pub fn notes(&self) -> Vec<String> {
        let aside = self
            .set_aside
            .iter()
            .map(|(from, to)| format!("{from} held your changes; they are kept in {to}"));
        let moved = self
            .moved
            .iter()
            .map(|(from, to)| format!("{from} followed its room to {to}"));
        aside.chain(moved).collect()
    }

    pub fn apply(&self) -> Result<(), ExportError> {
        // First, so that an export which is cut short still counts as one.
        if !self.folder.join(record::PATH).exists() {
            self.write(record::PATH, &Record::default().to_bytes())?;
        }
        // By way of another name, since two rooms may have swapped theirs.
        let halfway = |path: &str| format!("{path}.moving");
        self.set_aside
            .iter()
            .try_for_each(|(from, to)| self.rename(from, to))?;
        self.moved
            .iter()
            .try_for_each(|(from, _)| self.rename(from, &halfway(from)))?;
        self.moved
            .iter()
            .try_for_each(|(from, to)| self.rename(&halfway(from), to))?;
        self.written
            .iter()
            .try_for_each(|(path, bytes)| self.write(path, bytes))?;
        for path in &self.removed {
            let path = self.inside(path)?;
            fs::remove_file(&path).map_err(ExportError::at(&path))?;
            // Only an empty folder can be removed, so the first failure ends the climb.
            let mut folders = path
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.folder);
            let _ = folders.try_for_each(fs::remove_dir);
        }
        self.record
            .iter()
            .try_for_each(|bytes| self.write(record::PATH, bytes))
    }

    fn move_hooks(&mut self, old: &Record, new: &mut Record) {
        for (room, from) in old
            .hooks
            .iter()
            .filter(|(_, path)| self.folder.join(path).exists())
        {
            match new.hooks.get(room) {
                Some(to) if to != from => self.moved.push((from.clone(), to.clone())),
                Some(_) => {}
                // Its room is deleted. Should that be undone, the hooks are found again.
                None if !new.hooks.values().any(|path| path == from) => {
                    drop(new.hooks.insert(*room, from.clone()))
                }
                None => {}
            }
        }
        for (_, to) in self.moved.clone() {
            if self.folder.join(&to).exists() && !self.moves_away(&to) {
                self.keep_aside(&to);
            }
        }
    }

    fn moves_away(&self, path: &str) -> bool {
        self.moved.iter().any(|(from, _)| from == path)
    }

    fn plan_file(&mut self, path: &str, file: &File, old: &Record) -> Result<(), ExportError> {
        if self.moved.iter().any(|(_, to)| to == path) {
            return Ok(());
        }
        let Some(found) = self.read(path)?.filter(|_| !self.moves_away(path)) else {
            self.written.insert(path.into(), file.bytes.clone());
            return Ok(());
        };
        if same(path, &found, &file.bytes) {
            return Ok(());
        }
        let untouched = old.fingerprints.get(path) == Some(&fingerprint(path, &found));
        let bytes = match file.ownership {
            Ownership::Generated | Ownership::Seed if untouched => file.bytes.clone(),
            Ownership::Generated => {
                self.keep_aside(path);
                file.bytes.clone()
            }
            Ownership::Manifest => match old.manifests.get(path).map_or("", String::as_str) {
                written if written.as_bytes() == file.bytes => return Ok(()),
                written if same(path, &found, written.as_bytes()) => file.bytes.clone(),
                written => {
                    let (own, new) = (self.folder.join(path), String::from_utf8_lossy(&file.bytes));
                    let merged = manifest::merge(&read_text(&own)?, written, &new);
                    merged.map_err(|error| FileError::new(own, error))?.into()
                }
            },
            Ownership::Seed | Ownership::Users | Ownership::Hooks(_) => return Ok(()),
        };
        self.written.insert(path.into(), bytes);
        Ok(())
    }

    fn keep_aside(&mut self, path: &str) {
        let (mut aside, mut number) = (format!("{path}.edited"), 1);
        while self.folder.join(&aside).exists() {
            number += 1;
            aside = format!("{path}.edited-{number}");
        }
        self.set_aside.push((path.into(), aside));
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, ExportError> {
        let path = self.folder.join(path);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(ExportError::at(path)),
        }
    }

    /// The full path, unless a link on the way would lead elsewhere.
    fn inside(&self, path: &str) -> Result<PathBuf, FileError> {
        inside(&self.folder, path)
            .map_err(|outside| FileError::new(outside.file, "a link leads it out of the export"))
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), ExportError> {
        fs::rename(self.inside(from)?, self.inside(to)?)
            .map_err(ExportError::at(self.folder.join(from)))
    }

    /// Whole or not at all: a manifest holds the user's work too.
    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), ExportError> {
        let partial = format!("{path}.partial");
        let full = self.inside(&partial)?;
        let _ = fs::remove_file(&full);
        (full.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&full, bytes))
            .map_err(ExportError::at(self.folder.join(path)))?;
        self.rename(&partial, path)
    }
}

fn same(path: &str, one: &[u8], other: &[u8]) -> bool {
    one == other || fingerprint(path, one) == fingerprint(path, other)
}

/// What git and file managers leave in an empty folder does not count.
fn holds_something(folder: &Path) -> Result<bool, ExportError> {
    let ignored = [".git", ".DS_Store", "Thumbs.db", "desktop.ini"];
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        entries => Ok((entries.map_err(ExportError::at(folder))?.flatten())
            .any(|entry| !ignored.iter().any(|name| entry.file_name() == *name))),
    }
}
