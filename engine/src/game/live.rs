//! Editing a game while it runs: only what differs between two plans is written.

use alloc::{collections::BTreeMap, vec::Vec};
use core::mem::discriminant;

use super::{ActiveRoom, Game, GamePlan, PlanRooms, RoomPlan, Step};
use crate::{
    Shared,
    logic::{RoomLogic, Session, Template},
    math::{Area, Time, Vec2},
    scene::{Axis, Body, CameraMode, Node, NodeId, NodeKind, Scene},
};

impl Game<PlanRooms> {
    /// Goes on with an edited plan, in which each room has kept its index. What was not edited
    /// keeps its state, and what has been destroyed stays gone. The view and the rate stay.
    pub fn edit(&mut self, plan: Shared<GamePlan>) {
        let old = core::mem::replace(&mut self.rooms.plan, plan.clone());
        self.settings.room_names = plan.settings.room_names.clone();
        if old.logic != plan.logic {
            self.session.replace(&plan.logic);
        }
        let index = usize::from(self.session.room().0);
        if let (Some(room), Some(old), Some(new)) = (
            &mut self.rooms.active,
            old.rooms.get(index),
            plan.rooms.get(index),
        ) && !old.same(new)
        {
            room.scene.grow(new.capacity);
            if old.logic != new.logic {
                room.logic
                    .replace_rules(&mut room.scene, &mut self.session, new.logic.clone());
                room.edit_spawned(&old.logic, &new.logic, &mut self.session);
            }
            let extent = map_extent(&room.scene);
            room.edit_nodes(old, new, &mut self.session);
            room.edit_settings(old, new, extent, &mut self.session);
        }
    }
}

/// A node as a plan has it.
#[derive(Clone, Copy)]
struct Planned<'a> {
    key: u32,
    parent: u32,
    /// The key of the sibling before it, among those that were compared; 0 for none.
    after: u32,
    node: &'a Node,
    position: Vec2,
    template: Option<&'a Shared<Template>>,
}

fn planned<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<Planned<'a>> {
    let (mut all, mut last_children) = (Vec::new(), BTreeMap::new());
    let mut add = |parent, key, position, node, template| {
        let after = last_children.insert(parent, key).unwrap_or(0);
        all.push(Planned {
            key,
            parent,
            after,
            node,
            position,
            template,
        });
    };
    for step in steps {
        match step {
            Step::Add { parent, node } => add(*parent, node.key, node.position, &**node, None),
            Step::Place {
                parent,
                template,
                key,
                position,
            } => add(*parent, *key, *position, &template.node, Some(template)),
            Step::PlaceAll {
                parent,
                templates,
                spots,
            } => {
                for spot in spots.iter() {
                    if let Some(template) = templates.get(spot.template as usize) {
                        add(
                            *parent,
                            spot.key,
                            spot.position,
                            &template.node,
                            Some(template),
                        );
                    }
                }
            }
            _ => {}
        }
    }
    all
}

/// Whether two steps add the same nodes to the same parent, in the same order.
fn same_places(old: &Step, new: &Step) -> bool {
    old.parent() == new.parent()
        && match (old, new) {
            (Step::Add { node: old, .. }, Step::Add { node: new, .. }) => old.key == new.key,
            (Step::Place { key: old, .. }, Step::Place { key: new, .. }) => old == new,
            (Step::PlaceAll { spots: old, .. }, Step::PlaceAll { spots: new, .. }) => {
                old.same(new)
                    || old
                        .iter()
                        .map(|spot| spot.key)
                        .eq(new.iter().map(|spot| spot.key))
            }
            _ => old.parent().is_none(),
        }
}

