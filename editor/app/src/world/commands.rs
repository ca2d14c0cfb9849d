//! The commands that add, change and delete rooms.

use egui::{Id, Key};
use roomsmith_project::{Edit, Place, Project, Room, Xy, unused_name};

use super::{Resizing, extent, starts};
use crate::{
    commands::{Command, ctrl_shift, shift},
    panels::deleting::Deletion,
    shell::{Cx, Side, Tab},
    theme::{Icon, ListRow},
    tools::copies,
};

/// Between a new room and the others in the world, so that it is nobody's neighbour by accident.
const GAP: f64 = 64.0;

pub static ADD: Command = Command::new("Add a room", Icon::Plus, |_, cx| {
    let like = cx.room();
    let cell = like
        .map_or(Xy::both(16), |room| room.cell)
        .map(|side| side.max(1));
    let mut room = Room::new(
        "Room 1",
        cx.project.game.view.zip(cell, u32::next_multiple_of),
        cell,
    );
    if let Some(like) = like {
        (room.physics, room.background, room.hud) = (like.physics, like.background, like.hud);
    }
    add(cx, room);
})
.keys(&[ctrl_shift(Key::N)])
.help("As large as the view, with the physics, background and HUD of the current room.");

pub static DUPLICATE: Command = Command::new("Duplicate room", Icon::Copy, |_, cx| {
    if let Some(room) = cx.room() {
        add(cx, copies::copy_of_room(room));
    }
})
.when(has_room);

static RENAME: Command = Command::new("Rename room", Icon::Pencil, |_, cx| {
    if let Some(room) = cx.room() {
        cx.show_left_panel(true);
        ListRow::start_renaming(cx.egui, Id::unique(room.id));
    }
})
.keys(&[shift(Key::F2)])
.when(has_room);

static RESIZE: Command = Command::new("Resize room…", Icon::Scaling, |parts, cx| {
    parts.world.resizing = cx.view.room.map(Resizing::new)
})
.when(has_room);

static START_HERE: Command = Command::new("Start the game here", Icon::Flag, |_, cx| {
    let room = cx.view.room;
    cx.edit(Edit::new("Choose the start room", move |project| {
        project.game.start_room = room
    }));
})
.when(has_room)
.checked(|cx| cx.room().is_some_and(|room| starts(cx.project, room)));

pub static DELETE: Command =
    Command::new("Delete room", Icon::Trash2, |_, cx| delete(cx)).when(has_room);

pub static FOR_A_ROOM: [&Command; 6] = [&ADD, &RENAME, &DUPLICATE, &RESIZE, &START_HERE, &DELETE];

fn has_room(cx: &Cx) -> bool {
    cx.view.tab.shows_rooms() && cx.room().is_some()
}

fn add(cx: &mut Cx, mut room: Room) {
    room.name = unused_name(
        &room.name,
        cx.project.rooms.iter().map(|room| room.name.as_str()),
    );
    let top = cx.room().map_or(0, |current| current.world.y);
    room.world = Xy::new(
        extent(cx.project).map_or(0, |all| (all.max.x + GAP) as i32),
        top,
    );
    let id = room.id;
    cx.edit(Edit::new("Add room", move |project| {
        // Without a chosen start room the first by name starts, which this one might now be.
        project.game.start_room = project.start_room().map(|start| start.id).or(Some(id));
        project.rooms.push(room.into());
    }));
    if cx.view.tab != Tab::World {
        return cx.go_to(Place::Room(id));
    }
    cx.later(move |editor| {
        editor.with(|parts, cx| {
            (parts.world.viewport, cx.view.side) = (None, Side::Room);
            cx.project.room(id).map(|room| cx.view.open_room(room))
        });
    });
}

fn delete(cx: &mut Cx) {
    let Some(room) = cx.room() else { return };
    let id = room.id;
    let remove = move |project: &mut Project| project.rooms.retain(|room| room.id != id);
    let tidy = move |project: &mut Project| {
        if project.game.start_room == Some(id) {
            let mut rooms = project.rooms.iter().map(|room| room.id);
            project.game.start_room = rooms.find(|&other| other != id);
        }
        for room in project.rooms.iter_mut().filter(|room| room.hud == Some(id)) {
            room.hud = None;
        }
    };
    let outcome = "If you delete it, it is no longer the start room or a HUD. \
                   Other uses are listed under Problems.";
    Deletion::new(&room.name, remove)
        .tidying(outcome, tidy)
        .ask(cx);
}
