use std::collections::HashSet;

use roomsmith_project::{Part, Terrain, Tile, TileLayer, Tileset, TilesetId, Xy, terrain};

use crate::{
    canvas::{Area, cell_size},
    shell::{Cx, Paint},
    tools::{Stamp, Tool},
};

/// What a gesture does to the cells that it covers.
pub enum Pigment {
    Erase(Vec<Part<Tileset>>),
    /// The stamp repeats from a cell.
    Pattern(Stamp, Xy<i32>),
    /// One of the tiles at random, in a share of the cells.
    Scatter {
        tiles: Vec<Tile>,
        density: f64,
        seed: u64,
    },
    Terrain(TilesetId, Terrain),
}

/// The cells that the tool covers with the pointer in `cell`.
pub fn footprint(cx: &Cx, erasing: bool, cell: Xy<i32>) -> Area<i32> {
    let size = match (&cx.view.paint, cx.view.tool) {
        (_, Tool::Rectangle | Tool::Fill) => Xy::both(1),
        (Some(Paint::Stamp(stamp)), Tool::Brush | Tool::Line)
            if !erasing && stamp.size() != Xy::both(1) =>
        {
            stamp.size()
        }
        _ => Xy::both(cx.view.tools.size),
    };
    Area::at(cell - size.map(|side| (side - 1) / 2), size)
}

impl Pigment {
    pub fn eraser(cx: &Cx) -> Self {
        Self::Erase(cx.project.tilesets.clone())
    }

    /// What is in hand, for a gesture whose first stamp has its top left corner in `corner`.
    pub fn in_hand(cx: &Cx, corner: Xy<i32>) -> Option<Self> {
        Some(match cx.view.paint.as_ref()? {
            Paint::Stamp(stamp) if cx.view.tool == Tool::Scatter => Self::Scatter {
                tiles: stamp.tiles().map(|(_, tile)| tile).collect(),
                density: cx.view.tools.density,
                seed: cx.history.revision(),
            },
            Paint::Stamp(stamp) => Self::Pattern(stamp.clone(), corner),
            paint @ Paint::Terrain(tileset, _) => {
                Self::Terrain(*tileset, paint.terrain(cx.project)?.clone())
            }
        })
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Erase(_) => "Erase tiles",
            Self::Terrain(..) => "Paint terrain",
            _ => "Paint tiles",
        }
    }

    pub fn apply(&self, layer: &mut TileLayer, cells: &[Xy<i32>]) {
        match self {
            Self::Erase(tilesets) => {
                terrain::erase(layer, tilesets, cells);
                erase_loose(layer, cells);
            }
            Self::Terrain(tileset, painted) => terrain::paint(layer, *tileset, painted, cells),
            Self::Pattern(stamp, corner) => put(layer, cells, |cell| stamp.get(cell - *corner)),
            Self::Scatter {
                tiles,
                density,
                seed,
            } => put(layer, cells, |cell| {
                let share = terrain::roll(cell, *seed) / density;
                tiles.get((share * tiles.len() as f64) as usize).copied()
            }),
        }
    }
}

fn put(layer: &mut TileLayer, cells: &[Xy<i32>], tile: impl Fn(Xy<i32>) -> Option<Tile>) {
    for &cell in cells {
        if let (Some(tile), Some(cell)) = (tile(cell), layer.cell_in_grid(cell)) {
            layer.grid.set(cell, Some(tile));
        }
    }
}

/// A loose tile goes with the cell that its middle is in.
fn erase_loose(layer: &mut TileLayer, cells: &[Xy<i32>]) {
    if layer.loose.is_empty() {
        return;
    }
    let (size, cells) = (cell_size(layer), cells.iter().collect::<HashSet<_>>());
    let goes = |position: Xy<i32>| {
        cells.contains(&position.zip(size, |at, side| {
            at.saturating_add(side / 2).div_euclid(side)
        }))
    };
    if layer.loose.iter().any(|loose| goes(loose.position)) {
        layer.loose.retain(|loose| !goes(loose.position));
    }
}
