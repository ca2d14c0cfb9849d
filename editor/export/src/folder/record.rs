use std::{collections::BTreeMap, path::Path};

use roomsmith_project::{
    FileError, RoomId,
    files::{parse_json, read_text},
};
use serde::{Deserialize, Serialize};

use crate::{Files, Ownership};

pub const PATH: &str = ".roomsmith-export.json";

/// What the last export wrote, by which the next one tells the user's changes from its own.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub fingerprints: BTreeMap<String, String>,
    /// In full, since a merge needs to know which keys were generated.
    pub manifests: BTreeMap<String, String>,
    pub hooks: BTreeMap<RoomId, String>,
}

impl Record {
    pub fn of(files: &Files) -> Self {
        let mut record = Self::default();
        for (path, file) in files.iter() {
            let path = path.to_owned();
            match file.ownership {
                Ownership::Generated | Ownership::Seed => record
                    .fingerprints
                    .insert(path.clone(), fingerprint(&path, &file.bytes)),
                Ownership::Manifest => record
                    .manifests
                    .insert(path, String::from_utf8_lossy(&file.bytes).into()),
                Ownership::Hooks(room) => record.hooks.insert(room, path),
                Ownership::Users => None,
            };
        }
        record
    }

    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let file = folder.join(PATH);
        let record: Self = parse_json(&file, &read_text(&file)?)?;
        let mut paths = record
            .fingerprints
            .keys()
            .chain(record.manifests.keys())
            .chain(record.hooks.values());
        match paths.find(|path| !stays_inside(path)) {
            Some(path) => Err(FileError::new(
                file,
                format!("{path:?} leads out of the export"),
            )),
            None => Ok(record),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into()
    }
}

/// By its spelling alone. Links are looked for only when a file is to be changed.
fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|name| !matches!(name, "" | "." | ".."))
}

/// Line ends do not count, except in binary files.
pub fn fingerprint(path: &str, bytes: &[u8]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    match path.ends_with(".bin") {
        false => (bytes.split(|&byte| byte == b'\r')).for_each(|piece| checksum.update(piece)),
        true => checksum.update(bytes),
    }
    format!("{:08x}", checksum.finalize())
}
