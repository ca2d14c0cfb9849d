//! A grid in a file: its size, and a line of text for each row.

mod words;

use std::{borrow::Cow, collections::HashSet, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, Visitor},
    ser::SerializeStruct,
};

use self::words::{Recent, read_row, spell_row};
use crate::{Grid, Tile, Xy, limits};

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut grid = serializer.serialize_struct("Grid", 2)?;
        grid.serialize_field("size", &self.size())?;
        grid.serialize_field("rows", &RowsOf(self))?;
        grid.end()
    }
}

struct RowsOf<'a>(&'a Grid);

impl Serialize for RowsOf<'_> {
    // Empty rows too: two branches that each added a line at the same place would conflict.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells = Vec::new();
        serializer.collect_map((0..self.0.size().y).map(|row| {
            cells.clear();
            self.0.row(row).for_each(|run| cells.extend_from_slice(run));
            (row, spell_row(&cells))
        }))
    }
}

/// Fills a grid. Rows that come before its size, in a file with sorted keys, wait for it.
#[derive(Default)]
struct GridReader {
    grid: Option<Grid>,
    waiting: Vec<(u32, String)>,
    seen: HashSet<u32>,
    cells: Vec<Option<Tile>>,
    recent: Recent,
}

impl GridReader {
    fn set_size(&mut self, size: Xy<u32>) -> Result<(), String> {
        if !Grid::fits(size) {
            let (side, cells) = (limits::GRID_SIDE, limits::GRID_CELLS);
            return Err(format!(
                "a grid of {}×{} is over the limit of {side} cells a side and {cells} in all",
                size.x, size.y
            ));
        }
        self.grid = Some(Grid::new(size));
        let mut waiting = std::mem::take(&mut self.waiting).into_iter();
        waiting.try_for_each(|(row, text)| self.add_row(row, text))
    }

    fn add_row(&mut self, row: u32, text: String) -> Result<(), String> {
        let Some(grid) = &mut self.grid else {
            self.waiting.push((row, text));
            return Ok(());
        };
        let size = grid.size();
        if row >= size.y {
            return Err(format!("row {row} is outside the grid's {} rows", size.y));
        }
        if !self.seen.insert(row) {
            return Err(format!("row {row} is there twice"));
        }
        read_row(&text, size.x as usize, &mut self.cells, &mut self.recent)
            .map_err(|cause| format!("row {row} {cause}"))?;
        grid.set_row(row, &self.cells);
        Ok(())
    }
}

impl<'de> Visitor<'de> for GridReader {
    type Value = Grid;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a grid, with a size and rows")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Grid, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "size" if self.grid.is_some() => return Err(Error::duplicate_field("size")),
                "size" => self.set_size(map.next_value()?).map_err(Error::custom)?,
                "rows" => map.next_value_seed(RowsInto(&mut self))?,
                other => return Err(Error::unknown_field(other, &["size", "rows"])),
            }
        }
        self.grid.ok_or_else(|| Error::missing_field("size"))
    }
}

struct RowsInto<'a>(&'a mut GridReader);

impl<'de> DeserializeSeed<'de> for RowsInto<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for RowsInto<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a line of text for each row number")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((row, text)) = map.next_entry()? {
            self.0.add_row(row, text).map_err(Error::custom)?;
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(GridReader::default())
    }
}

impl JsonSchema for Grid {
    fn schema_name() -> Cow<'static, str> {
        "Grid".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let row = r"^( *(\.|([0-9a-fA-F]{8}:)?\d+,\d+x?y?d?)(\*\d+)?( |$))* *$";
        json_schema!({
            "type": "object",
            "properties": {
                "size": generator.subschema_for::<Xy<u32>>(),
                "rows": {
                    "description": "The cells of each row, by its number from 0.",
                    "type": "object",
                    "patternProperties": { r"^\d+$": { "type": "string", "pattern": row } },
                    "additionalProperties": false,
                },
            },
            "required": ["size"],
            "additionalProperties": false,
        })
    }
}
