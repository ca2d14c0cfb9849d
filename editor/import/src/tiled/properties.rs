//! Custom properties as fields.

use std::collections::BTreeMap;

use roomsmith_project::{FieldValue, Shape};

use super::{
    Reader,
    element::{Element, is_true, parse_color, parse_number},
};
use crate::{collision::shape_named, ids};

/// Text of several lines is the content of the element.
pub(super) fn value_of(property: &Element) -> &str {
    property.get("value").unwrap_or(&property.text)
}

/// The names of the properties that are switched on.
pub(super) fn switched_on(owner: &Element) -> impl Iterator<Item = &str> {
    let properties = owner.listed("properties", "property");
    properties
        .filter(|property| is_switched_on(property))
        .filter_map(|property| property.get("name"))
}

/// Old files have no types, and say `true` or `1` as text.
pub(super) fn is_switched_on(property: &Element) -> bool {
    matches!(property.get("type"), None | Some("bool" | "string")) && is_true(value_of(property))
}

/// The shape that the class or the properties of something suggest.
pub(super) fn marked_shape(owner: &Element) -> Option<Shape> {
    let shapes: Vec<_> = owner
        .class()
        .into_iter()
        .chain(switched_on(owner))
        .filter_map(shape_named)
        .collect();
    shapes
        .iter()
        .find(|&&shape| shape != Shape::Solid)
        .or(shapes.first())
        .copied()
}

impl Reader<'_> {
    pub(super) fn fields(&mut self, owner: &Element) -> BTreeMap<String, FieldValue> {
        let mut fields = BTreeMap::new();
        self.add_fields(owner, "", &mut fields);
        fields
    }

    /// The members of a class become fields of their own, `property_member`.
    pub(super) fn add_fields(
        &mut self,
        owner: &Element,
        prefix: &str,
        fields: &mut BTreeMap<String, FieldValue>,
    ) {
        for property in owner.listed("properties", "property") {
            let name = format!("{prefix}{}", property.get("name").unwrap_or("property"));
            let text = value_of(property);
            let value = match property.get("type").unwrap_or("string") {
                "list" => None,
                kind if kind == "class" || property.child("properties").is_some() => {
                    self.add_fields(property, &format!("{name}_"), fields);
                    continue;
                }
                "int" | "float" => parse_number(text).map(FieldValue::Number),
                "bool" => Some(FieldValue::Switch(is_true(text))),
                "color" if text.is_empty() => Some(FieldValue::Color(Default::default())),
                "color" => parse_color(text).map(FieldValue::Color),
                "object" if text.is_empty() || text == "0" => Some(FieldValue::Object(None)),
                "object" => Some(FieldValue::Object(Some(ids::object(self.ids.room, text)))),
                _ => Some(FieldValue::Text(text.into())),
            };
            match value {
                Some(value) => drop(fields.insert(name, value)),
                None => self.note(
                    property,
                    "no type of field can hold its value, so it is left out",
                ),
            }
        }
    }
}
