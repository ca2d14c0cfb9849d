//! Tile layers in a frame: adding them, and walking the cells that a rectangle shows.

use core::ops::Range;

use super::{Frame, Loose, Piece, Run, Shape, push};
use crate::{
    Shared,
    draw::{
        Cells, ChangedCell, Flip, Overhang, TileGrid, Tileset,
        art::Image,
        placement::{FAR, near},
    },
    math::{Point, Rect, Size, Time},
};

/// Where and when a [`TileGrid`] is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridView {
    /// Its top left corner, in pixels from that of the view.
    pub position: Point,
    /// From 0 (unseen) to 255.
    pub alpha: u8,
    /// The clock that its animated tiles follow.
    pub time: Time,
}

impl GridView {
    /// Opaque, at the start of its animations.
    pub const fn at(position: Point) -> Self {
        Self {
            position,
            alpha: u8::MAX,
            time: Time::ZERO,
        }
    }
}

/// One direction of a grid in the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// Where cell 0 starts.
    pub origin: i32,
    /// Pixels to a cell; never 0.
    pub step: u16,
    pub count: u16,
    pub wraps: bool,
}

impl Axis {
    fn new(origin: i32, step: u16, count: u16, wraps: bool) -> Self {
        Self {
            origin,
            step,
            count,
            wraps: wraps && count > 0,
        }
    }

    /// The length of the grid, or as much of it as could ever be in view.
    pub fn length(self) -> i32 {
        (u32::from(self.step) * u32::from(self.count)).min(4 * FAR as u32) as i32
    }

    pub fn pixels(self) -> Range<i32> {
        if self.wraps {
            -FAR..FAR
        } else {
            self.origin..self.origin + self.length()
        }
    }

    /// Whether it shows the cells that `earlier` did, `shift` pixels sooner.
    pub fn follows(self, earlier: Self, shift: i32) -> bool {
        let moved = self.origin + shift - earlier.origin;
        let whole_turns = self.wraps && self.length() < 4 * FAR && moved % self.length() == 0;
        Self {
            origin: earlier.origin,
            ..self
        } == earlier
            && (moved == 0 || whole_turns)
    }

    /// The cells under these pixels, numbered on through the repeats of a grid that wraps.
    #[inline]
    fn cells(self, from: i32, to: i32) -> Range<i32> {
        let cell = |pixel: i32| (pixel - self.origin).div_euclid(self.step.into());
        let (first, end) = (cell(from), cell(to - 1) + 1);
        if self.wraps {
            first..end
        } else {
            first.max(0)..end.min(self.count.into())
        }
    }

    #[inline]
    fn start_of(self, cell: i32) -> i32 {
        self.origin + cell * i32::from(self.step)
    }

    #[inline]
    fn wrapped(self, cell: i32) -> u16 {
        cell.rem_euclid(self.count.max(1).into()) as u16
    }

    /// Where each copy starts, between `from` and `to`, of something that is `at` along the grid.
    #[inline]
    fn copies(self, at: i32, from: i32, to: i32) -> impl Iterator<Item = i32> + Clone {
        let (at, period) = (
            self.origin + at.clamp(-2 * FAR, 2 * FAR),
            self.length().max(1),
        );
        let starts = match self.wraps {
            true => from + (at - from).rem_euclid(period)..to,
            false if at < from => 0..0,
            false => at..to.min(at + 1),
        };
        starts.step_by(period as usize)
    }
}

#[derive(Clone, Debug)]
pub struct GridItem {
    pub tileset: Shared<Tileset>,
    pub cells: Cells,
    pub across: Axis,
    pub down: Axis,
    pub empty: u16,
    pub overhang: Overhang,
    pub alpha: u8,
    pub time: Time,
    /// Those in view, by row and then by column.
    changes: Run,
}

/// A grid with its changed cells.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub item: &'a GridItem,
    changes: &'a [ChangedCell],
}

/// What a cell value shows at one moment.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub image: Image<'a>,
    pub flip: Flip,
    /// The top left corner of the image, from that of the cell.
    pub offset: Point,
}

impl<'a> Look<'a> {
    #[inline(always)]
    pub fn of(tileset: &'a Tileset, value: u16, cell_size: Size, time: Time) -> Option<Self> {
        let tile = tileset.tiles.get(usize::from(value))?;
        let image = tileset.sheet.image(tile.image_at(time))?;
        let rect = tile.rect(image.size(), cell_size);
        Some(Self {
            image,
            flip: tile.flip,
            offset: Point::new(rect.left, rect.top),
        })
    }

    /// The pixels that it may touch from a cell whose top left corner is `cell`.
    #[inline(always)]
    pub fn bounds(self, cell: Point) -> Rect {
        let ink = self.flip.rect(self.image.ink(), self.image.size());
        let (x, y) = (cell.x + self.offset.x, cell.y + self.offset.y);
        Rect {
            left: ink.left + x,
            top: ink.top + y,
            right: ink.right + x,
            bottom: ink.bottom + y,
        }
    }
}

/// One row of a grid.
#[derive(Clone, Copy)]
pub struct GridRow<'a> {
    cells: &'a [u16],
    changes: &'a [ChangedCell],
    empty: u16,
}

