//! The one way in which a project changes, and the way back.

mod history;

pub use history::History;

use crate::{Layer, LayerId, Project, Room, RoomId};

/// A change to a project, named by a verb.
pub struct Edit {
    label: String,
    change: Box<dyn FnOnce(&mut Project)>,
}

impl Edit {
    /// `label` completes "Undo …", as in "Paint tiles".
    pub fn new(label: impl Into<String>, change: impl FnOnce(&mut Project) + 'static) -> Self {
        Self {
            label: label.into(),
            change: Box::new(change),
        }
    }

    /// A change to one room, if it is still there.
    pub fn room(
        label: impl Into<String>,
        room: RoomId,
        change: impl FnOnce(&mut Room) + 'static,
    ) -> Self {
        Self::new(label, move |project| {
            if let Some(room) = project.room_mut(room) {
                change(room);
            }
        })
    }

    /// A change to one layer, if it is still there.
    pub fn layer(
        label: impl Into<String>,
        room: RoomId,
        layer: LayerId,
        change: impl FnOnce(&mut Layer) + 'static,
    ) -> Self {
        Self::room(label, room, move |room| {
            if let Some(layer) = room.layer_mut(layer) {
                change(layer);
            }
        })
    }
}
