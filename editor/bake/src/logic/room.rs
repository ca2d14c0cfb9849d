//! The logic of one room: the traits of its objects, and what they can spawn.

use std::collections::{BTreeMap, HashMap};

use roomsmith_engine::prelude::{
    self as engine, Area, Body, BodyKind, Expr, Neighbour, Node, RoomIndex, RoomLogic, Shared,
    Template, Traits, Vec2,
};
use roomsmith_project::{
    Content, FieldValue, Look, Object, Place, Prefab, Project, Properties, Room, Xy,
    logic::{Behaviour, Scope, Takes, Ways},
};

use super::{
    capacity::{self, Population},
    drives, is_player,
    lowering::{Lowering, Tables},
    values,
};
use crate::{Baking, needs::Needs, numbers};

/// The logic of a room while it is being baked.
pub struct RoomScript<'a> {
    room: &'a Room,
    /// The rules of the game, the HUD and the room, each with the objects that it is for.
    rules: Vec<(Expr, engine::Rule)>,
    placed: Population,
    /// Where each template is in `placed`, by its address.
    places: HashMap<*const Template, usize>,
}

/// What a template is made from.
struct Source<'a> {
    name: &'a str,
    prefab: Option<&'a Prefab>,
    properties: Properties,
    fields: BTreeMap<&'a str, &'a FieldValue>,
    /// With the room that it is in, which may be the HUD.
    object: Option<(&'a Room, &'a Object)>,
}

impl Baking<'_> {
    /// Runs `lower` with the scope of a place.
    fn lowering<R>(
        &mut self,
        room: &Room,
        place: Place,
        lower: impl FnOnce(&Lowering, Scope, &super::Script) -> R,
    ) -> R {
        let map = room.scene_map.and_then(|layer| room.layer(layer)?.tiles());
        let tables = Tables {
            tiles: self.tiles,
            tags: self.tags,
            tint: map.map(|map| map.tint).unwrap_or_default(),
        };
        lower(
            &Lowering::new(self.project, tables),
            self.script.vocabulary.scope(self.project, place),
            &self.script,
        )
    }
}

impl<'a> RoomScript<'a> {
    pub fn new(baking: &mut Baking, room: &'a Room) -> Self {
        let project = baking.project;
        let rooms = project
            .hud_of(room)
            .map(|hud| &**hud)
            .into_iter()
            .chain([room]);
        let owners = [(Place::Game, "the game", &project.game.rules)].into_iter();
        let mut rules = Vec::new();
        for (place, owner, written) in
            owners.chain(rooms.map(|room| (Place::Room(room.id), room.name.as_str(), &room.rules)))
        {
            rules.extend(baking.lowering(room, place, |lowering, scope, _| {
                lowering.rules(scope, owner, written)
            }));
        }
        Self {
            room,
            rules,
            placed: Population::new(),
            places: HashMap::new(),
        }
    }

    /// `owner` is the room itself, or its HUD.
    pub fn template(&self, baking: &mut Baking, owner: &Room, object: &Object) -> Template {
        let project = baking.project;
        self.bake(
            baking,
            Source {
                name: &object.name,
                prefab: project.prefab_of(object).map(|prefab| &**prefab),
                properties: project.properties(object),
                fields: project.fields(object),
                object: Some((owner, object)),
            },
        )
    }

    fn prefab_template(&self, baking: &mut Baking, prefab: &Prefab) -> Template {
        let properties = baking.project.prefab_properties(prefab);
        let fields = prefab.values().collect();
        self.bake(
            baking,
            Source {
                name: "",
                prefab: Some(prefab),
                properties,
                fields,
                object: None,
            },
        )
    }

