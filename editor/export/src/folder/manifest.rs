//! A three-way merge of TOML, so that the dependencies and settings that a user added stay.

use toml_edit::{DocumentMut, Item, TableLike, TomlError};

/// The user's file, with the changes that lead from the `old` generated text to the `new`.
pub fn merge(users: &str, old: &str, new: &str) -> Result<String, TomlError> {
    let mut merged: DocumentMut = users.parse()?;
    let (old, new): (DocumentMut, DocumentMut) = (old.parse()?, new.parse()?);
    merge_table(
        merged.as_table_mut(),
        Some(old.as_table()),
        Some(new.as_table()),
    );
    Ok(merged.to_string())
}

fn merge_table(
    users: &mut dyn TableLike,
    old: Option<&dyn TableLike>,
    new: Option<&dyn TableLike>,
) {
    let keys = old
        .into_iter()
        .chain(new)
        .flat_map(|table| table.iter())
        .map(|(key, _)| key);
    for key in keys {
        let [before, after] = [old, new].map(|table| table.and_then(|table| table.get(key)));
        let are_tables = before.into_iter().chain(after).all(Item::is_table);
        match (users.get_mut(key).and_then(Item::as_table_like_mut), after) {
            (Some(table), _) if are_tables => {
                merge_table(
                    table,
                    before.and_then(Item::as_table_like),
                    after.and_then(Item::as_table_like),
                );
            }
            _ if before.map(Item::to_string) == after.map(Item::to_string) => {}
            (_, Some(after)) => drop(users.insert(key, after.clone())),
            (_, None) => drop(users.remove(key)),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_sides_changes_are_kept() {
        let old = "[dependencies]\nhal = \"1\"\ngone = \"1\"\nsame = \"1\"\n";
        let new = "[dependencies]\nhal = \"2\"\nsame = \"1\"\n";
        let users =
            "[dependencies]\nhal = \"1\"\ngone = \"1\"\nmine = \"3\" # why\nsame = \"1.5\"\n";
        let merged = super::merge(users, old, new).unwrap();
        assert_eq!(
            merged,
            "[dependencies]\nhal = \"2\"\nmine = \"3\" # why\nsame = \"1.5\"\n"
        );
    }
}
