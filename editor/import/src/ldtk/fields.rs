//! The fields of entities and levels.

use std::collections::BTreeMap;

use roomsmith_project::{Color, Field, FieldValue, Items, Xy};
use serde_json::Value;

use super::{
    Reader, bounded,
    schema::{FieldDefinition, FieldInstance},
};
use crate::ids;

const PATH: &str = "Array<Point>";
/// The least that a list has space for during play.
const LIST_CAPACITY: u16 = 8;

fn item_type(kind: &str) -> Option<&str> {
    kind.strip_prefix("Array<")?.strip_suffix('>')
}

fn enum_name(kind: &str) -> Option<&str> {
    let (scope, name) = kind.split_once('.')?;
    ["LocalEnum", "ExternEnum"].contains(&scope).then_some(name)
}

/// The middle of the cell that a point names.
fn point(value: &Value, cell: u32) -> Xy {
    Xy::new("cx", "cy")
        .map(|axis| (bounded(value[axis].as_f64().unwrap_or(0.0)) + 0.5) * f64::from(cell))
}

impl Reader<'_> {
    /// A prefab's field. An array that no list can hold has none: each item is a field of its own.
    pub(super) fn declare(&self, definition: &FieldDefinition) -> Option<Field> {
        let mut enums = self
            .definitions
            .enums
            .iter()
            .chain(&self.definitions.external_enums);
        let values = enums
            .find(|it| enum_name(&definition.kind) == Some(&it.identifier))
            .map(|it| &it.values);
        let choices: Vec<_> = values
            .into_iter()
            .flatten()
            .map(|value| value.id.clone())
            .collect();
        let default = match self.value(
            &definition.kind,
            &definition.default_override["params"][0],
            0,
        )? {
            FieldValue::Choice(none) if none.is_empty() => {
                FieldValue::Choice(choices.first().cloned().unwrap_or(none))
            }
            default => default,
        };
        Some(Field {
            name: definition.identifier.clone(),
            default,
            choices,
        })
    }

    /// Points are in cells of `cell` pixels.
    pub(super) fn fields(
        &mut self,
        instances: &[FieldInstance],
        cell: u32,
        place: &str,
    ) -> BTreeMap<String, FieldValue> {
        let mut fields = BTreeMap::new();
        for FieldInstance {
            identifier,
            kind,
            value,
        } in instances
        {
            let split = item_type(kind).zip(value.as_array());
            let Some((item_kind, items)) =
                split.filter(|_| self.value(kind, value, cell).is_none())
            else {
                fields.extend(self.field(identifier.clone(), kind, value, cell, place));
                continue;
            };
            if !items.is_empty() {
                let text = format!(
                    "no list holds its type, so the array {identifier} is {identifier}_1, \
                     {identifier}_2 and so on"
                );
                self.note(place, text);
            }
            for (number, item) in (1..).zip(items) {
                let name = format!("{identifier}_{number}");
                fields.extend(self.field(name, item_kind, item, cell, place));
            }
        }
        fields
    }

    /// None for a field without a value, and for one that is noted as left out.
    fn field(
        &mut self,
        name: String,
        kind: &str,
        value: &Value,
        cell: u32,
        place: &str,
    ) -> Option<(String, FieldValue)> {
        if value.is_null() {
            return None;
        }
        let value = self.value(kind, value, cell);
        if value.is_none() {
            self.note(
                place,
                format!("no field has the type {kind}, so {name} is left out"),
            );
        }
        Some((name, value?))
    }

    /// None for a type that has no counterpart. Null gives the type's empty value.
    fn value(&self, kind: &str, value: &Value, cell: u32) -> Option<FieldValue> {
        let text = || value.as_str().unwrap_or_default().to_owned();
        Some(match kind {
            "Int" | "Float" => FieldValue::Number(value.as_f64().unwrap_or(0.0)),
            "Bool" => FieldValue::Switch(value.as_bool().unwrap_or(false)),
            "String" | "Multilines" | "MultiLines" | "Text" | "FilePath" => {
                FieldValue::Text(text())
            }
            // A number in a definition, and text in an instance.
            "Color" => FieldValue::Color(match value.as_u64() {
                Some(bits) => Color(((bits as u32) << 8 | 255).to_be_bytes()),
                None => Color::try_from(text()).unwrap_or_default(),
            }),
            "Point" => FieldValue::Point(point(value, cell)),
            PATH => {
                let points = value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|item| !item.is_null());
                FieldValue::Path(points.map(|item| point(item, cell)).collect())
            }
            "EntityRef" => {
                let room = value["levelIid"]
                    .as_str()
                    .and_then(|iid| self.rooms_by_iid.get(iid));
                FieldValue::Object(
                    room.zip(value["entityIid"].as_str())
                        .map(|(&room, iid)| ids::object(room, iid)),
                )
            }
            _ if enum_name(kind).is_some() => FieldValue::Choice(text()),
            _ => self.list(
                item_type(kind).filter(|item| item_type(item).is_none())?,
                value.as_array().map_or(&[], Vec::as_slice),
            )?,
        })
    }

    fn list(&self, kind: &str, values: &[Value]) -> Option<FieldValue> {
        let capacity = u16::try_from(values.len()).ok()?.max(LIST_CAPACITY);
        let values = values.iter();
        let items = match self.value(kind, &Value::Null, 0)? {
            FieldValue::Number(_) => Items::Numbers(values.filter_map(Value::as_f64).collect()),
            FieldValue::Switch(_) => Items::Switches(values.filter_map(Value::as_bool).collect()),
            FieldValue::Text(_) | FieldValue::Choice(_) => {
                Items::Texts(values.filter_map(Value::as_str).map(Into::into).collect())
            }
            _ => return None,
        };
        Some(FieldValue::List { capacity, items })
    }
}
