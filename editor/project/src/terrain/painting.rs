use super::DIRECTIONS;
use crate::{Part, Terrain, TerrainKind, Tile, TileLayer, Tileset, TilesetId, Xy};

/// For each direction, the corners of the neighbour there that touch the cell.
const TOUCHING: [u8; 8] = [8 | 32, 32, 32 | 128, 128, 128 | 2, 2, 2 | 8, 8];

/// A number from 0 up to 1 that looks random, and is always the same for a cell and a seed.
pub fn roll(cell: Xy<i32>, seed: u64) -> f64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(place).u64(..) ^ seed).f64()
}

/// Puts a terrain in those cells, and fits them and their neighbours together.
pub fn paint(layer: &mut TileLayer, tileset: TilesetId, terrain: &Terrain, cells: &[Xy<i32>]) {
    let mut fitter = Fitter {
        layer,
        tileset,
        terrain,
    };
    let cells: Vec<_> = cells
        .iter()
        .filter_map(|&cell| fitter.layer.cell_in_grid(cell))
        .collect();
    for &cell in &cells {
        if terrain.kind == TerrainKind::Corners || fitter.joins(cell).is_none() {
            fitter.put(cell, u8::MAX);
        }
    }
    for &cell in &cells {
        fitter.fit_round(cell, true);
    }
}

/// Empties those cells, and closes the edges of the terrains that were in them.
pub fn erase(layer: &mut TileLayer, tilesets: &[Part<Tileset>], cells: &[Xy<i32>]) {
    let mut holes = Vec::new();
    for &cell in cells {
        let Some(cell) = layer.cell_in_grid(cell) else {
            continue;
        };
        let Some(tile) = layer.grid.get(cell) else {
            continue;
        };
        layer.grid.set(cell, None);
        let tileset = tilesets.iter().find(|tileset| tileset.id == tile.tileset);
        let terrain = tileset.and_then(|tileset| tileset.terrain_of(tile));
        holes.extend(terrain.map(|terrain| (cell, tile.tileset, terrain)));
    }
    for (cell, tileset, terrain) in holes {
        Fitter {
            layer,
            tileset,
            terrain,
        }
        .fit_round(cell, false);
    }
}

impl Tileset {
    /// The terrain that one of its tiles belongs to.
    pub fn terrain_of(&self, tile: Tile) -> Option<&Terrain> {
        self.terrains
            .iter()
            .find(|terrain| terrain.joins(tile.slot()).is_some())
    }
}

impl TileLayer {
    /// The cell of the grid that shows at `cell`, which on an axis that wraps may be anywhere.
    pub fn cell_in_grid(&self, cell: Xy<i32>) -> Option<Xy<i32>> {
        let periods = self
            .grid
            .size()
            .zip(self.wrap, |size, wraps| if wraps { size as i32 } else { 0 });
        let cell = cell.zip(periods, |at, period| {
            at.checked_rem_euclid(period).unwrap_or(at)
        });
        self.grid.contains(cell).then_some(cell)
    }
}

struct Fitter<'a> {
    layer: &'a mut TileLayer,
    tileset: TilesetId,
    terrain: &'a Terrain,
}

impl Fitter<'_> {
    /// None unless the cell holds the terrain.
    fn joins(&self, cell: Xy<i32>) -> Option<u8> {
        let tile = self
            .layer
            .grid
            .get(cell)
            .filter(|tile| tile.tileset == self.tileset)?;
        self.terrain.joins(tile.slot())
    }

    /// A tile that already has the joins stays, so that a variant placed on purpose is kept.
    fn put(&mut self, cell: Xy<i32>, joins: u8) {
        if self.joins(cell) != Some(self.terrain.kind.relevant(joins))
            && let Some(slot) = self.terrain.choose(joins, roll(cell, 0))
        {
            self.layer
                .grid
                .set(cell, Some(Tile::new(self.tileset, slot)));
        }
    }

    /// After `cell` was filled or emptied.
    fn fit_round(&mut self, cell: Xy<i32>, filled: bool) {
        if self.terrain.kind != TerrainKind::Corners {
            self.fit(cell);
        }
        for (direction, touching) in DIRECTIONS.into_iter().zip(TOUCHING) {
            let Some(neighbour) = self.layer.cell_in_grid(cell + direction) else {
                continue;
            };
            match (self.terrain.kind, self.joins(neighbour)) {
                (TerrainKind::Corners, joins) if filled => {
                    self.put(neighbour, joins.unwrap_or(0) | touching)
                }
                (TerrainKind::Corners, Some(joins)) if joins & !touching == 0 => {
                    self.layer.grid.set(neighbour, None)
                }
                (TerrainKind::Corners, Some(joins)) => self.put(neighbour, joins & !touching),
                // An inner tile is still right when a neighbour is added.
                (kind, Some(joins)) if !filled || joins != kind.relevant(u8::MAX) => {
                    self.fit(neighbour)
                }
                _ => {}
            }
        }
    }

    /// The terrain is taken to go on past the grid's edge.
    fn fit(&mut self, cell: Xy<i32>) {
        if self.joins(cell).is_none() {
            return;
        }
        let goes_on = |direction| {
            self.layer
                .cell_in_grid(cell + direction)
                .is_none_or(|next| self.joins(next).is_some())
        };
        let joins = (0..)
            .zip(DIRECTIONS)
            .map(|(bit, direction)| u8::from(goes_on(direction)) << bit)
            .sum();
        self.put(cell, joins);
    }
}
