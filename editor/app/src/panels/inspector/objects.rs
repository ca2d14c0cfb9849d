//! The form of the selected objects. It shows the first, and changes them all.

use std::{collections::BTreeSet, rc::Rc};

use egui::Ui;
use roomsmith_project::{
    Edit, Field, Object, ObjectId, Overrides, Part, Place, PrefabId, Project, Room, RoomId,
};

use super::{Form, change::carry_pair, prefabs};
use crate::{
    logic,
    panels::fields,
    shell::{Cx, Notice, Placing},
    widgets::{self, Icon, Mark, Measure, Row, Thumbnail, Wish, pickers},
};

const CHANGE: &str = "Change properties";

/// What the selected objects have in common, worked out again only when something changes.
pub(super) struct Selection {
    revision: u64,
    pub room: RoomId,
    pub ids: Rc<BTreeSet<ObjectId>>,
    pub objects: Vec<Part<Object>>,
    overridden: Overrides,
    mixed: Overrides,
}

impl Selection {
    /// None if nothing is selected.
    pub fn of(cx: &Cx) -> Option<Self> {
        let (room, ids) = (cx.room()?, &cx.view.selection);
        let objects: Vec<_> = room
            .objects()
            .filter(|object| ids.contains(&object.id))
            .take(ids.len())
            .cloned()
            .collect();
        let first = cx.project.properties(objects.first()?);
        let (mut overridden, mut mixed) = (Overrides::default(), Overrides::default());
        for object in &objects {
            mixed.merge(&Overrides::between(&first, &cx.project.properties(object)));
            match object.prefab {
                Some(_) => overridden.merge(&object.properties),
                None => overridden.merge(&Form::over_sprite(&object.properties)),
            }
        }
        Some(Self {
            revision: cx.history.revision(),
            room: room.id,
            ids: Rc::new(ids.clone()),
            objects,
            overridden,
            mixed,
        })
    }

    pub fn is_current(&self, cx: &Cx) -> bool {
        self.revision == cx.history.revision() && *self.ids == cx.view.selection
    }

    pub fn first(&self) -> &Object {
        &self.objects[0]
    }

    fn differ<T: PartialEq>(&self, part: impl Fn(&Object) -> T) -> bool {
        self.objects
            .iter()
            .any(|object| part(object) != part(self.first()))
    }

    /// Changes each of them. `change` is also given the project as it was.
    fn edit(&self, cx: &mut Cx, label: &str, change: impl Fn(&Project, &mut Object) + 'static) {
        let (room, ids) = (self.room, self.ids.clone());
        cx.edit(Edit::new(label, move |project| {
            let before = project.clone();
            if let Some(room) = project.room_mut(room) {
                room.change_objects(
                    |object| ids.contains(&object.id),
                    |object| change(&before, object),
                );
            }
        }));
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, room: &Room) {
        ui.push_id(self.first().id, |ui| {
            self.header(ui, cx, room);
            self.prefab_row(ui, cx);
            self.position_row(ui, cx);
            let mut form = Form::new(
                cx.project.properties(self.first()),
                self.overridden.clone(),
                self.mixed.clone(),
            );
            let (first, alone) = (self.first(), self.objects.len() == 1);
            let place = Place::Object(room.id, first.id);
            // An object of a prefab is mostly placed to have its fields set.
            let has_fields = !cx.project.fields(first).is_empty();
            let fields =
                |ui: &mut Ui, cx: &mut Cx| widgets::section(ui, "Fields", |ui| self.fields(ui, cx));
            if has_fields {
                fields(ui, cx);
            }
            form.look_section(ui, cx, place);
            let added = form.behaviours_section(ui, cx, place);
            match added {
                Some(added) => logic::meet_needs(cx, room, first, added, CHANGE),
                None => logic::offer_needs(ui, cx, room, first, &form.values.behaviours),
            }
            form.other_sections(ui, cx);
            if !has_fields {
                fields(ui, cx);
            }
            if alone {
                widgets::section(ui, "Rules", |ui| logic::summary(ui, cx, room, first));
            }
            if let Some(change) = form.finish() {
                self.edit(cx, CHANGE, move |project, object| {
                    change.apply(project, object)
                });
            }
        });
    }

    fn header(&self, ui: &mut Ui, cx: &mut Cx, room: &Room) {
        let first = self.first();
        ui.horizontal(|ui| {
            let (_, picture) = ui.allocate_space(egui::Vec2::splat(ui.spacing().interact_size.y));
            Thumbnail::of(cx.project.look(first), cx.project, cx.textures).paint(ui, picture);
            if self.objects.len() > 1 {
                ui.strong(format!("{} objects", self.objects.len()));
                return;
            }
            let taken =
                |name: &str| !name.is_empty() && room.objects().any(|other| other.name == name);
            let fault = |name: &str| {
                taken(name).then(|| format!("Another object of this room is named {name:?}."))
            };
            if let Some(name) = widgets::drafted(
                ui,
                "Object name",
                "Name it to use it in rules",
                &first.name,
                &fault,
            ) {
                self.edit(cx, "Rename object", move |_, object| {
                    object.name.clone_from(&name)
                });
            }
        });
    }

    fn position_row(&self, ui: &mut Ui, cx: &mut Cx) {
        let (before, mut after) = (self.first().position, self.first().position);
        let mark = Mark {
            mixed: self.differ(|object| object.position),
            overridden: false,
        };
        let (_, wish) = Row::new(
            "Position",
            "From its parent, or from the room's top left corner.",
        )
        .marked(ui, mark, |ui| {
            widgets::pair(ui, "Position", &mut after, Measure::POSITION)
        });
        if wish.is_some() {
            self.edit(cx, "Move objects", move |_, object| object.position = after);
        } else if after != before {
            self.edit(cx, "Move objects", move |_, object| {
                object.position = carry_pair(before, after, object.position)
            });
        }
    }

