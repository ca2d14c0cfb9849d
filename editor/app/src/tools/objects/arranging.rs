//! What commands do to the selected objects.

use std::collections::{HashMap, HashSet};

use roomsmith_project::{Edit, Look, Object, ObjectId, Objects, Room, Xy};

use super::{handles::with_rotation, moved_to, replace};
use crate::{
    canvas::{Area, Figure, Stage},
    panels::deleting::Deletion,
    shell::Cx,
    tools::copies,
};

fn change_each(stage: &Stage, cx: &mut Cx, label: &str, change: impl Fn(&Figure) -> Object) {
    let figures = stage.selected(&cx.view.selection);
    replace(cx, label, figures.iter().map(change));
}

pub fn nudge(stage: &Stage, cx: &mut Cx, by: Xy) {
    change_each(stage, cx, "Nudge objects", |figure| {
        moved_to(figure, figure.pose.position + by)
    });
}

pub fn flip(stage: &Stage, cx: &mut Cx, axes: Xy<bool>) {
    change_each(stage, cx, "Flip objects", |figure| {
        let mut object = (*figure.object).clone();
        object.properties.flip = Some(figure.flip.zip(axes, |was, flips| was != flips));
        object
    });
}

pub fn turn(stage: &Stage, cx: &mut Cx) {
    change_each(stage, cx, "Turn objects", |figure| {
        with_rotation(figure, figure.rotation + 90.0)
    });
}

/// `axis` is 1 on the axis to move along and 0 on the other. `share` is 0 for the left or the top,
/// 0.5 for the middle and 1 for the right or the bottom.
pub fn align(stage: &Stage, cx: &mut Cx, axis: Xy, share: f64) {
    let Some(all) = bounds(&stage.selected(&cx.view.selection)) else {
        return;
    };
    let share = Xy::both(share);
    change_each(stage, cx, "Align objects", |figure| {
        moved_to(
            figure,
            figure.pose.position + (all.point(share) - figure.bounds.point(share)) * axis,
        )
    });
}

pub fn bounds(figures: &[Figure]) -> Option<Area> {
    figures
        .iter()
        .map(|figure| figure.bounds)
        .reduce(Area::union)
}

pub fn selected_ids(stage: &Stage, cx: &Cx) -> HashSet<ObjectId> {
    stage
        .selected(&cx.view.selection)
        .iter()
        .map(|figure| figure.id)
        .collect()
}

/// Calls `change` with each list of siblings that has one of those objects.
fn change_siblings(room: &mut Room, ids: &HashSet<ObjectId>, mut change: impl FnMut(&mut Objects)) {
    let has_one = |siblings: &Objects| siblings.0.iter().any(|object| ids.contains(&object.id));
    room.change_objects(
        |parent| has_one(&parent.children),
        |parent| change(&mut parent.children),
    );
    let layers = room
        .layers
        .iter_mut()
        .filter(|layer| layer.objects().is_some_and(has_one));
    layers
        .filter_map(|layer| layer.objects_mut())
        .for_each(change);
}

pub fn restack(stage: &Stage, cx: &mut Cx, to_front: bool) {
    let ids = selected_ids(stage, cx);
    cx.edit(Edit::room("Reorder objects", stage.room.id, move |room| {
        change_siblings(room, &ids, |siblings| {
            siblings
                .0
                .sort_by_key(|object| ids.contains(&object.id) == to_front)
        });
    }));
}

/// Each copy goes just in front of its original, and one cell to the right.
pub fn duplicate(stage: &Stage, cx: &mut Cx) {
    let figures = stage.selected(&cx.view.selection);
    let step = Xy::new(stage.room.cell.x.into(), 0.0);
    let mut new = Objects(
        figures
            .iter()
            .map(|figure| moved_to(figure, figure.pose.position + step).into())
            .collect(),
    );
    copies::make_distinct(&mut new, cx.project, stage.room);
    cx.view.select(new.0.iter().map(|object| object.id));
    let mut copy_of: HashMap<_, _> = figures.iter().map(|figure| figure.id).zip(new.0).collect();
    cx.edit(Edit::room(
        "Duplicate objects",
        stage.room.id,
        move |room| {
            change_siblings(room, &copy_of.keys().copied().collect(), |siblings| {
                let pairs = siblings.0.drain(..).flat_map(|object| {
                    let copy = copy_of.remove(&object.id);
                    [Some(object), copy]
                });
                siblings.0 = pairs.flatten().collect();
            });
        },
    ));
}

/// Puts those that are siblings of the first into a new group, which takes the first one's place.
pub fn group(stage: &Stage, cx: &mut Cx) {
    let mut figures = stage.selected(&cx.view.selection);
    let Some(first) = figures.first().cloned() else {
        return;
    };
    figures.retain(|figure| (figure.layer, &figure.ancestors) == (first.layer, &first.ancestors));
    let corner = first
        .parent
        .invert(bounds(&figures).unwrap_or(first.bounds).min)
        .map(f64::round);
    let mut group = Object::new(Look::Group, corner);
    for figure in &figures {
        group.children.push(Object {
            position: figure.object.position - corner,
            ..(*figure.object).clone()
        });
    }
    cx.view.select([group.id]);
    let ids: HashSet<ObjectId> = figures.iter().map(|figure| figure.id).collect();
    cx.edit(Edit::room("Group objects", stage.room.id, move |room| {
        let mut group = Some(group.into());
        change_siblings(room, &ids, |siblings| {
            let kept = siblings.0.drain(..).filter_map(|object| {
                if ids.contains(&object.id) {
                    group.take()
                } else {
                    Some(object)
                }
            });
            siblings.0 = kept.collect();
        });
    }));
}

/// Takes objects out of a room, with their descendants.
pub fn remove(room: &mut Room, ids: &HashSet<ObjectId>) {
    change_siblings(room, ids, |siblings| {
        siblings.0.retain(|object| !ids.contains(&object.id))
    });
}

/// Asks first if one of them is in use.
pub fn delete(stage: &Stage, cx: &mut Cx) {
    let name = match &stage.selected(&cx.view.selection)[..] {
        [] => return,
        [one] => cx.project.title(&one.object).to_owned(),
        several => format!("{} objects", several.len()),
    };
    let (room, ids) = (stage.room.id, selected_ids(stage, cx));
    Deletion::new(&name, move |project| {
        project.room_mut(room).map_or((), |room| remove(room, &ids))
    })
    .ask(cx);
}
