//! The ways in which artists commonly lay a terrain out in a sheet.

use crate::{Slot, TerrainKind, TerrainTile, Xy};

pub struct Layout {
    pub name: &'static str,
    pub kind: TerrainKind,
    /// The joins of each slot.
    rows: &'static [&'static [u16]],
}

/// A slot that is not part of the terrain.
const GAP: u16 = 256;

pub static LAYOUTS: [Layout; 6] = [
    Layout {
        name: "9 tiles: a 3×3 block",
        kind: TerrainKind::Sides,
        rows: &[&[20, 84, 80], &[21, 85, 81], &[5, 69, 65]],
    },
    Layout {
        name: "16 tiles: block, then column",
        kind: TerrainKind::Sides,
        rows: &[
            &[20, 84, 80, 16],
            &[21, 85, 81, 17],
            &[5, 69, 65, 1],
            &[4, 68, 64, 0],
        ],
    },
    Layout {
        name: "16 tiles: column, then block",
        kind: TerrainKind::Sides,
        rows: &[
            &[16, 20, 84, 80],
            &[17, 21, 85, 81],
            &[1, 5, 69, 65],
            &[0, 4, 68, 64],
        ],
    },
    Layout {
        name: "16 tiles: corners",
        kind: TerrainKind::Corners,
        rows: &[
            &[32, 10, 168, 40],
            &[136, 42, 170, 162],
            &[2, 130, 138, 160],
            &[0, 8, 34, 128],
        ],
    },
    Layout {
        name: "47 tiles: 12×4",
        kind: TerrainKind::Blob,
        rows: &[
            &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
            &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
            &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
            &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
        ],
    },
    Layout {
        name: "47 tiles: 8×6, in bit order",
        kind: TerrainKind::Blob,
        rows: &[
            &[0, 1, 4, 5, 7, 16, 17, 20],
            &[21, 23, 28, 29, 31, 64, 65, 68],
            &[69, 71, 80, 81, 84, 85, 87, 92],
            &[93, 95, 112, 113, 116, 117, 119, 124],
            &[125, 127, 193, 197, 199, 209, 213, 215],
            &[221, 223, 241, 245, 247, 253, 255, GAP],
        ],
    },
];

impl Layout {
    /// Columns and rows.
    pub fn size(&self) -> Xy<u16> {
        Xy::new(self.rows[0].len() as u16, self.rows.len() as u16)
    }

    /// The tiles of a terrain that is laid out so, with its top left tile in `corner`.
    pub fn tiles(&self, corner: Slot) -> Vec<TerrainTile> {
        let rows = (corner.row..).zip(self.rows);
        rows.flat_map(|(row, cases)| {
            (corner.column..)
                .zip(*cases)
                .filter_map(move |(column, &joins)| {
                    let joins = u8::try_from(joins).ok()?;
                    Some(TerrainTile {
                        slot: Slot::new(column, row),
                        joins,
                        weight: 1.0,
                    })
                })
        })
        .collect()
    }
}
