use std::{collections::BTreeMap, path::Path};

use roomsmith_project::RoomId;
use serde::{Deserialize, Serialize};

use crate::{ExportError, Files, Ownership};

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

    pub fn parse(folder: &Path, bytes: &[u8]) -> Result<Self, ExportError> {
        let unreadable = |cause| ExportError::Unreadable {
            path: folder.join(PATH),
            cause,
        };
        let record: Self =
            serde_json::from_slice(bytes).map_err(|error| unreadable(error.to_string()))?;
        let mut paths = record
            .fingerprints
            .keys()
            .chain(record.manifests.keys())
            .chain(record.hooks.values());
        match paths.find(|path| !stays_inside(path)) {
            Some(path) => Err(unreadable(format!("{path:?} leads out of the export"))),
            None => Ok(record),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into()
    }
}

fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|name| !matches!(name, "" | "." | ".."))
}

/// FNV-1a, which no new release of Rust changes. Line ends do not count, except in binary files.
pub fn fingerprint(path: &str, bytes: &[u8]) -> String {
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01B3);
    let start = 0xCBF2_9CE4_8422_2325;
    let hash = if path.ends_with(".bin") {
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|&word| u32::from_le_bytes(word).into());
        words
            .chain(rest.iter().map(|&byte| byte.into()))
            .fold(start, mix)
    } else {
        bytes
            .iter()
            .filter(|&&byte| byte != b'\r')
            .map(|&byte| byte.into())
            .fold(start, mix)
    };
    format!("{hash:016x}")
}
