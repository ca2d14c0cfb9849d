//! Where an exported desktop game keeps its save.

#[path = "../../../../codegen-templates/desktop/src/save_file.rs"]
mod exported;

use std::fs;

use exported::SaveFile;
use roomsmith_engine::save::SaveStore;
use tempfile::TempDir;

#[test]
fn each_game_has_one_file_of_its_own_whatever_its_name() {
    let data = TempDir::new().unwrap();
    let long = "タイトル".repeat(50);
    let names = ["Foxtrot", "../up", "con", "", &long];
    for name in names {
        let mut save = SaveFile::new(data.path(), name);
        assert_eq!(save.read(), Ok(Vec::new()));
        save.write(b"old").unwrap();
        save.write(name.as_bytes()).unwrap();
    }
    for name in names {
        assert_eq!(SaveFile::new(data.path(), name).read(), Ok(name.into()));
    }
    assert_eq!(fs::read_dir(data.path()).unwrap().count(), 1);
    let files = fs::read_dir(data.path().join("roomsmith-games")).unwrap();
    assert_eq!(files.count(), names.len());
}

#[test]
fn a_write_that_fails_names_the_file_and_keeps_the_old_save() {
    let data = TempDir::new().unwrap();
    let mut save = SaveFile::new(data.path(), "Game");
    save.write(b"old").unwrap();
    fs::create_dir(data.path().join("roomsmith-games/Game-save.new")).unwrap();
    assert!(save.write(b"new").unwrap_err().contains("Game-save.bin"));
    assert_eq!(save.read(), Ok(b"old".into()));
}
