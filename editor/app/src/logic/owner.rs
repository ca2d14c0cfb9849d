//! What has rules: the game, a room, a prefab or an object, each known by its [`Place`].

use roomsmith_project::{Edit, Place, Project, logic::Rule};

pub(super) fn rules_of(project: &Project, owner: Place) -> Option<&[Rule]> {
    Some(match owner {
        Place::Game => &project.game.rules,
        Place::Room(room) => &project.room(room)?.rules,
        Place::Prefab(prefab) => &project.prefab(prefab)?.rules,
        Place::Object(room, object) => &project.room(room)?.object(object)?.rules,
        _ => return None,
    })
}

pub(super) fn edit(
    label: &str,
    owner: Place,
    change: impl FnOnce(&mut Vec<Rule>) + 'static,
) -> Edit {
    fn rules_mut(project: &mut Project, owner: Place) -> Option<&mut Vec<Rule>> {
        Some(match owner {
            Place::Game => &mut project.game.rules,
            Place::Room(room) => &mut project.room_mut(room)?.rules,
            Place::Prefab(prefab) => &mut project.prefab_mut(prefab)?.rules,
            Place::Object(room, object) => &mut project.room_mut(room)?.object_mut(object)?.rules,
            _ => return None,
        })
    }
    Edit::new(label, move |project| {
        if let Some(rules) = rules_mut(project, owner) {
            change(rules);
        }
    })
}

/// Whether its rules have an object for `self` without naming one.
pub(super) fn is_object(owner: Place) -> bool {
    matches!(owner, Place::Prefab(_) | Place::Object(..))
}