    fn bake(&self, baking: &mut Baking, source: Source) -> Template {
        let (project, properties) = (baking.project, &source.properties);
        let mut fields: Vec<_> = source
            .fields
            .iter()
            .map(|(name, value)| values::variable(project, name, value))
            .collect();
        let of_prefab = source
            .prefab
            .map_or(Place::Game, |prefab| Place::Prefab(prefab.id));
        let place = source
            .object
            .map_or(of_prefab, |(room, _)| Place::Room(room.id));
        let (behaviours, mut rules) =
            baking.lowering(self.room, place, |lowering, scope, script| {
                // What comes from the prefab is read as it is there, in whichever room.
                let inherited = script.vocabulary.scope(project, of_prefab);
                let own = source
                    .object
                    .map(|(_, object)| (scope.of_object(object), object));
                let scope_of = |sets: fn(&Object) -> bool| {
                    own.filter(|own| sets(own.1)).map_or(inherited, |own| own.0)
                };
                let scope = scope_of(|object| object.properties.behaviours.is_some());
                let lower = |behaviour| {
                    lowering.behaviour(scope, behaviour, &script.parameters, &mut fields)
                };
                let mut behaviours: Vec<_> = properties.behaviours.iter().map(lower).collect();
                if let Look::Label { text, .. } = &properties.look {
                    let caption = lowering.text(
                        scope_of(|object| object.properties.look.is_some()),
                        text,
                        Takes::Message,
                    );
                    if caption.is_given() && caption != Expr::Text(text.clone().into()) {
                        behaviours.push(engine::Behaviour::Caption(Shared::new(engine::Caption {
                            text: caption,
                        })));
                    }
                }
                let mut rules = source.prefab.map_or(Vec::new(), |prefab| {
                    lowering.rules(inherited, &prefab.name, &prefab.rules)
                });
                rules.extend(own.into_iter().flat_map(|(scope, object)| {
                    lowering.rules(scope, project.title(object), &object.rules)
                }));
                (behaviours, rules)
            });
        let (path, closed) = match &properties.look {
            Look::Path { points, closed } => {
                (points.iter().copied().map(numbers::vec2).collect(), *closed)
            }
            _ => Default::default(),
        };
        let mut traits = Traits {
            name: (!source.name.is_empty()).then(|| source.name.into()),
            prefab: source.prefab.map(|prefab| prefab.name.as_str().into()),
            tags: baking.tags.bits(&properties.tags),
            stays_gone: properties.stays_gone || properties.saved,
            saved: properties.saved,
            fields: values::distinct(fields.into_iter()),
            behaviours: behaviours.into(),
            rules: Shared::default(),
            path,
            closed,
        };
        rules.extend(
            self.rules
                .iter()
                .filter(|(subject, _)| is_for(subject, &traits))
                .cloned(),
        );
        traits.rules = rules.into_iter().map(|(_, rule)| rule).collect();
        baking.script.note_player(&traits);
        let node = baking.node(properties);
        Template {
            node: Node {
                name: source.name.to_owned().into(),
                body: moving_body(&node, properties),
                ..node
            },
            traits,
        }
    }

    /// Counts a placed object.
    pub fn count(&mut self, template: &Shared<Template>) {
        let place = *self
            .places
            .entry(std::ptr::from_ref(&**template))
            .or_insert(self.placed.len());
        match self.placed.get_mut(place) {
            Some((_, count)) => *count += 1,
            None => self.placed.push((template.clone(), 1)),
        }
    }

