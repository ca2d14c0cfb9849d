//! The limits that a running game has reached, in words.

use roomsmith_engine::prelude::{Game, PlanRooms};

const MORE_OBJECTS: &str = "raise Spare objects in the Room tab";

/// Tells each trouble once.
#[derive(Default)]
pub struct Troubles {
    told: Vec<String>,
}

impl Troubles {
    pub fn new_in(&mut self, game: &Game<PlanRooms>) -> &[String] {
        let known = self.told.len();
        for trouble in troubles(game) {
            if !self.told.contains(&trouble) {
                self.told.push(trouble);
            }
        }
        &self.told[known..]
    }
}

/// What has gone wrong in the active room, or in the game so far.
pub fn troubles(game: &Game<PlanRooms>) -> Vec<String> {
    let scene = game
        .rooms
        .active
        .as_ref()
        .map(|room| room.scene.overflow())
        .unwrap_or_default();
    let logic = game.session.overflow();
    let limits = [
        (
            scene.nodes + scene.bodies + logic.objects,
            "there was no space for a new object",
            MORE_OBJECTS,
        ),
        (
            scene.contacts,
            "there were too many contacts to track",
            MORE_OBJECTS,
        ),
        (
            game.frame().overflow(),
            "there was too much in view to draw",
            MORE_OBJECTS,
        ),
        (
            scene.changed_cells,
            "there was no space for a changed tile",
            "raise Spare cells in the Room tab",
        ),
        (
            scene.text + logic.text,
            "a text was cut short",
            "make it shorter",
        ),
        (
            logic.waits,
            "too many rules were waiting at once",
            MORE_OBJECTS,
        ),
        (
            logic.effects,
            "too many tweens and blinks ran at once",
            MORE_OBJECTS,
        ),
        (
            logic.signals,
            "too many signals were sent in one tick",
            MORE_OBJECTS,
        ),
        (logic.items, "a list was full", "raise its capacity"),
        (
            logic.memories,
            "an object or a field could not be kept for the next room",
            "keep fewer",
        ),
    ];
    let reached = limits.into_iter().filter(|(count, ..)| *count > 0);
    let runaway = game
        .session
        .runaway()
        .map(|rule| format!("the rule {rule:?} would not end, and was stopped"));
    reached
        .map(|(_, what, remedy)| format!("{what}: {remedy}"))
        .chain(runaway)
        .collect()
}
