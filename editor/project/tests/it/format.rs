//! What every later release must keep to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use roomsmith_project::{
    Store, check,
    files::{FORMAT, project_schema, room_schema},
};
use serde_json::Value;

use crate::folder::files;

/// A project that was saved by the release that brought in that format. It is never edited.
pub fn frozen(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/format-{format}"))
}

#[test]
fn the_published_schemas_are_fresh() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/schema");
    for (file, schema) in [
        ("project.json", project_schema()),
        ("room.json", room_schema()),
    ] {
        let path = folder.join(file.replace(".json", ".schema.json"));
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &schema).unwrap();
        }
        assert!(
            fs::read(path).unwrap() == schema,
            "run this test with UPDATE_SCHEMAS=1"
        );
    }
}

/// Whether `new` has every value of `old`. A later release may add keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| keeps(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn the_frozen_project_of_each_format_opens_whole() {
    for format in 1..=FORMAT {
        let opened = Store::open(&frozen(format)).unwrap();
        assert_eq!(opened.store.unread(), []);
        assert_eq!(check(&opened.project, &opened.images), []);
    }
}

#[test]
fn saving_the_frozen_project_loses_no_value() {
    let copy = tempfile::tempdir().unwrap();
    Store::create(copy.path(), &Store::open(&frozen(FORMAT)).unwrap().project).unwrap();
    let saved = files(copy.path());
    for (file, old) in files(&frozen(FORMAT))
        .iter()
        .filter(|(file, _)| !file.starts_with("art"))
    {
        let [new, old] = [&saved[file], old].map(|text| serde_json::from_slice(text).unwrap());
        assert!(keeps(&new, &old), "{}", file.display());
    }
}
