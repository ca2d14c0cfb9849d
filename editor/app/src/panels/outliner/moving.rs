//! Moving objects to another place in the tree, while they stay where they are in the room.

use std::collections::{HashMap, HashSet};

use roomsmith_project::{LayerId, Object, ObjectId, Objects, Project, RoomId, Xy, limits};

/// Where dragged objects are let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Layer(LayerId),
    Into(ObjectId),
    InFrontOf(ObjectId),
    Behind(ObjectId),
}

/// How a parent places its children.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    origin: Xy,
    degrees: f64,
    scale: Xy,
}

impl Placement {
    fn at(origin: Xy) -> Self {
        Self {
            origin,
            degrees: 0.0,
            scale: Xy::ONE,
        }
    }

    fn of_children(self, project: &Project, parent: &Object) -> Self {
        let properties = project.properties(parent);
        Self {
            origin: self.in_room(parent.position),
            degrees: self.degrees + properties.rotation,
            scale: self.scale * properties.scale,
        }
    }

    fn in_room(self, position: Xy) -> Xy {
        self.origin + turned(position * self.scale, self.degrees)
    }

    fn position_of(self, in_room: Xy) -> Xy {
        let unscaled = |length: f64, scale: f64| if scale == 0.0 { 0.0 } else { length / scale };
        let position = turned(in_room - self.origin, -self.degrees).zip(self.scale, unscaled);
        position.map(|part| (part * 1000.0).round() / 1000.0)
    }
}

fn turned(Xy { x, y }: Xy, degrees: f64) -> Xy {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Xy::new(x * cosine - y * sine, x * sine + y * cosine)
}

fn find_parents(
    project: &Project,
    objects: &Objects,
    placement: Placement,
    ids: &HashSet<ObjectId>,
    found: &mut HashMap<ObjectId, Placement>,
) {
    for object in &objects.0 {
        if ids.contains(&object.id) {
            found.insert(object.id, placement);
        } else if !object.children.0.is_empty() {
            find_parents(
                project,
                &object.children,
                placement.of_children(project, object),
                ids,
                found,
            );
        }
    }
}

/// Gives none, and does nothing, if the target is among the objects or inside one of them.
pub(super) fn move_objects(
    project: &mut Project,
    room_id: RoomId,
    ids: &HashSet<ObjectId>,
    target: Target,
) -> Option<()> {
    let room = project.room(room_id)?;
    let (layer, mut ancestors) = match target {
        Target::Layer(layer) => (room.layer(layer)?, Vec::new()),
        Target::Into(id) | Target::InFrontOf(id) | Target::Behind(id) => {
            let layer = room.layer_of(id)?;
            (layer, layer.objects()?.lineage(id)?)
        }
    };
    if ancestors.len() >= limits::DEPTH || ancestors.iter().any(|object| ids.contains(&object.id)) {
        return None;
    }
    let sibling = ancestors
        .pop_if(|_| !matches!(target, Target::Into(_)))
        .map(|object| object.id);
    let new = ancestors
        .iter()
        .fold(Placement::at(layer.offset), |outer, parent| {
            outer.of_children(project, parent)
        });
    let mut old = HashMap::new();
    for (offset, objects) in room
        .layers
        .iter()
        .filter_map(|layer| Some((layer.offset, layer.objects()?)))
    {
        find_parents(project, objects, Placement::at(offset), ids, &mut old);
    }
    let (layer, parent) = (layer.id, ancestors.last().map(|parent| parent.id));

    let room = project.room_mut(room_id)?;
    let holders = room
        .layers
        .iter_mut()
        .filter(|layer| layer.objects().is_some());
    let mut moved: Vec<_> = holders
        .filter_map(|layer| Some(layer.objects_mut()?.take(ids)))
        .flatten()
        .collect();
    for object in &mut moved {
        if let Some(old) = old.get(&object.id).filter(|&&old| old != new) {
            object.position = new.position_of(old.in_room(object.position));
        }
    }
    let mut siblings = room.layer_mut(layer)?.objects_mut()?;
    if let Some(parent) = parent {
        siblings = &mut siblings.get_mut(parent)?.children;
    }
    let beside = siblings
        .0
        .iter()
        .position(|object| Some(object.id) == sibling);
    let index = beside.map_or(siblings.0.len(), |index| {
        index + usize::from(matches!(target, Target::InFrontOf(_)))
    });
    siblings.0.splice(index..index, moved);
    Some(())
}
