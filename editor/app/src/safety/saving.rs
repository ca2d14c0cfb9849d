//! Saving, and asking before unsaved work is left.

use std::{cell::Cell, rc::Rc};

use egui::{Key, ViewportCommand};
use roomsmith_project::SaveError;

use super::{Task, in_background, in_turn, outside, question::Question, recovering};
use crate::{
    commands::{Command, ctrl},
    recording::follow_renames,
    shell::{Editor, Notice},
    theme::Icon,
};

pub static SAVE: Command = Command::new("Save", Icon::Save, |_, cx| {
    cx.later(|editor| save(editor, Vec::new(), Box::new(|_| {})));
})
.keys(&[ctrl(Key::S)]);

pub static QUIT: Command = Command::window("Quit", Icon::LogOut, quit).keys(&[ctrl(Key::Q)]);

/// Saves, over those files that were changed outside, and goes on only if that worked.
fn save(editor: &mut Editor, agreed: Vec<String>, then: Task) {
    in_turn(editor, move |editor| {
        let Some(workspace) = &editor.workspace else {
            return;
        };
        let (mut store, project) = (workspace.store.clone(), workspace.project().clone());
        let work = move |_: &_| {
            let before = store.saved().cloned().unwrap_or_default();
            let saved = store.save_over(&project, &agreed);
            let followed = saved.map(|()| follow_renames(store.folder(), &before, &project));
            (followed, store, agreed)
        };
        in_background(editor, "Saving", work, |editor, (result, store, agreed)| {
            if let Some(workspace) = &mut editor.workspace {
                workspace.store = store;
            }
            match result {
                Ok(followed) => {
                    if let Err(error) = followed {
                        editor.notify(Notice::error(format!(
                            "A recording still has the old names: {error}"
                        )));
                    }
                    outside::saved(editor);
                    then(editor);
                }
                Err(SaveError::ChangedOutside(files)) => {
                    ask_to_overwrite(editor, [agreed, files].concat(), then)
                }
                Err(SaveError::File(error)) => {
                    let text = format!(
                        "{error}\n\nThe files are as they were, and your changes are still here."
                    );
                    let question = Question::new("The project was not saved", text);
                    question
                        .answer("Try again", |editor| save(editor, agreed, then))
                        .decline("Cancel")
                        .ask(editor);
                }
            }
        });
    });
}

fn ask_to_overwrite(editor: &mut Editor, files: Vec<String>, then: Task) {
    let text =
        "Another program has changed these files. Saving would replace its changes with yours.";
    Question::new("Overwrite the changes on disk?", text)
        .files(&files)
        .decline("Cancel")
        .answer("Overwrite", |editor| save(editor, files, then))
        .ask(editor);
}

/// Does something that closes the open project, once its changes are saved or given up.
pub fn leave(editor: &mut Editor, then: impl FnOnce(&mut Editor) + 'static) {
    ask_then(editor, Box::new(then));
}

fn ask_then(editor: &mut Editor, then: Task) {
    in_turn(editor, |editor| {
        let Some(workspace) = editor.workspace.as_ref().filter(|it| !it.is_saved()) else {
            return then(editor);
        };
        let title = format!("Save the changes to {}?", workspace.project().game.name);
        // Only one of the answers is ever given.
        let then = Rc::new(Cell::new(Some(then)));
        let go_on = move |editor: &mut Editor| then.take().map_or((), |then| then(editor));
        let after_saving = go_on.clone();
        Question::new(title, "If you do not, they are lost.")
            .answer("Save", |editor| {
                // More may have been changed while it was saving.
                save(
                    editor,
                    Vec::new(),
                    Box::new(|editor| leave(editor, after_saving)),
                );
            })
            .decline("Cancel")
            .answer("Don't save", move |editor| {
                recovering::give_up(editor);
                go_on(editor);
            })
            .ask(editor);
    });
}

fn quit(editor: &mut Editor) {
    leave(editor, |editor| {
        editor.safety.may_quit = true;
        editor.egui.send_viewport_cmd(ViewportCommand::Close);
    });
}

/// Turns a click on the window's close button into [`QUIT`].
pub(crate) fn hold_back_closing(editor: &mut Editor) {
    let asked = editor
        .egui
        .input(|input| input.viewport().close_requested());
    let unsaved = || editor.workspace.as_ref().is_some_and(|it| !it.is_saved());
    if asked && !editor.safety.may_quit && (unsaved() || !editor.safety.is_idle()) {
        editor.egui.send_viewport_cmd(ViewportCommand::CancelClose);
        editor
            .egui
            .send_viewport_cmd(ViewportCommand::Minimized(false));
        quit(editor);
    }
}