impl ActiveRoom {
    fn edit_nodes(&mut self, old: &RoomPlan, new: &RoomPlan, session: &mut Session) {
        let pairs = || old.steps.iter().zip(new.steps.iter());
        // While the tree keeps its shape, as it does under the brush, equal steps are passed over.
        let (before, after) = if old.steps.len() == new.steps.len()
            && pairs().all(|(old, new)| same_places(old, new))
        {
            let (old, new): (Vec<_>, Vec<_>) = pairs().filter(|(old, new)| old != new).unzip();
            (planned(old.into_iter()), planned(new.into_iter()))
        } else {
            (planned(old.steps.iter()), planned(new.steps.iter()))
        };
        let mut before: BTreeMap<_, _> = before
            .into_iter()
            .map(|planned| (planned.key, planned))
            .collect();
        let keys = before.keys().copied().chain(
            after
                .iter()
                .flat_map(|planned| [planned.key, planned.parent]),
        );
        let mut ids = find_keys(&self.scene, keys);

        let mut last_children = BTreeMap::new();
        for now in &after {
            let (then, parent) = (before.remove(&now.key), ids[&now.parent]);
            let id = match (then, now.template) {
                (Some(_), _) => ids[&now.key],
                (None, Some(template)) => self.logic.place(
                    &mut self.scene,
                    session,
                    parent,
                    template,
                    now.key,
                    now.position,
                ),
                (None, None) => self.scene.add(parent, now.node.clone()),
            };
            ids.insert(now.key, id);
            if !self.scene.contains(id) {
                continue;
            }
            if let Some(then) = then {
                self.edit_node(id, parent, &then, now, session);
            }
            let previous = last_children.insert(now.parent, id);
            if then.is_none_or(|then| (then.parent, then.after) != (now.parent, now.after)) {
                let others = self.scene.children(parent).filter(|&child| child != id);
                let place = previous
                    .and_then(|previous| others.into_iter().position(|child| child == previous));
                // It is in the scene, which is all that this can fail on.
                let _ = self.scene.reorder(id, place.map_or(0, |place| place + 1));
            }
        }
        for key in before.keys() {
            self.scene.remove(ids[key]);
        }
    }

    /// What rules have spawned has no key, and follows its prefab.
    fn edit_spawned(&mut self, old: &RoomLogic, new: &RoomLogic, session: &mut Session) {
        for now in new.prefabs.iter() {
            let then = old
                .prefabs
                .iter()
                .find(|then| then.traits.prefab == now.traits.prefab);
            if let Some(then) = then.filter(|then| then.node != now.node) {
                let stage = self.logic.stage(&mut self.scene, session);
                let prefab = now.traits.prefab.as_deref().unwrap_or_default();
                for id in stage.objects_of(prefab).collect::<Vec<_>>() {
                    self.scene.edit(id, |node| {
                        if node.key == 0 {
                            overwrite_node(node, &then.node, &now.node)
                        }
                    });
                }
            }
        }
    }

    fn edit_node(
        &mut self,
        id: NodeId,
        parent: NodeId,
        then: &Planned,
        now: &Planned,
        session: &mut Session,
    ) {
        // An object whose new parent has been destroyed stays where it is.
        let moved_over = then.parent != now.parent && self.scene.reparent(id, parent).is_ok();
        if then.node != now.node {
            self.scene
                .edit(id, |node| overwrite_node(node, then.node, now.node));
        }
        if moved_over || then.position != now.position {
            self.scene.teleport(id, now.position);
        }
        if let Some(template) = now
            .template
            .filter(|&template| then.template != Some(template))
        {
            self.logic
                .replace_template(&mut self.scene, session, id, template);
        }
    }

    fn edit_settings(
        &mut self,
        old: &RoomPlan,
        new: &RoomPlan,
        extent: Option<Extent>,
        session: &mut Session,
    ) {
        let [old, new] = [old, new].map(|plan| {
            plan.steps
                .iter()
                .filter(|step| step.parent().is_none())
                .collect::<Vec<_>>()
        });
        for step in old.iter().filter(|&old| {
            new.iter()
                .all(|new| discriminant(*new) != discriminant(*old))
        }) {
            take_back(&mut self.scene, step);
        }
        let is_bounds = |step: &&Step| {
            matches!(
                step,
                Step::Bounds { .. } | Step::BoundsFromGrid | Step::CameraMode(..)
            )
        };
        let [old_bounds, new_bounds] =
            [&old, &new].map(|steps| steps.iter().copied().filter(is_bounds));
        let map_changed = extent != map_extent(&self.scene)
            || old
                .iter()
                .zip(&new)
                .any(|(old, new)| matches!(new, Step::SceneMap(_)) && old != new);
        let bounds_changed = map_changed || !old_bounds.eq(new_bounds);
        if bounds_changed {
            self.scene.clear_bounds();
            self.scene.set_camera_mode(Axis::X, CameraMode::Clamp);
            self.scene.set_camera_mode(Axis::Y, CameraMode::Clamp);
        }
        let follows = new.iter().any(|step| matches!(step, Step::Follow { .. }));
        for step in new {
            let due = match step {
                Step::SleepAll => false,
                Step::Camera(_) if follows => false,
                _ => !old.contains(&step) || bounds_changed && is_bounds(&step),
            };
            if due {
                self.apply(step, NodeId::ROOT, session);
            }
        }
    }
}

