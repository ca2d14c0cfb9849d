//! Writing JSON for people and for git: what fits on a line stays on one.

use serde_json::{Map, Value};

use super::json::whole_number;

/// The longest list or object that is written on one line, in bytes.
const WIDTH: usize = 120;

/// Takes the value, so that each row of a large room is freed as soon as it is written.
pub(super) fn lay_out(value: Value) -> Vec<u8> {
    let mut text = Vec::new();
    write_block(&mut text, value, 0);
    text.push(b'\n');
    text
}

fn write_block(text: &mut Vec<u8>, value: Value, depth: usize) {
    let start = text.len();
    if write_line(text, &value, start + WIDTH).is_some() {
        return;
    }
    text.truncate(start);
    // Git cannot merge changes to neighbouring lines, so a blank one keeps tile rows apart.
    let apart = value.as_object().is_some_and(is_rows);
    let (brackets, entries): (_, Vec<_>) = match value {
        Value::Array(items) => (b"[]", items.into_iter().map(|item| (None, item)).collect()),
        Value::Object(entries) => {
            let keyed = entries.into_iter().map(|(key, item)| (Some(key), item));
            (b"{}", keyed.collect())
        }
        single => return write_single(text, &single),
    };
    text.push(brackets[0]);
    for (index, (key, item)) in entries.into_iter().enumerate() {
        if index > 0 {
            text.extend_from_slice(if apart { b",\n" } else { b"," });
        }
        start_line(text, depth + 1);
        if let Some(key) = key {
            write_key(text, &key);
        }
        write_block(text, item, depth + 1);
    }
    start_line(text, depth);
    text.push(brackets[1]);
}

fn is_rows(entries: &Map<String, Value>) -> bool {
    (entries.iter().next()).is_some_and(|(key, row)| key == "0" && row.is_string())
}

fn start_line(text: &mut Vec<u8>, depth: usize) {
    text.push(b'\n');
    text.resize(text.len() + 2 * depth, b' ');
}

/// Gives up once the text is longer than `limit`.
fn write_line(text: &mut Vec<u8>, value: &Value, limit: usize) -> Option<()> {
    match value {
        Value::Array(items) => {
            text.push(b'[');
            for (index, item) in items.iter().enumerate() {
                text.extend_from_slice(if index == 0 { b"" } else { b", " });
                write_line(text, item, limit)?;
            }
            text.push(b']');
        }
        Value::Object(entries) if is_rows(entries) => return None,
        Value::Object(entries) => {
            text.push(b'{');
            for (index, (key, item)) in entries.iter().enumerate() {
                text.extend_from_slice(if index == 0 { b"" } else { b", " });
                write_key(text, key);
                write_line(text, item, limit)?;
            }
            text.push(b'}');
        }
        Value::String(string) if string.len() > WIDTH => return None,
        single => write_single(text, single),
    }
    (text.len() <= limit).then_some(())
}

fn write_key(text: &mut Vec<u8>, key: &str) {
    write_single(text, &key.into());
    text.extend_from_slice(b": ");
}

fn write_single(text: &mut Vec<u8>, value: &Value) {
    let whole = value.as_f64().and_then(whole_number).map(Value::from);
    serde_json::to_writer(text, whole.as_ref().unwrap_or(value)).expect("a Vec takes every write");
}
