//! Unsaved work, kept outside the project so that it outlasts a crash.
//!
//! It is a copy of the project without its art, saved like any other: whole or not at all, and
//! only the files that changed.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{FileError, Fingerprint, SaveError, Store, parse_json, read_text, write_files};
use crate::Project;

/// What the project's own files were when the copy was last written.
const BASIS: &str = "basis.json";

/// The copy of one editor. Dropping it leaves it to be found.
#[derive(Debug)]
pub struct Recovery {
    copy: Store,
    /// Tells a running editor's copy from one that a crash left behind.
    lock: File,
}

/// What a crash left behind.
#[derive(Debug)]
pub struct Recovered {
    pub recovery: Recovery,
    pub project: Project,
    pub written: SystemTime,
    /// The project's files that have changed since.
    pub changed_since: Vec<String>,
}

/// Where the copies of a project are, under `root`.
fn copies_of(root: &Path, project: &Store) -> PathBuf {
    let folder = project
        .folder()
        .canonicalize()
        .unwrap_or_else(|_| project.folder().into());
    root.join(format!(
        "{:08x}",
        crc32fast::hash(folder.as_os_str().as_encoded_bytes())
    ))
}

fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

impl Recovery {
    /// An empty copy, under `root`, for the project that `store` keeps.
    pub fn begin(root: &Path, store: &Store) -> Result<Self, FileError> {
        let folder = copies_of(root, store).join(format!("{:08x}", fastrand::u32(..)));
        Ok(Self {
            lock: lock(&folder).map_err(|error| FileError::new(&folder, error))?,
            copy: Store::new(folder),
        })
    }

    pub fn write(&mut self, project: &Project, store: &Store) -> Result<(), SaveError> {
        self.copy.save(project)?;
        let basis = serde_json::to_vec(store.fingerprints());
        let basis = basis.map_err(|error| FileError::new(BASIS, error))?;
        Ok(write_files(self.copy.folder(), vec![(BASIS, &basis)])?)
    }

    /// Removes the copy. One that cannot be removed is only offered again.
    pub fn discard(self) {
        drop(self.lock);
        let folder = self.copy.folder();
        let _ = fs::remove_dir_all(folder);
        let _ = folder.parent().map(fs::remove_dir);
    }

    /// The newest copy that no running editor holds, and that differs from the saved project.
    pub fn find(root: &Path, store: &Store) -> Option<Recovered> {
        let folders = copies_of(root, store).read_dir().ok()?.flatten();
        let found = folders.filter_map(|entry| Self::read(&entry.path(), store));
        found.max_by_key(|found| found.written)
    }

    fn read(folder: &Path, store: &Store) -> Option<Recovered> {
        let lock = lock(folder).ok()?;
        let opened = Store::open(folder).ok()?;
        let (mut project, recovery) = (
            opened.project,
            Self {
                copy: opened.store,
                lock,
            },
        );
        let file = folder.join(BASIS);
        let basis = read_text(&file).and_then(|text| parse_json(&file, &text));
        let basis: BTreeMap<String, Option<Fingerprint>> = basis.unwrap_or_default();
        let now = store.fingerprints();
        let changed = now.keys().filter(|&file| basis.get(file) != now.get(file));
        let changed_since: Vec<_> = changed.cloned().collect();
        // A room that has come or been mended since is not one that the designer deleted.
        for room in store.saved().into_iter().flat_map(|saved| &saved.rooms) {
            let file = store.file_of(crate::Place::Room(room.id));
            if project.room(room.id).is_none() && changed_since.contains(&file) {
                project.rooms.push(room.clone());
            }
        }
        project.sort_rooms();
        store.share_with(&mut project);
        if store.is_saved(&project) {
            recovery.discard();
            return None;
        }
        let written = file.metadata().or_else(|_| folder.metadata());
        Some(Recovered {
            recovery,
            project,
            written: written.and_then(|metadata| metadata.modified()).ok()?,
            changed_since,
        })
    }
}