/// Where a map lies, and whether it wraps: what the camera's bounds are made from.
type Extent = (Area, [bool; 2]);

fn map_extent(scene: &Scene) -> Option<Extent> {
    let id = scene.grid_map()?;
    let NodeKind::Map(map) = &scene.node(id)?.kind else {
        return None;
    };
    Some((scene.world_area(id)?, [map.grid.wrap_x, map.grid.wrap_y]))
}

/// The node of each key, in one pass over the scene.
fn find_keys(scene: &Scene, keys: impl Iterator<Item = u32>) -> BTreeMap<u32, NodeId> {
    let mut ids: BTreeMap<_, _> = keys.map(|key| (key, NodeId::NONE)).collect();
    if ids.len() <= 8 {
        ids.iter_mut()
            .for_each(|(key, id)| *id = scene.find_key(*key).unwrap_or(NodeId::NONE));
    } else {
        for id in scene.nodes() {
            if let Some(found) = scene.node(id).and_then(|node| ids.get_mut(&node.key)) {
                *found = id;
            }
        }
    }
    ids.insert(0, NodeId::ROOT);
    ids
}

/// Gives a setting the value that it has in a new scene.
fn take_back(scene: &mut Scene, step: &Step) {
    match step {
        Step::StepRate(_) => scene.set_step_rate(0),
        Step::MaxDelta(_) => scene.set_max_delta(Time::millis(50)),
        Step::SceneMap(_) => scene.unset_grid_map(),
        Step::DeadZone(_) => scene.set_dead_zone(Vec2::ZERO),
        Step::FollowOffset(_) => scene.set_follow_offset(Vec2::ZERO),
        Step::Scroll(_) => scene.set_scroll(Vec2::ZERO),
        Step::CameraZones { .. } => scene.set_camera_zones(Shared::default(), Time::ZERO),
        Step::Follow { .. } => scene.unfollow(),
        _ => {}
    }
}

/// In `$live`, writes each of these fields that differs between `$old` and `$new`.
macro_rules! overwrite {
    ($live:expr, $old:expr, $new:expr, $($field:ident)*) => {
        $(if $old.$field != $new.$field {
            $live.$field.clone_from(&$new.$field);
        })*
    };
}

fn overwrite_node(live: &mut Node, old: &Node, new: &Node) {
    overwrite!(live, old, new, name anchor rotation scale flip size alpha hidden active z);
    match (&mut live.kind, &old.kind, &new.kind) {
        (NodeKind::Sprite(live), NodeKind::Sprite(old), NodeKind::Sprite(new)) => {
            overwrite!(live, old, new, art frame animation);
        }
        (NodeKind::Label(live), NodeKind::Label(old), NodeKind::Label(new)) => {
            overwrite!(live, old, new, text font color align);
        }
        _ => overwrite!(live, old, new, kind),
    }
    match (&mut live.body, &old.body, &new.body) {
        (Some(live), Some(old), Some(new)) => overwrite_body(live, old, new),
        _ => overwrite!(live, old, new, body),
    }
}

fn overwrite_body(live: &mut Body, old: &Body, new: &Body) {
    overwrite!(live, old, new, kind velocity collider mass bounce friction drag gravity_scale);
    overwrite!(live, old, new, top_speed layers mask sensor one_way collides_with_map);
}
