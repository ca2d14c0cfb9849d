//! Changing several files, all or none.
//!
//! The new files are written in full to a staging folder inside the project. A journal then lists
//! where they go, each old file is moved into the staging folder and the new one into its place,
//! and the journal is removed. While a journal is there, the change has not happened: whoever
//! finds one that no process holds puts the old files back.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{FileError, Fingerprint, inside, parse_json, paths::is_hidden, read_text};

const STAGE_PREFIX: &str = ".roomsmith-save-";
const JOURNAL: &str = "journal.json";

/// What a file is to hold; without content, it is removed.
pub(super) struct Change<'a> {
    /// From the project's folder.
    pub file: &'a str,
    pub content: Option<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    file: String,
    new: Option<Fingerprint>,
}

/// Writes files in `folder`, all or none. Each is given by its path from there, and its content.
pub fn write_files(folder: &Path, files: Vec<(&str, &[u8])>) -> Result<(), FileError> {
    let changes = files.into_iter().map(|(file, content)| Change {
        file,
        content: Some(content),
    });
    commit(folder, &changes.collect::<Vec<_>>())
}

/// Makes the changes in `folder`, all or none.
pub(super) fn commit(folder: &Path, changes: &[Change]) -> Result<(), FileError> {
    if changes.is_empty() {
        return Ok(());
    }
    let stage = Stage::begin(folder)?;
    let done = stage.prepare(changes).and_then(|()| stage.swap(changes));
    // If this fails too, the journal stays, and the next opening or saving tries again.
    let _ = stage.end();
    done
}

/// Takes back any change that was cut short in `folder`, and waits for one that is under way.
pub(super) fn recover(folder: &Path) -> Result<(), FileError> {
    for path in stages(folder) {
        if path.join(JOURNAL).exists() {
            let stage = Stage::at(folder, path)?;
            step(&stage.path, || where_supported(stage.lock.lock()))?;
            stage.end()?;
        }
    }
    Ok(())
}

fn stages(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with(STAGE_PREFIX)
        })
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
}

struct Stage<'a> {
    folder: &'a Path,
    path: PathBuf,
    /// Held by the process that is saving; the system lets go of it when that process dies.
    lock: File,
}

impl<'a> Stage<'a> {
    fn at(folder: &'a Path, path: PathBuf) -> Result<Self, FileError> {
        let file = path.join("lock");
        let lock = step(&file, || match file.is_file() {
            true => File::open(&file),
            false => File::create_new(&file),
        })?;
        Ok(Self { folder, path, lock })
    }

    fn begin(folder: &'a Path) -> Result<Self, FileError> {
        let path = folder.join(format!("{STAGE_PREFIX}{:08x}", fastrand::u32(..)));
        step(folder, || fs::create_dir_all(&path))?;
        let stage = Self::at(folder, path)?;
        step(&stage.path, || where_supported(stage.lock.lock()))?;
        Ok(stage)
    }

    /// Clears away what killed processes left, and gives way to one that is saving.
    fn end_others(&self) -> Result<(), FileError> {
        for path in stages(self.folder).filter(|path| *path != self.path) {
            let other = Self::at(self.folder, path)?;
            if let Err(TryLockError::WouldBlock) = other.lock.try_lock() {
                return Err(FileError::new(self.folder, "another program is saving it"));
            }
            other.end()?;
        }
        Ok(())
    }

    fn staged(&self, age: &str, index: usize) -> PathBuf {
        self.path.join(format!("{age}-{index}"))
    }

    /// Hidden files are never ours, and a journal that came with a project must not reach `.git`.
    fn target(&self, file: &str) -> Result<PathBuf, FileError> {
        let target = inside(self.folder, file)?;
        match is_hidden(Path::new(file)) {
            true => Err(FileError::new(target, "it is not a file of the project")),
            false => Ok(target),
        }
    }

