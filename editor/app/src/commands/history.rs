use egui::Key;
use roomsmith_project::{History, RoomId};

use super::{Command, ctrl, ctrl_shift};
use crate::{
    shell::{Cx, Tab},
    theme::Icon,
};

pub static UNDO: Command = Command::new("Undo", Icon::Undo2, |_, cx| travel(cx, History::undo))
    .keys(&[ctrl(Key::Z)])
    .when(|cx| cx.history.undo_label().is_some());

pub static REDO: Command = Command::new("Redo", Icon::Redo2, |_, cx| travel(cx, History::redo))
    .keys(&[ctrl(Key::Y), ctrl_shift(Key::Z)])
    .when(|cx| cx.history.redo_label().is_some());

/// Takes a step through the history, and shows the room that it changed.
fn travel(cx: &mut Cx, step: fn(&mut History) -> Vec<RoomId>) {
    cx.later(move |editor| {
        let Some(workspace) = &mut editor.workspace else {
            return;
        };
        let changed = step(&mut workspace.history);
        let view = &mut workspace.view;
        let shown = changed
            .iter()
            .find(|&&room| Some(room) == view.room)
            .or(changed.first());
        if let Some(room) = shown.and_then(|&room| workspace.history.project().room(room)) {
            view.open_room(room);
            // The other tabs show something of a room themselves.
            if matches!(view.tab, Tab::Sound | Tab::Board) {
                view.tab = Tab::Room;
            }
        }
    });
}
