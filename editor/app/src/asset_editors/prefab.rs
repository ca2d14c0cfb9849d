//! A prefab's properties, behaviours, fields and rules.

use egui::Ui;
use roomsmith_project::{
    BodyType, Edit, Field, FieldValue, Object, Overrides, Place, Prefab, PrefabId, Project,
};

use super::{library, name_row, stage::Stage};
use crate::{
    panels::{
        deleting::Deletion,
        fields::{self, Asked},
        inspector::Form,
    },
    shell::{Asset, Cx, Placing, Tab},
    widgets::{self, Icon, Row},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, before: &Prefab) {
    let (mut prefab, place) = (before.clone(), Place::Prefab(before.id));
    let mut form = Form::new(
        cx.project.prefab_properties(before),
        Form::over_sprite(&before.properties),
        Overrides::default(),
    );
    widgets::side_form(ui, "Its rules", "Settings", |ui| {
        if let Some(picture) = cx.textures.look(cx.project, &form.values.look) {
            let stage = Stage::show(ui, picture, 150.0);
            if form.values.body != BodyType::Visual {
                stage.collider(ui, &mut form.values.collider);
            }
            stage.anchor(ui, &mut form.values.anchor);
        }
        name_row(
            ui,
            &mut prefab.name,
            cx.project.prefabs.iter().map(|other| &other.name),
        );
        form.look_section(ui, cx, place);
        form.behaviours_section(ui, cx, place);
        widgets::section(ui, "Fields", |ui| declarations(ui, cx, &mut prefab));
        form.other_sections(ui, cx);
    });
    widgets::middle(ui, |ui| {
        let buttons = |ui: &mut Ui| {
            library::menu_button(ui, cx, Asset::Prefab(before.id));
            if ui
                .button((Icon::Stamp.unicode().to_string(), "Place it"))
                .accessible_name("Place it")
                .clicked()
            {
                cx.view.tab = Tab::Room;
                cx.view.hold_object(cx.project, Placing::Prefab(before.id));
            }
        };
        widgets::toolbar(ui, buttons, |ui| {
            drop(ui.heading(format!("Rules of {}", before.name)))
        });
        widgets::scrolled(ui, "prefab rules", |ui| {
            crate::logic::rules(ui, cx, place, "", None)
        });
    });
    if let Some(change) = form.finish() {
        change.apply_to_prefab(cx.project, &mut prefab);
    }
    if prefab != *before {
        cx.edit(Edit::new("Change the prefab", |project| {
            replace(project, prefab)
        }));
    }
}

fn declarations(ui: &mut Ui, cx: &mut Cx, prefab: &mut Prefab) {
    if prefab.fields.is_empty() {
        widgets::hint(
            ui,
            "Values that each of its objects may set for itself, and rules can change: health, a key's colour, where a door leads.",
        );
    }
    let names: Vec<String> = prefab
        .fields
        .iter()
        .map(|field| field.name.clone())
        .collect();
    let taken = |name: &str| names.iter().any(|other| other == name);
    for (index, field) in prefab.fields.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            match fields::entry(
                ui,
                cx,
                &field.name,
                &mut field.default,
                &field.choices,
                &taken,
                None,
            ) {
                Some(Asked::Rename(name)) => field.name = name,
                Some(Asked::Remove) => deletion(prefab.id, &field.name).ask(cx),
                None => {}
            }
            if matches!(field.default, FieldValue::Choice(_)) {
                choices_row(ui, field);
            }
        });
    }
    if let Some((name, default)) = fields::add(
        ui,
        "field",
        true,
        names.iter().map(String::as_str).collect(),
    ) {
        let choices = match &default {
            FieldValue::Choice(first) => vec![first.clone(), "second".into()],
            _ => Vec::new(),
        };
        prefab.fields.push(Field {
            name,
            default,
            choices,
        });
    }
}

fn choices_row(ui: &mut Ui, field: &mut Field) {
    let split = |text: &str| {
        text.split(',')
            .map(str::trim)
            .filter(|choice| !choice.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let fault = |text: &str| {
        split(text)
            .is_empty()
            .then(|| "It needs at least one choice.".to_owned())
    };
    let name = format!("Choices of {}", field.name);
    let typed = Row::new("    one of", "What it may be, with commas between.").show(ui, |ui| {
        widgets::drafted(ui, &name, "", &field.choices.join(", "), &fault)
    });
    if let Some(typed) = typed {
        let old = std::mem::replace(&mut field.choices, split(&typed));
        follow_choices(&mut field.default, &old, &field.choices);
    }
}

/// A choice that is no longer listed becomes the one that took its place, or else the first.
fn follow_choices(value: &mut FieldValue, old: &[String], new: &[String]) {
    if let FieldValue::Choice(chosen) = value
        && !new.contains(chosen)
    {
        let place = old
            .iter()
            .position(|choice| choice == chosen)
            .filter(|_| old.len() == new.len());
        if let Some(choice) = new.get(place.unwrap_or(0)) {
            chosen.clone_from(choice);
        }
    }
}

fn deletion(prefab: PrefabId, name: &str) -> Deletion {
    let [declared, set] = [name, name].map(str::to_owned);
    let remove = move |project: &mut Project| {
        if let Some(prefab) = project.prefab_mut(prefab) {
            prefab.fields.retain(|field| field.name != declared);
        }
        change_holders(project, prefab, &declared, |object| {
            object.fields.remove(&declared);
        });
    };
    let holders = move |project: &Project| {
        let mut places = Vec::new();
        for room in &project.rooms {
            let holders = room.objects().filter(|object| holds(object, prefab, &set));
            places.extend(holders.map(|object| Place::Object(room.id, object.id)));
        }
        places
    };
    let outcome =
        "If you delete it, objects lose their values. Other uses are listed under Problems.";
    Deletion::new(name, remove)
        .used_at(holders)
        .leading_to(outcome)
}

fn holds(object: &Object, prefab: PrefabId, field: &str) -> bool {
    object.prefab == Some(prefab) && object.fields.contains_key(field)
}

/// Changes the objects of a prefab that set that field.
fn change_holders(
    project: &mut Project,
    prefab: PrefabId,
    field: &str,
    change: impl Fn(&mut Object),
) {
    for room in &mut project.rooms {
        room.change_objects(|object| holds(object, prefab, field), &change);
    }
}

/// Puts a prefab in the place of its older self. Its objects follow a field's new name or choices.
fn replace(project: &mut Project, prefab: Prefab) {
    let Some(target) = project.prefab_mut(prefab.id) else {
        return;
    };
    let old = std::mem::replace(target, prefab.clone());
    for (old, new) in old.fields.iter().zip(&prefab.fields) {
        if (&old.name, &old.choices) != (&new.name, &new.choices) {
            change_holders(project, prefab.id, &old.name, |object| {
                if let Some(mut value) = object.fields.remove(&old.name) {
                    follow_choices(&mut value, &old.choices, &new.choices);
                    object.fields.insert(new.name.clone(), value);
                }
            });
        }
    }
}
