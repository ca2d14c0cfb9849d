//! The commands that change which project is open.

use egui::Key;
use roomsmith_project::{FileError, Opened, Store, files::PROJECT_FILE};

use super::{NewProject, shorten, title};
use crate::{
    commands::{Command, ctrl},
    safety::leave,
    samples::Sample,
    shell::{Editor, FileFilter, Notice},
    theme::Icon,
};

const PROJECTS: FileFilter = FileFilter {
    name: "Roomsmith project (project.json)",
    extensions: &["json"],
};

pub static NEW: Command = Command::window("New project…", Icon::FilePlus, |editor| {
    editor.start.new_project = Some(NewProject::new(
        Sample::ALL[0],
        &editor.preferences.projects,
    ));
})
.keys(&[ctrl(Key::N)]);

pub static OPEN: Command = Command::window("Open project…", Icon::FolderOpen, |editor| {
    editor.dialogs.start_in(&editor.preferences.projects);
    if let Some(path) = editor.dialogs.open_file("Open a project", PROJECTS) {
        leave(editor, move |editor| editor.open(&path));
    }
})
.keys(&[ctrl(Key::O)]);

pub static CLOSE: Command = Command::new("Close project", Icon::House, |_, cx| {
    cx.later(|editor| leave(editor, |editor| editor.workspace = None));
})
.help("Goes back to the start screen, with its recent projects.")
.keys(&[ctrl(Key::W)]);

pub static TRY: Command = Command::window("Play the platformer", Icon::Play, |editor| {
    leave(editor, |editor| {
        match open_own_copy(editor, Sample::ALL[0]) {
            Ok(opened) => {
                editor.notify(Notice::info(format!(
                    "This copy is yours to change. It is in {}",
                    shorten(opened.store.folder())
                )));
                editor.show(opened);
                editor.run(&crate::play::commands::PLAY);
            }
            Err(error) => editor.notify(Notice::error(error)),
        }
    });
})
.help("Opens your own copy of the sample, and starts it.");

/// The copy is made the first time.
fn open_own_copy(editor: &Editor, sample: Sample) -> Result<Opened, FileError> {
    let folder = editor.preferences.projects.join(title(sample));
    if !folder.join(PROJECT_FILE).exists() {
        sample.create(&folder)?;
    }
    Store::open(&folder)
}
