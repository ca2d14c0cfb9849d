//! The user's Rust in an export.

use std::{fs, path::Path};

use roomsmith_project::{Project, files::read_text};

use crate::{Templates, folder_of};

pub const FOLDER: &str = "game/src/hooks";
pub const ROOM_TEMPLATE: &str = "game/hooks.rs.tera";
pub const GAME_TEMPLATE: &str = "game/game_hooks.rs.tera";

/// Whether the project's export has hooks that the user has written something in.
pub fn has_own_hooks(project: &Project, folder: &Path) -> bool {
    let Ok(Ok(files)) = folder_of(project, folder).map(|export| fs::read_dir(export.join(FOLDER)))
    else {
        return false;
    };
    let templates = Templates::of_project(folder);
    let blank =
        [ROOM_TEMPLATE, GAME_TEMPLATE].map(|name| templates.source(name).unwrap_or_default());
    let is_blank = |text: &str| {
        blank
            .iter()
            .any(|blank| blank.split_whitespace().eq(text.split_whitespace()))
    };
    (files.flatten().map(|file| file.path()))
        .filter(|path| path.extension() == Some("rs".as_ref()))
        .any(|path| read_text(&path).is_ok_and(|text| !is_blank(&text)))
}
