//! Following what other programs do to the project's files.

use roomsmith_project::{FileError, Project, Store};

use super::{change, in_background, in_turn, question::Question};
use crate::shell::{Editor, Notice};

pub(super) fn follow(editor: &mut Editor) {
    let watcher = editor
        .safety
        .project
        .as_mut()
        .and_then(|project| project.watcher.as_mut());
    let (Some(watcher), Some(workspace)) = (watcher, &editor.workspace) else {
        return;
    };
    let Some(touched) = watcher.poll(&workspace.images, &editor.egui) else {
        return;
    };
    for image in &touched.images {
        workspace.images.reload(image);
        editor.egui.request_repaint();
    }
    if touched.project {
        compare(editor, false);
    }
}

/// Changes that were left on disk while there was unsaved work can be loaded now.
pub(super) fn saved(editor: &mut Editor) {
    if editor
        .safety
        .project
        .as_ref()
        .is_some_and(|project| !project.asked_about.is_empty())
    {
        compare(editor, false);
    }
}

type Reopened = Result<(Store, Project), FileError>;

/// Loads what has changed on disk, if nothing is unsaved or the designer has `agreed`.
fn compare(editor: &mut Editor, agreed: bool) {
    in_turn(editor, move |editor| {
        let Some(store) = editor.workspace.as_ref().map(|it| it.store.clone()) else {
            return;
        };
        let work = move |_: &_| {
            let changed = store.changed_outside();
            (!changed.is_empty()).then(|| (changed, store.reopen()))
        };
        in_background(editor, "Reading", work, move |editor, found| {
            if let Some((changed, reopened)) = found {
                decide(editor, changed, reopened, agreed);
            }
        });
    });
}

fn decide(editor: &mut Editor, changed: Vec<String>, reopened: Reopened, agreed: bool) {
    let (Some(workspace), Some(guarded)) = (&mut editor.workspace, &mut editor.safety.project)
    else {
        return;
    };
    let (store, project) = match reopened {
        Ok(reopened) => reopened,
        Err(error) => return editor.notify(Notice::error(format!("Not reloaded: {error}"))),
    };
    if agreed || workspace.is_saved() {
        workspace.store = store;
        change(workspace, "Reload from disk", move |old| *old = project);
        guarded.asked_about.clear();
        editor.notify(Notice::info(format!("Reloaded {}", listed(&changed))));
        report_unread(editor);
    } else if guarded.asked_about != changed {
        let text = "Another program has changed these files, and you have unsaved changes. If you \
                    keep yours, saving asks before it replaces any of them. If you load the files, \
                    Undo brings your changes back.";
        let question = Question::new("The project has changed on disk", text).files(&changed);
        guarded.asked_about = changed;
        let question = question.decline("Keep my changes");
        question
            .answer("Load the files", |editor| compare(editor, true))
            .ask(editor);
    }
}

fn listed(files: &[String]) -> String {
    match files {
        [file] => file.clone(),
        _ => format!("{} files", files.len()),
    }
}

pub(super) fn report_unread(editor: &mut Editor) {
    let unread = editor
        .workspace
        .iter()
        .flat_map(|workspace| workspace.store.unread());
    let texts: Vec<_> = unread
        .map(|error| format!("{error}\nThat room is left out, and its file is left alone."))
        .collect();
    texts
        .into_iter()
        .for_each(|text| editor.notify(Notice::error(text)));
}
