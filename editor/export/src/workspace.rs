//! What surrounds the game: the workspace, the engine's source and the desktop program.

use include_dir::{Dir, include_dir};
use roomsmith_engine::input::Button;
use roomsmith_project::Project;
use serde_json::json;

use crate::{ExportError, Files, Ownership, Templates};

static ENGINE_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../engine/src");
const ENGINE_MANIFEST: &str = include_str!("../../../engine/Cargo.toml");

pub fn add(
    files: &mut Files,
    templates: &Templates,
    project: &Project,
    has_firmware: bool,
) -> Result<(), ExportError> {
    use Ownership::{Generated, Manifest, Seed};

    files.add("engine/Cargo.toml", Generated, ENGINE_MANIFEST);
    let mut folders = vec![&ENGINE_SOURCE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            files.add(format!("engine/src/{path}"), Generated, file.contents());
        }
    }

    let buttons =
        Button::ALL.map(|button| json!({ "name": button, "keys": project.game.keys.keys(button) }));
    let values =
        json!({ "name": project.game.name, "has_firmware": has_firmware, "buttons": buttons });
    for (path, ownership, template) in [
        ("Cargo.toml", Manifest, "workspace/Cargo.toml.tera"),
        ("Cargo.lock", Seed, "workspace/Cargo.lock"),
        (".gitignore", Seed, "workspace/gitignore"),
        ("README.md", Seed, "workspace/README.md.tera"),
        ("desktop/Cargo.toml", Manifest, "desktop/Cargo.toml.tera"),
        ("desktop/src/keys.rs", Generated, "desktop/src/keys.rs.tera"),
        ("desktop/src/main.rs", Generated, "desktop/src/main.rs.tera"),
        (
            "desktop/src/save_file.rs",
            Generated,
            "desktop/src/save_file.rs",
        ),
        (
            "desktop/src/speaker.rs",
            Generated,
            "desktop/src/speaker.rs",
        ),
        (
            "desktop/src/window.rs",
            Generated,
            "desktop/src/window.rs.tera",
        ),
    ] {
        let text = if template.ends_with(".tera") {
            templates.render(template, &values)
        } else {
            templates.source(template)
        };
        files.add(path, ownership, text?);
    }
    Ok(())
}