    fn prepare(&self, changes: &[Change]) -> Result<(), FileError> {
        self.end_others()?;
        write(&self.path.join(".gitignore"), b"*\n", self.folder)?;
        let mut journal = Vec::new();
        for (index, &Change { file, content }) in changes.iter().enumerate() {
            let target = self.target(file)?;
            match fs::metadata(&target) {
                Ok(found) if !found.is_file() => Err(FileError::new(&target, "it is not a file")),
                Ok(found) if found.permissions().readonly() => {
                    Err(FileError::new(&target, "it is read-only"))
                }
                _ => Ok(()),
            }?;
            if let Some(content) = content {
                write(&self.staged("new", index), content, &target)?;
            }
            journal.push(Entry {
                file: file.into(),
                new: content.map(Fingerprint::of),
            });
        }
        let text = serde_json::to_vec(&journal).map_err(|error| FileError::new(JOURNAL, error))?;
        let draft = self.path.join("draft");
        write(&draft, &text, self.folder)?;
        step(self.folder, || fs::rename(draft, self.path.join(JOURNAL)))?;
        sync_folder(&self.path)?;
        sync_folder(self.folder)
    }

    fn swap(&self, changes: &[Change]) -> Result<(), FileError> {
        let mut folders = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let target = self.target(change.file)?;
            let folder = target.parent().unwrap_or(self.folder).to_owned();
            if !folders.contains(&folder) {
                step(&folder, || fs::create_dir_all(&folder))?;
                folders.push(folder);
            }
            if target.symlink_metadata().is_ok() {
                step(&target, || fs::rename(&target, self.staged("old", index)))?;
            }
            if change.content.is_some() {
                step(&target, || fs::rename(self.staged("new", index), &target))?;
            }
        }
        folders.iter().try_for_each(|folder| sync_folder(folder))?;
        step(self.folder, || fs::remove_file(self.path.join(JOURNAL)))
    }

    /// Puts the old files back if the journal is still there, then removes the staging folder.
    fn end(self) -> Result<(), FileError> {
        let journal = self.path.join(JOURNAL);
        if journal.exists() {
            let entries: Vec<Entry> = parse_json(&journal, &read_text(&journal)?)?;
            for (index, entry) in entries.iter().enumerate().rev() {
                self.put_back(index, entry)?;
            }
            step(&journal, || fs::remove_file(&journal))?;
        }
        drop(self.lock);
        // The old files must not go before the journal has, even in a power cut. Without a journal
        // the rest is only litter, which the next save clears away.
        let _ = sync_folder(&self.path)
            .and_then(|()| step(&self.path, || fs::remove_dir_all(&self.path)));
        Ok(())
    }

    /// Can itself be cut short and done again.
    fn put_back(&self, index: usize, entry: &Entry) -> Result<(), FileError> {
        let target = self.target(&entry.file)?;
        let (old, new) = (self.staged("old", index), self.staged("new", index));
        // Anything else in its place was put there since the crash, by the user or by git.
        if entry.new.is_some() && !new.exists() && Fingerprint::of_file(&target) == entry.new {
            step(&target, || fs::rename(&target, new))?;
        }
        if old.symlink_metadata().is_ok() && target.symlink_metadata().is_err() {
            step(&target, || fs::rename(old, &target))?;
        }
        Ok(())
    }
}

/// Writes a file through to the disk. A failure is reported as that of `meant_for`.
fn write(path: &Path, content: &[u8], meant_for: &Path) -> Result<(), FileError> {
    let mut file = step(meant_for, || File::create_new(path))?;
    step(meant_for, || file.write_all(content))?;
    step(meant_for, || file.sync_all())
}

/// Makes the renames in a folder outlast a power cut. Windows has no such call.
fn sync_folder(folder: &Path) -> Result<(), FileError> {
    step(folder, || match cfg!(unix) {
        true => where_supported(File::open(folder)?.sync_all()),
        false => Ok(()),
    })
}

/// Some network and virtual file systems cannot lock a file or sync a folder.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| match error.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    })
}

/// Every file operation goes through here, so that the tests can make each one fail.
fn step<T>(file: &Path, operation: impl FnOnce() -> io::Result<T>) -> Result<T, FileError> {
    #[cfg(test)]
    let operation = || super::tests::next_operation().and_then(|()| operation());
    operation().map_err(|error| FileError::new(file, error))
}
