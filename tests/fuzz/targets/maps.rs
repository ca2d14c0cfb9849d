//! A folder in which a fuzzed map finds the art, tileset, template and level that the seeds name.

use std::{fs, path::Path, sync::LazyLock};

use roomsmith_project::Project;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let sets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../editor/import/tests/maps/sets");
    fs::create_dir(folder.path().join("sets")).unwrap();
    for entry in sets.read_dir().unwrap().flatten() {
        fs::copy(
            entry.path(),
            folder.path().join("sets").join(entry.file_name()),
        )
        .unwrap();
    }
    image::RgbaImage::new(32, 32)
        .save(folder.path().join("sheet.png"))
        .unwrap();
    folder
});

/// Imports it, then imports it again over the result. Nothing is saved.
pub fn import(name: &str, content: &[u8]) {
    let files = [FOLDER.path().join(name)];
    fs::write(&files[0], content).unwrap();
    let game = FOLDER.path().join("game");
    let into = |project: &Project| roomsmith_import::import(&files, project, &game, &|_| {});
    if let Ok(first) = into(&Project::default()) {
        into(&first.project).unwrap();
    }
}
