//! Between an object and its prefab.

use roomsmith_project::{
    Field, FieldValue, Object, ObjectId, Prefab, PrefabId, Project, RoomId, unused_name,
};

/// Makes all that an object has from its prefab its own.
pub fn unlink(object: &mut Object, prefab: &Prefab) {
    let mut properties = prefab.properties.clone();
    properties.merge(&object.properties);
    (object.prefab, object.properties) = (None, properties.into());
    object.rules.splice(..0, prefab.rules.iter().cloned());
    for field in &prefab.fields {
        object
            .fields
            .entry(field.name.clone())
            .or_insert_with(|| field.default.clone());
    }
}

/// Makes a prefab, with that id, of an object, which becomes its first.
pub(super) fn make(
    project: &mut Project,
    room: RoomId,
    object: ObjectId,
    id: PrefabId,
) -> Option<()> {
    let source = project.room(room)?.object(object)?;
    let title = super::super::capitalised(project.title(source));
    // An expression must be able to tell the prefab from the object.
    let suffix = if source.name == title { "Prefab" } else { "" };
    let taken = project.prefabs.iter().map(|prefab| prefab.name.as_str());
    let name = unused_name(&(title + suffix), taken);
    let old = project.prefab_of(source).cloned();
    let source = project.room_mut(room)?.object_mut(object)?;
    if let Some(old) = &old {
        unlink(source, old);
    }
    source.prefab = Some(id);
    let fields = old.map(|old| old.fields.clone()).unwrap_or_default();
    project.prefabs.push(
        Prefab {
            id,
            name,
            properties: Default::default(),
            fields,
            rules: Vec::new(),
        }
        .into(),
    );
    hand_over(project, room, object)
}

/// Moves an object's overrides, fields and rules to its prefab. Places and objects of the room stay
/// with the object, since they mean nothing to the others.
pub(super) fn hand_over(project: &mut Project, room: RoomId, object: ObjectId) -> Option<()> {
    let object = project.room_mut(room)?.object_mut(object)?;
    let (id, properties, rules) = (
        object.prefab?,
        std::mem::take(&mut object.properties),
        std::mem::take(&mut object.rules),
    );
    let fields = object.fields.clone();
    object.fields.retain(|_, value| general(value) != *value);

    let prefab = project.prefab_mut(id)?;
    prefab.properties.merge(&properties);
    prefab.rules.extend(rules);
    for (name, value) in fields {
        let default = general(&value);
        match prefab.fields.iter_mut().find(|field| field.name == name) {
            Some(field) if default == value => field.default = default,
            Some(_) => {}
            None => prefab.fields.push(Field {
                name,
                default,
                choices: Vec::new(),
            }),
        }
    }
    Some(())
}

fn general(value: &FieldValue) -> FieldValue {
    match value {
        FieldValue::Point(_) => FieldValue::Point(Default::default()),
        FieldValue::Path(_) => FieldValue::Path(Vec::new()),
        FieldValue::Object(_) => FieldValue::Object(None),
        other => other.clone(),
    }
}