impl GridRow<'_> {
    #[inline(always)]
    pub fn value(self, column: u16) -> u16 {
        if !self.changes.is_empty()
            && let Ok(found) = self
                .changes
                .binary_search_by_key(&column, |change| change.column)
        {
            return self.changes[found].value;
        }
        self.cells
            .get(usize::from(column))
            .copied()
            .unwrap_or(self.empty)
    }
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn cell_size(self) -> Size {
        Size::new(self.item.across.step, self.item.down.step)
    }

    #[inline(always)]
    pub fn look(self, value: u16) -> Option<Look<'a>> {
        if value == self.item.empty {
            return None;
        }
        Look::of(&self.item.tileset, value, self.cell_size(), self.item.time)
    }

    #[inline]
    pub fn row(self, row: u16) -> GridRow<'a> {
        let changes = &self.changes[self.changes.partition_point(|change| change.row < row)..];
        GridRow {
            cells: self.item.cells.row(row, self.item.across.count),
            changes: &changes[..changes.partition_point(|change| change.row == row)],
            empty: self.item.empty,
        }
    }

    /// The rows under `area`: the number of each, and where it starts in the view.
    #[inline(always)]
    pub fn rows(self, area: Rect) -> impl Iterator<Item = (u16, i32)> + use<> {
        let down = self.item.down;
        down.cells(area.top, area.bottom)
            .map(move |row| (down.wrapped(row), down.start_of(row)))
    }

    /// The columns under `area`: the number of each, and where it starts in the view.
    #[inline(always)]
    pub fn columns(self, area: Rect) -> impl Iterator<Item = (u16, i32)> + Clone + use<> {
        let across = self.item.across;
        (across.cells(area.left, area.right))
            .map(move |column| (across.wrapped(column), across.start_of(column)))
    }
}

impl Frame {
    /// Draws a layer of tiles, in which `changes` stand in for what their cells held. No two of
    /// them may be for the same cell.
    pub fn tiles(
        &mut self,
        tileset: &Shared<Tileset>,
        grid: &TileGrid,
        changes: &[ChangedCell],
        seen: GridView,
    ) {
        if seen.alpha == 0 || grid.cell_size.count() == 0 {
            return;
        }
        let position = near(seen.position);
        let across = Axis::new(
            position.x,
            grid.cell_size.width,
            grid.size.width,
            grid.wrap_x,
        );
        let down = Axis::new(
            position.y,
            grid.cell_size.height,
            grid.size.height,
            grid.wrap_y,
        );
        if grid.size.count() > 0 {
            let overhang = (changes.chunk_by(|a, b| a.value == b.value))
                .filter(|alike| alike[0].value != grid.empty)
                .map(|alike| Overhang::of(tileset, alike[0].value, grid.cell_size))
                .fold(grid.overhang, Overhang::max);
            let changes = self.add_changes(changes, across, down, overhang);
            let (x, y) = (across.pixels(), down.pixels());
            let cells = Rect {
                left: x.start,
                top: y.start,
                right: x.end,
                bottom: y.end,
            };
            self.add(overhang.around(cells), || {
                Shape::Grid(GridItem {
                    tileset: tileset.clone(),
                    cells: grid.cells.clone(),
                    across,
                    down,
                    empty: grid.empty,
                    overhang,
                    alpha: seen.alpha,
                    time: seen.time,
                    changes,
                })
            });
        }
        self.add_loose(tileset, grid, across, down, seen);
    }

    fn add_changes(
        &mut self,
        changes: &[ChangedCell],
        across: Axis,
        down: Axis,
        overhang: Overhang,
    ) -> Run {
        let area = overhang.reaching(self.view.into());
        let [columns, rows] = [
            (across, area.left, area.right),
            (down, area.top, area.bottom),
        ]
        .map(|(axis, from, to)| {
            let cells = axis.cells(from, to);
            move |cell: u16| {
                usize::from(axis.wrapped(i32::from(cell) - cells.start)) < cells.len()
                    && cell < axis.count
            }
        });
        let start = self.changes.len();
        for change in changes
            .iter()
            .filter(|change| columns(change.column) && rows(change.row))
        {
            push(
                &mut self.changes,
                self.capacity.changed_cells,
                &mut self.overflow,
                *change,
            );
        }
        self.changes[start..]
            .sort_unstable_by_key(|change| (change.row, change.column, change.value));
        Run::since(start, &self.changes)
    }

    fn add_loose(
        &mut self,
        tileset: &Shared<Tileset>,
        grid: &TileGrid,
        across: Axis,
        down: Axis,
        seen: GridView,
    ) {
        let (cell_size, overhang, start) = (grid.cell_size, grid.overhang, self.pieces.len());
        let mut corners = overhang.reaching(self.view.into());
        corners.left -= i32::from(cell_size.width) - 1;
        corners.top -= i32::from(cell_size.height) - 1;
        let mut bounds = Rect::default();
        for loose in grid.loose.iter() {
            for x in across.copies(loose.position.x, corners.left, corners.right) {
                for y in down.copies(loose.position.y, corners.top, corners.bottom) {
                    let alpha = (u16::from(loose.alpha) * u16::from(seen.alpha) + 127) / 255;
                    if let Some(piece) = Piece::new(Point::new(x, y), loose.tile, alpha as u8) {
                        bounds =
                            bounds.union(overhang.around(Rect::at(piece.position(), cell_size)));
                        self.add_piece(piece);
                    }
                }
            }
        }
        let pieces = Run::since(start, &self.pieces);
        self.add(bounds, || {
            Shape::Loose(Loose {
                tileset: tileset.clone(),
                origin: Point::new(across.origin, down.origin),
                cell_size,
                overhang,
                time: seen.time,
                pieces,
            })
        });
    }

    #[inline]
    pub(in crate::draw) fn grid<'a>(&'a self, item: &'a GridItem) -> Grid<'a> {
        Grid {
            item,
            changes: item.changes.of(&self.changes),
        }
    }
}