    /// Adds what the logic takes of the scene and its frames to `needs`.
    pub fn finish(self, baking: &mut Baking, needs: &mut Needs) -> RoomLogic {
        let (project, room) = (baking.project, self.room);
        let variables = room.values().chain(
            project
                .hud_of(room)
                .into_iter()
                .flat_map(|hud| hud.values()),
        );
        let own = Shared::new(Template {
            traits: Traits {
                fields: values::distinct(
                    variables.map(|(name, value)| values::variable(project, name, value)),
                ),
                rules: self
                    .rules
                    .iter()
                    .filter(|(subject, _)| !subject.is_given())
                    .map(|(_, rule)| rule.clone())
                    .collect(),
                ..Traits::DEFAULT
            },
            ..Template::DEFAULT
        });
        baking.script.gone += self
            .placed
            .iter()
            .filter(|placed| placed.0.traits.stays_gone)
            .map(|placed| placed.1)
            .sum::<u32>();

        let neighbours = neighbours(project, room);
        let can_be_entered = !neighbours.is_empty()
            || room.scene_map.is_some() && baking.script.destinations.contains(&room.id);
        let takes_visitors =
            can_be_entered && !self.placed.iter().any(|placed| is_player(&placed.0.traits));
        // Hooks may spawn anything into the space that the designer has set aside.
        let at_hand = project.prefabs.iter().filter_map(|prefab| {
            match takes_visitors && drives(&prefab.properties.behaviours) {
                true => Some((prefab.name.as_str(), 1)),
                false => (room.spare.objects > 0).then_some((prefab.name.as_str(), 0)),
            }
        });
        let mut everyone = self.placed.clone();
        everyone.push((own.clone(), 1));
        let spawned = capacity::spawned(&everyone, at_hand, &mut |name| {
            let prefab = project.prefabs.iter().find(|prefab| prefab.name == name)?;
            Some(Shared::new(self.prefab_template(baking, prefab)))
        });
        let cells = room
            .scene_map
            .and_then(|layer| room.layer(layer)?.tiles())
            .map_or(Xy::default(), |map| map.grid.size());
        let allowance = capacity::Allowance {
            spare: room.spare.objects.into(),
            cells: cells.x.saturating_mul(cells.y),
            longest_text: baking.script.vocabulary.longest_text as u32,
        };
        let is_plain = |layer: &&roomsmith_project::Part<roomsmith_project::Layer>| {
            matches!(layer.content, Content::Objects(_))
                && layer.parallax == Xy::ONE
                && !layer.hidden
        };
        RoomLogic {
            size: size(room),
            own,
            layer: room
                .layers
                .iter()
                .rfind(is_plain)
                .map_or(0, |layer| layer.id.0.get()),
            neighbours: neighbours.into(),
            capacity: capacity::of_room(&everyone, &spawned, allowance, needs),
            prefabs: spawned.into_iter().map(|(template, _)| template).collect(),
        }
    }
}

fn is_for(subject: &Expr, traits: &Traits) -> bool {
    match subject {
        Expr::Prefab(name) => traits.prefab.as_ref() == Some(name),
        Expr::Named(name) => traits.name.as_ref() == Some(name),
        Expr::Tag(_, tag) => traits.tags.intersects(*tag),
        Expr::Player => is_player(traits),
        _ => false,
    }
}

/// Only physics moves things by their velocity, so what a behaviour moves is at least Kinematic.
/// What walks about as seen from above does not fall.
fn moving_body(node: &Node, properties: &Properties) -> Option<Body> {
    let moves = properties.behaviours.iter().any(Behaviour::needs_velocity);
    match node.body {
        None if moves => Some(Body {
            velocity: numbers::vec2(properties.velocity),
            layers: 0,
            mask: 0,
            sensor: true,
            ..Body::KINEMATIC
        }),
        Some(body) if moves && body.kind == BodyKind::Static => Some(Body {
            kind: BodyKind::Kinematic,
            ..body
        }),
        Some(body) if properties.behaviours.iter().any(is_seen_from_above) => Some(Body {
            gravity_scale: engine::Ratio::ZERO,
            ..body
        }),
        body => body,
    }
}

fn is_seen_from_above(behaviour: &Behaviour) -> bool {
    matches!(
        behaviour,
        Behaviour::TopDown {
            ways: Ways::Eight | Ways::Four,
            ..
        } | Behaviour::GridStep { .. }
    )
}

fn size(room: &Room) -> Vec2 {
    numbers::vec2(room.size.map(f64::from))
}

/// The rooms that share a stretch of an edge with this one. A HUD is nobody's neighbour.
fn neighbours(project: &Project, room: &Room) -> Vec<Neighbour> {
    let here = Area::at(Vec2::ZERO, size(room));
    let neighbour = |(index, other): (u16, &roomsmith_project::Part<Room>)| {
        let corner = other.world.map(f64::from) - room.world.map(f64::from);
        let area = Area::at(numbers::vec2(corner), size(other));
        let borders = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .any(|(x, y)| here.moved(Vec2::px(x, y)).overlaps(area));
        let is_hud = || project.rooms.iter().any(|room| room.hud == Some(other.id));
        (borders && !here.overlaps(area) && !is_hud()).then_some(Neighbour {
            room: RoomIndex(index),
            area,
        })
    };
    (0..=u16::MAX)
        .zip(&project.rooms)
        .filter_map(neighbour)
        .collect()
}
