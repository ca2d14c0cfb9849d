use std::sync::LazyLock;

use super::{Part, Tile, Xy, limits};

/// The width and height of a [`Chunk`], in cells.
pub const CHUNK: usize = 32;

/// A square of cells, row by row. Cells past the grid's edge are empty.
pub type Chunk = [[Option<Tile>; CHUNK]; CHUNK];

static EMPTY: LazyLock<Part<Chunk>> = LazyLock::new(|| Part::new([[None; CHUNK]; CHUNK]));

/// The cells of a tile layer, in chunks, so that a stroke costs the same in a room of any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: Xy<u32>,
    /// Rows of chunks.
    bands: Vec<Part<Vec<Part<Chunk>>>>,
}

impl Grid {
    /// Whether a grid of that many columns and rows is within the [`limits`].
    pub fn fits(size: Xy<u32>) -> bool {
        size.x.max(size.y) <= limits::GRID_SIDE && size.area() <= limits::GRID_CELLS
    }

    /// An empty grid. One that does not [fit](Self::fits) is cut to the limits.
    pub fn new(size: Xy<u32>) -> Self {
        let columns = size.x.min(limits::GRID_SIDE);
        let most_rows = (limits::GRID_CELLS / u64::from(columns.max(1))) as u32;
        let size = Xy::new(columns, size.y.min(limits::GRID_SIDE).min(most_rows));
        let chunks = size.map(|cells| (cells as usize).div_ceil(CHUNK));
        let band = Part::new(vec![EMPTY.clone(); chunks.x]);
        Self {
            size,
            bands: vec![band; chunks.y],
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> Xy<u32> {
        self.size
    }

    pub fn contains(&self, cell: Xy<i32>) -> bool {
        (cell.x as u32) < self.size.x && (cell.y as u32) < self.size.y
    }

    /// The tile in `cell`; none outside the grid.
    pub fn get(&self, cell: Xy<i32>) -> Option<Tile> {
        let Xy { x, y } = cell.map(|part| part as u32 as usize);
        self.bands.get(y / CHUNK)?.get(x / CHUNK)?[y % CHUNK][x % CHUNK]
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: Xy<i32>, tile: Option<Tile>) {
        if self.contains(cell) && self.get(cell) != tile {
            let Xy { x, y } = cell.map(|part| part as usize);
            self.bands[y / CHUNK][x / CHUNK][y % CHUNK][x % CHUNK] = tile;
        }
    }

    /// The cells of a row, in runs of at most [`CHUNK`]; none outside the grid.
    pub fn row(&self, row: u32) -> impl Iterator<Item = &[Option<Tile>]> {
        let band = self
            .bands
            .get(row as usize / CHUNK)
            .filter(|_| row < self.size.y);
        let chunks = band.into_iter().flat_map(|band| band.iter().enumerate());
        chunks.map(move |(index, chunk)| {
            &chunk[row as usize % CHUNK][..CHUNK.min(self.size.x as usize - index * CHUNK)]
        })
    }

    /// Overwrites a row from its first column. What lies outside the grid is left out.
    pub fn set_row(&mut self, row: u32, tiles: &[Option<Tile>]) {
        if row >= self.size.y {
            return;
        }
        let (band, line) = (row as usize / CHUNK, row as usize % CHUNK);
        let tiles = &tiles[..tiles.len().min(self.size.x as usize)];
        for (index, run) in tiles.chunks(CHUNK).enumerate() {
            if self.bands[band][index][line][..run.len()] != *run {
                self.bands[band][index][line][..run.len()].copy_from_slice(run);
            }
        }
    }

    /// The rows of chunks, from the top. [`Part::same`] tells which have changed.
    pub fn bands(&self) -> &[Part<Vec<Part<Chunk>>>] {
        &self.bands
    }

    /// Every cell that holds a tile, chunk by chunk.
    pub fn tiles(&self) -> impl Iterator<Item = (Xy<i32>, Tile)> {
        let chunks = self.bands.iter().enumerate().flat_map(|(down, band)| {
            band.iter()
                .enumerate()
                .map(move |(across, chunk)| (Xy::new(across, down), chunk))
        });
        chunks
            .filter(|(_, chunk)| !chunk.same(&EMPTY))
            .flat_map(|(at, chunk)| {
                chunk
                    .as_flattened()
                    .iter()
                    .enumerate()
                    .filter_map(move |(index, tile)| {
                        let cell = at * Xy::both(CHUNK) + Xy::new(index % CHUNK, index / CHUNK);
                        Some((cell.map(|part| part as i32), (*tile)?))
                    })
            })
    }

    /// A grid of another size, with these tiles moved by `shift`.
    pub fn resized(&self, size: Xy<u32>, shift: Xy<i32>) -> Self {
        let mut grid = Self::new(size);
        for (cell, tile) in self.tiles() {
            grid.set(cell.zip(shift, i32::saturating_add), Some(tile));
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Slot, TilesetId};

    #[test]
    fn setting_a_cell_leaves_the_other_chunks_shared() {
        let tile = Tile::new(TilesetId::fresh(), Slot::new(1, 2));
        let before = Grid::new(Xy::new(70, 40));
        let mut after = before.clone();
        for cell in [[69, 39], [70, 39], [-1, 0]] {
            after.set(cell.into(), Some(tile));
        }
        assert_eq!(after.tiles().collect::<Vec<_>>(), [(Xy::new(69, 39), tile)]);
        assert_eq!(after.row(39).flatten().count(), 70);
        assert!(after.bands()[0].same(&before.bands()[0]));
        assert!(after.bands()[1][1].same(&before.bands()[1][1]));
        assert_eq!(before.get(Xy::new(69, 39)), None);
    }
}