    fn prefab_row(&self, ui: &mut Ui, cx: &mut Cx) {
        let mut prefab = self.first().prefab;
        let mark = Mark {
            mixed: self.differ(|object| object.prefab),
            overridden: false,
        };
        let help = "A kind of object. What this one sets for itself is shown in blue, and can be reverted.";
        let ((), wish) = Row::new("Prefab", help).marked(ui, mark, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let buttons = if prefab.is_some() { 2 } else { 1 };
            if widgets::trailing(ui, buttons, |ui| {
                pickers::prefab(ui, "Prefab", cx.project, &mut prefab, Some("None"))
            }) {
                self.link(cx, prefab);
            }
            match self.first().prefab {
                Some(id) => self.prefab_buttons(ui, cx, id),
                None if widgets::icon_button(ui, Icon::PackagePlus, "Make a prefab of it")
                    .clicked() =>
                {
                    self.make_prefab(cx)
                }
                None => {}
            }
        });
        if wish.is_some() {
            self.link(cx, prefab);
        }
    }

    fn link(&self, cx: &mut Cx, prefab: Option<PrefabId>) {
        self.edit(cx, "Change prefab", move |project, object| {
            match (prefab, project.prefab_of(object)) {
                (None, Some(old)) => prefabs::unlink(object, old),
                (None, None) => object.prefab = None,
                _ if object.prefab == prefab => {}
                // Its own look would hide the new prefab's.
                _ => (object.prefab, object.properties.look) = (prefab, None),
            }
        });
    }

    fn make_prefab(&self, cx: &mut Cx) {
        let (room, object, id) = (self.room, self.first().id, PrefabId::fresh());
        cx.edit(Edit::new("Make a prefab", move |project| {
            prefabs::make(project, room, object, id);
        }));
        if !self.first().children.0.is_empty() {
            cx.notify(Notice::error(
                "A prefab is one object, so the children are not part of it. To repeat the whole \
                 group, duplicate it.",
            ));
        }
        // Or the next click would place the bare sprite, which looks the same and does nothing.
        cx.later(move |editor| {
            editor.with(|_, cx| cx.view.placing = Some(Placing::Prefab(id)));
        });
    }

    fn prefab_buttons(&self, ui: &mut Ui, cx: &mut Cx, id: PrefabId) {
        if widgets::icon_button(ui, Icon::Pencil, "Edit the prefab").clicked() {
            cx.go_to(Place::Prefab(id));
        }
        widgets::icon_menu(ui, Icon::EllipsisVertical, "More about the prefab", |ui| {
            if widgets::menu_item(ui, Icon::Undo2, "Revert all overrides") {
                self.edit(cx, "Revert overrides", |project, object| {
                    if let Some(prefab) = project.prefab_of(object) {
                        object.properties = Part::default();
                        object.fields.retain(|name, _| {
                            prefab.fields.iter().all(|field| field.name != *name)
                        });
                    }
                });
            }
            if self.objects.len() == 1
                && widgets::menu_item(ui, Icon::Upload, "Apply to the prefab")
            {
                let (room, object) = (self.room, self.first().id);
                cx.edit(Edit::new("Apply to the prefab", move |project| {
                    prefabs::hand_over(project, room, object);
                }));
            }
            if self.objects.len() == 1
                && widgets::menu_item(ui, Icon::PackagePlus, "Make a new prefab of it")
            {
                self.make_prefab(cx);
            }
            if widgets::menu_item(ui, Icon::Unlink, "Unlink from the prefab") {
                self.link(cx, None);
            }
            if widgets::menu_item(ui, Icon::Scan, "Select all of this prefab") {
                let all = cx.room().into_iter().flat_map(|room| room.objects());
                cx.view.select(
                    all.filter(|object| object.prefab == Some(id))
                        .map(|object| object.id),
                );
            }
        });
    }

    fn fields(&self, ui: &mut Ui, cx: &mut Cx) {
        let first = self.first();
        let declared = cx
            .project
            .prefab_of(first)
            .map_or(&[][..], |prefab| &prefab.fields);
        if self.differ(|object| object.prefab) {
            return widgets::hint(
                ui,
                "Select objects of one prefab to set their fields together.",
            );
        }
        declared
            .iter()
            .for_each(|field| self.declared_field(ui, cx, field));
        let mut own = first.fields.clone();
        if self.objects.len() == 1 {
            fields::own(ui, cx, &mut own, declared);
        }
        if own != first.fields {
            self.edit(cx, "Change fields", move |_, object| {
                object.fields.clone_from(&own)
            });
        }
    }

    fn declared_field(&self, ui: &mut Ui, cx: &mut Cx, field: &Field) {
        let value_of = |object: &Object| {
            object
                .fields
                .get(&field.name)
                .unwrap_or(&field.default)
                .clone()
        };
        let overridden = self
            .objects
            .iter()
            .any(|object| object.fields.contains_key(&field.name));
        let (mark, mut value) = (
            Mark {
                overridden,
                mixed: self.differ(value_of),
            },
            value_of(self.first()),
        );
        let ((), wish) = Row::new(&field.name, "A field of its prefab.").marked(ui, mark, |ui| {
            fields::value(ui, cx, &field.name, &mut value, &field.choices)
        });
        if wish.is_some() || value != value_of(self.first()) {
            let (name, own) = (
                field.name.clone(),
                Some(value).filter(|value| wish != Some(Wish::Revert) && *value != field.default),
            );
            self.edit(cx, "Set a field", move |_, object| {
                object.fields.remove(&name);
                object
                    .fields
                    .extend(own.clone().map(|own| (name.clone(), own)));
            });
        }
    }
}
