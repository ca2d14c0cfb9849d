//! A grid in a file: its size, and a line of text for each row that holds a tile.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Grid, Xy};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Rows {
    size: Xy<u32>,
    rows: BTreeMap<u32, String>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = |row| {
            let cells = self.row(row).flatten();
            let words = cells.map(|cell| cell.map_or(".".into(), String::from));
            (row, words.collect::<Vec<_>>().join(" "))
        };
        Rows {
            size: self.size(),
            rows: (0..self.size().y).map(line).collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Rows { size, rows } = Rows::deserialize(deserializer)?;
        let mut grid = Self::new(size);
        for (row, line) in rows {
            let cells = line
                .split(' ')
                .map(|word| (word != ".").then(|| word.parse()).transpose());
            grid.set_row(
                row,
                &cells
                    .collect::<Result<Vec<_>, _>>()
                    .map_err(D::Error::custom)?,
            );
        }
        Ok(grid)
    }
}

impl JsonSchema for Grid {
    fn schema_name() -> Cow<'static, str> {
        "Grid".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Rows::json_schema(generator)
    }
}
