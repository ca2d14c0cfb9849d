//! Finds where an item hides everything behind it, so that that need not be drawn.

use super::blit;
use crate::{
    draw::{
        Frame, ImageKind, Placement, Sheet,
        art::Image,
        frame::{Grid, Item, Shape},
    },
    math::{Point, Rect},
};

/// The width of a column of a cover, in pixels.
const COLUMN: i32 = 8;

/// Drawing round a cover that is narrower than this many columns costs more than it saves.
const NARROWEST: u32 = 4;

/// The columns of an area that an item fills, from top to bottom, with opaque pixels.
pub struct Cover {
    area: Rect,
    /// A bit for each column, the leftmost lowest.
    hidden: u64,
}

impl Cover {
    /// The widest area.
    pub const WIDTH: i32 = COLUMN * u64::BITS as i32;

    /// `None` if it hides too little of `area` to be of use.
    #[inline(always)]
    pub fn of(item: &Item, frame: &Frame, area: Rect) -> Option<Self> {
        let bounds = item.bounds();
        let spans = bounds.top <= area.top && area.bottom <= bounds.bottom;
        if spans && bounds.right - bounds.left >= NARROWEST as i32 * COLUMN {
            Self::search(&item.shape, frame, area, bounds.intersection(area))
        } else {
            None
        }
    }

    fn search(shape: &Shape, frame: &Frame, area: Rect, clip: Rect) -> Option<Self> {
        if clip.is_empty() {
            return None;
        }
        let mut cover = Self {
            area,
            hidden: u64::MAX,
        };
        cover.keep(area, clip);
        match shape {
            Shape::Fill { alpha: u8::MAX, .. } => {}
            Shape::Grid(item) if item.alpha == u8::MAX => cover.keep_cells(clip, frame.grid(item)),
            Shape::Image {
                sheet,
                index,
                placement,
            } if placement.alpha == u8::MAX && placement.is_upright() => {
                cover.keep_image(clip, sheet, sheet.image(*index)?, placement)?;
            }
            _ => return None,
        }
        let starts = (1..NARROWEST).fold(cover.hidden, |starts, by| starts & cover.hidden >> by);
        cover.hidden = (1..NARROWEST).fold(starts, |hidden, by| hidden | starts << by);
        (cover.hidden & cover.columns(area.left, area.right) != 0).then_some(cover)
    }

    /// The bits of the columns that these pixels touch.
    fn columns(&self, left: i32, right: i32) -> u64 {
        let (left, right) = (left.max(self.area.left), right.min(self.area.right));
        if left >= right {
            return 0;
        }
        let [first, last] = [left, right - 1].map(|x| (x - self.area.left) / COLUMN);
        u64::MAX << first & u64::MAX >> (63 - last)
    }

    fn expose(&mut self, left: i32, right: i32) {
        self.hidden &= !self.columns(left, right);
    }

    /// Of `part`, only `solid` is opaque.
    fn keep(&mut self, part: Rect, solid: Rect) {
        let part = part.intersection(self.area);
        if solid.top <= part.top && part.bottom <= solid.bottom {
            self.expose(part.left, solid.left.min(part.right));
            self.expose(solid.right.max(part.left), part.right);
        } else {
            self.expose(part.left, part.right);
        }
    }

    fn keep_cells(&mut self, clip: Rect, grid: Grid) {
        let (across, down) = (grid.item.across, grid.item.down);
        let [x, y] = [across, down].map(|axis| axis.pixels());
        self.keep(
            clip,
            Rect {
                left: x.start,
                top: y.start,
                right: x.end,
                bottom: y.end,
            },
        );
        let (cell, columns) = (Rect::from(grid.cell_size()), grid.columns(clip));
        for (row, _) in grid.rows(clip) {
            let row = grid.row(row);
            for (column, x) in columns.clone() {
                let fills = grid.look(row.value(column)).is_some_and(|look| {
                    look.image.is_solid() && look.bounds(Point::ZERO).intersection(cell) == cell
                });
                if !fills {
                    self.expose(x, x + cell.right);
                }
            }
        }
    }

    fn keep_image(
        &mut self,
        clip: Rect,
        sheet: &Sheet,
        image: Image,
        placement: &Placement,
    ) -> Option<()> {
        if !image.is_solid() && image.kind() != ImageKind::Blocks {
            return None;
        }
        let flip = placement.flip;
        let mut keep = |image: Image, rect: Rect| {
            let ink = flip
                .rect(image.ink(), image.size())
                .moved(rect.left, rect.top);
            self.keep(
                rect,
                if image.is_solid() {
                    ink
                } else {
                    Rect::default()
                },
            );
        };
        for corner in placement.copies(image.size(), clip) {
            if image.is_solid() {
                keep(image, Rect::at(corner, flip.size(image.size())));
            } else {
                blit::for_each_block(sheet, image, corner, flip, clip, &mut keep);
            }
        }
        Some(())
    }

    /// The parts of the area in which what is behind may show.
    pub fn gaps(&self) -> impl Iterator<Item = Rect> + use<> {
        let (area, mut open) = (self.area, !self.hidden);
        core::iter::from_fn(move || {
            let first = (open != 0).then(|| open.trailing_zeros())?;
            let end = first + (open >> first).trailing_ones();
            open &= u64::MAX.unbounded_shl(end);
            let [left, right] = [first, end].map(|column| area.left + column as i32 * COLUMN);
            Some(Rect {
                left,
                right: right.min(area.right),
                ..area
            })
        })
    }
}
