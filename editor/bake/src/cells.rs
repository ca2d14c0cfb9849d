//! A tile layer's cells as values of the tile table. Only the rows that changed are made again.

use roomsmith_engine::prelude::{self as engine, Cells, Overhang, Shared, TileGrid};
use roomsmith_project::{CHUNK, Grid, TileLayer};

use crate::{numbers, tiles::TileTable};

#[derive(Default)]
pub struct BakedCells {
    source: Option<TileLayer>,
    rows: Vec<Shared<[u16]>>,
    loose: Shared<[engine::LooseTile]>,
    /// By value: whether the layer has, or had, such a tile.
    used: Vec<bool>,
    /// Until the cells or the tileset change.
    grid: Option<(Shared<TileGrid>, Shared<engine::Tileset>)>,
}

impl BakedCells {
    pub fn update(&mut self, layer: &TileLayer, table: &mut TileTable) {
        if self.source.as_ref() == Some(layer) {
            return;
        }
        self.grid = None;
        let like = |old: &TileLayer| (old.tint, old.grid.size()) == (layer.tint, layer.grid.size());
        let old = self.source.replace(layer.clone()).filter(like);
        let size = layer.grid.size();
        self.rows.resize(size.y as usize, Shared::default());
        let mut value = |tile| {
            let value = table.value(tile, layer.tint);
            if self.used.len() <= usize::from(value) {
                self.used.resize(usize::from(value) + 1, false);
            }
            self.used[usize::from(value)] = true;
            value
        };
        for (band, rows) in self.rows.chunks_mut(CHUNK).enumerate() {
            let Some(old) = &old else {
                for (row, line) in (band * CHUNK..).zip(rows) {
                    let cells = layer.grid.row(row as u32).flatten();
                    let mut values = Vec::with_capacity(size.x as usize);
                    cells.for_each(|cell| values.push(cell.map_or(0, &mut value)));
                    *line = values.into();
                }
                continue;
            };
            for across in changed_chunks(&old.grid, &layer.grid, band) {
                let [before, after] = [old, layer].map(|layer| &layer.grid.bands()[band][across]);
                for (index, line) in rows
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, _)| before[*index] != after[*index])
                {
                    let mut values = line.to_vec();
                    for (place, cell) in values[across * CHUNK..].iter_mut().zip(after[index]) {
                        *place = cell.map_or(0, &mut value);
                    }
                    *line = values.into();
                }
            }
        }
        if old.is_none_or(|old| old.loose != layer.loose) {
            let loose = layer.loose.iter().map(|loose| engine::LooseTile {
                position: numbers::point(loose.position),
                tile: value(loose.tile),
                alpha: numbers::alpha(loose.alpha),
            });
            self.loose = loose.collect();
        }
    }

    pub fn grid(&mut self, tileset: &Shared<engine::Tileset>) -> Option<Shared<TileGrid>> {
        if !self
            .grid
            .as_ref()
            .is_some_and(|(_, with)| with.same(tileset))
        {
            self.grid = Some((
                Shared::new(self.make_grid(self.source.as_ref()?, tileset)),
                tileset.clone(),
            ));
        }
        self.grid.as_ref().map(|(grid, _)| grid.clone())
    }

    fn make_grid(&self, layer: &TileLayer, tileset: &engine::Tileset) -> TileGrid {
        let cell_size = numbers::size(layer.cell);
        let used = (0..=u16::MAX).zip(&self.used).filter(|(_, used)| **used);
        TileGrid {
            cells: Cells::Rows(self.rows.clone().into()),
            size: numbers::size(layer.grid.size()),
            cell_size,
            empty: 0,
            wrap_x: layer.wrap.x,
            wrap_y: layer.wrap.y,
            loose: self.loose.clone(),
            overhang: used
                .map(|(value, _)| Overhang::of(tileset, value, cell_size))
                .fold(Overhang::NONE, Overhang::max),
        }
    }
}

fn changed_chunks(old: &Grid, new: &Grid, band: usize) -> impl Iterator<Item = usize> {
    let (old, new) = (&old.bands()[band], &new.bands()[band]);
    let count = if old.same(new) { 0 } else { new.len() };
    (0..count).filter(|&across| !old[across].same(&new[across]))
}
