//! The variables of the game or of a room.

use egui::Ui;
use roomsmith_project::{Edit, Project, RoomId, logic::Variable};

use crate::{
    panels::{
        deleting::Deletion,
        fields::{self, Asked},
    },
    shell::Cx,
    widgets,
};

/// Of the game, when there is no room.
fn variables_mut(project: &mut Project, room: Option<RoomId>) -> Option<&mut Vec<Variable>> {
    Some(match room {
        Some(room) => &mut project.room_mut(room)?.variables,
        None => &mut project.game.variables,
    })
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, room: Option<RoomId>, before: &[Variable]) {
    if before.is_empty() {
        widgets::hint(
            ui,
            match room {
                Some(_) => "They start afresh each time the room is entered.",
                None => {
                    "They last from room to room: a score, lives, keys. A label shows one as {score}."
                }
            },
        );
    }
    let project = cx.project;
    let rooms = project
        .rooms
        .iter()
        .filter(|other| room.is_none_or(|room| room == other.id));
    let in_sight = rooms
        .flat_map(|room| &room.variables)
        .chain(&project.game.variables)
        .map(|variable| variable.name.as_str());
    let taken = |name: &str| in_sight.clone().any(|other| other == name);
    let mut variables = before.to_vec();
    for (index, variable) in variables.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            let saved = room.is_none().then_some(&mut variable.saved);
            match fields::entry(
                ui,
                cx,
                &variable.name,
                &mut variable.value,
                &[],
                &taken,
                saved,
            ) {
                Some(Asked::Rename(name)) => variable.name = name,
                Some(Asked::Remove) => deletion(room, variable.name.clone()).ask(cx),
                None => {}
            }
        });
    }
    let added = fields::add(ui, "variable", false, in_sight.collect());
    variables.extend(added.map(|(name, value)| Variable {
        name,
        value,
        saved: false,
    }));
    if variables != before {
        cx.edit(Edit::new("Change variables", move |project| {
            if let Some(old) = variables_mut(project, room) {
                *old = variables;
            }
        }));
    }
}

fn deletion(room: Option<RoomId>, name: String) -> Deletion {
    Deletion::new(&name.clone(), move |project| {
        if let Some(variables) = variables_mut(project, room) {
            variables.retain(|other| other.name != name);
        }
    })
}
