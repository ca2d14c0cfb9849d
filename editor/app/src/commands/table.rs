//! Every command, in the order of the menus.

use super::{Command, history};
use crate::safety;

pub(super) struct Menu {
    pub title: &'static str,
    /// A line is drawn between groups.
    pub groups: &'static [&'static [&'static Command]],
}

pub(super) static MENUS: &[Menu] = &[
    Menu {
        title: "File",
        groups: &[&[&safety::SAVE, &safety::IMPORT], &[&safety::QUIT]],
    },
    Menu {
        title: "Edit",
        groups: &[&[&history::UNDO, &history::REDO]],
    },
    Menu {
        title: "View",
        groups: &[],
    },
    Menu {
        title: "Play",
        groups: &[],
    },
    Menu {
        title: "Build",
        groups: &[],
    },
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    MENUS
        .iter()
        .flat_map(|menu| menu.groups)
        .flat_map(|group| *group)
        .copied()
}
