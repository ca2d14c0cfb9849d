//! Compares two frames' lists.
//!
//! Items of the two lists are paired off *in order*. A pixel that only paired items touch, and on
//! which each pair agrees, is built from the same layers in the same order, so it has not changed.
//! All else is marked. A poor pairing therefore costs bytes, and never a wrong pixel.

use super::{Windows, windows::merged};
use crate::{
    draw::{
        Frame, Placement,
        frame::{Grid, Item, Loose, Piece, Shape, Text},
    },
    math::{Point, Rect},
};

/// How far ahead the partner of a glyph or a loose tile is looked for.
const PIECES_AHEAD: usize = 24;

pub struct Comparison<'a> {
    old: &'a Frame,
    new: &'a Frame,
    shift: Point,
    /// The part of the view that the panel still holds after the shift.
    kept: Rect,
    windows: Windows,
    /// Neighbouring marks gather here, because adding a window looks at all the others.
    pending: Option<Rect>,
}

impl<'a> Comparison<'a> {
    /// Both frames have the same view and background.
    pub fn windows(old: &'a Frame, new: &'a Frame, shift: Point) -> Windows {
        let view = Rect::from(new.view());
        let kept = view.moved(-shift.x, -shift.y).intersection(view);
        if kept.is_empty() {
            return Windows::all(new.view());
        }
        let mut this = Self {
            old,
            new,
            shift,
            kept,
            windows: Windows::none(new.view()),
            pending: None,
        };
        for uncovered in outside(view, kept) {
            this.windows.add(uncovered);
        }
        this.items();
        this.windows.add(this.pending.unwrap_or_default());
        this.windows.simplify();
        this.windows
    }

    fn mark(&mut self, rect: Rect) {
        let rect = rect.intersection(self.kept);
        if rect.is_empty() {
            return;
        }
        match self.pending.and_then(|pending| merged(pending, rect)) {
            Some(both) => self.pending = Some(both),
            None => self
                .windows
                .add(self.pending.replace(rect).unwrap_or_default()),
        }
    }

    /// Where a rectangle of the old frame is now.
    #[inline]
    fn shifted(&self, rect: Rect) -> Rect {
        rect.moved(-self.shift.x, -self.shift.y)
    }

    #[inline]
    fn stayed(&self, old: Point, new: Point) -> bool {
        old.x - new.x == self.shift.x && old.y - new.y == self.shift.y
    }

    #[inline]
    fn placed_alike(&self, old: &Placement, new: &Placement) -> bool {
        self.stayed(old.position, new.position)
            && *old
                == Placement {
                    position: old.position,
                    ..*new
                }
    }

    fn items(&mut self) {
        let mut rest = self.old.items();
        for new in self.new.items() {
            if self.pending == Some(self.kept) || self.windows.is_all() {
                return;
            }
            match rest.iter().position(|old| self.are_partners(old, new)) {
                Some(place) => {
                    rest[..place]
                        .iter()
                        .for_each(|gone| self.mark(self.shifted(gone.bounds())));
                    self.within(&rest[place], new);
                    rest = &rest[place + 1..];
                }
                None => self.mark(new.bounds()),
            }
        }
        rest.iter()
            .for_each(|gone| self.mark(self.shifted(gone.bounds())));
    }

    /// Whether [`Self::within`] can tell where they differ.
    #[inline]
    fn are_partners(&self, old: &Item, new: &Item) -> bool {
        match (&old.shape, &new.shape) {
            (
                Shape::Image {
                    sheet,
                    index,
                    placement,
                },
                Shape::Image {
                    sheet: new_sheet,
                    index: new_index,
                    placement: new_placement,
                },
            ) => {
                self.placed_alike(placement, new_placement)
                    && index == new_index
                    && sheet.same(new_sheet)
            }
            (Shape::Text(old), Shape::Text(new)) => {
                self.placed_alike(&old.placement, &new.placement)
                    && old.color == new.color
                    && old.font.same(&new.font)
            }
            (Shape::Grid(old), Shape::Grid(new)) => {
                new.across.follows(old.across, self.shift.x)
                    && new.down.follows(old.down, self.shift.y)
                    && old.tileset.same(&new.tileset)
                    && (old.empty, old.overhang, old.alpha) == (new.empty, new.overhang, new.alpha)
            }
            (Shape::Loose(old), Shape::Loose(new)) => {
                self.stayed(old.origin, new.origin)
                    && old.tileset.same(&new.tileset)
                    && (old.cell_size, old.overhang) == (new.cell_size, new.overhang)
            }
            (
                Shape::Fill { color, alpha },
                Shape::Fill {
                    color: new_color,
                    alpha: new_alpha,
                },
            ) => {
                (color, alpha) == (new_color, new_alpha)
                    && !self
                        .shifted(old.bounds())
                        .intersection(new.bounds())
                        .is_empty()
            }
            (
                Shape::Line { from, to, color },
                Shape::Line {
                    from: new_from,
                    to: new_to,
                    color: new_color,
                },
            ) => self.stayed(*from, *new_from) && self.stayed(*to, *new_to) && color == new_color,
            _ => false,
        }
    }

    fn within(&mut self, old: &Item, new: &Item) {
        match (&old.shape, &new.shape) {
            (Shape::Text(old), Shape::Text(new)) => self.glyphs(old, new),
            (Shape::Grid(old), Shape::Grid(new)) => {
                self.cells(self.old.grid(old), self.new.grid(new))
            }
            (Shape::Loose(old), Shape::Loose(new)) => self.loose_tiles(old, new),
            (Shape::Fill { .. }, _) => {
                let (old, new) = (self.shifted(old.bounds()), new.bounds());
                for strip in [old, new]
                    .into_iter()
                    .flat_map(|fill| outside(fill, old.intersection(new)))
                {
                    self.mark(strip);
                }
            }
            _ => {}
        }
    }

    fn cells(&mut self, old: Grid, new: Grid) {
        let (tiles, area) = (
            &*new.item.tileset.tiles,
            new.item.overhang.reaching(self.kept),
        );
        let stepped = |value: u16| {
            let tile = tiles.get(usize::from(value));
            tile.is_some_and(|tile| {
                !tile.animation.is_empty()
                    && tile.image_at(old.item.time) != tile.image_at(new.item.time)
            })
        };
        let columns = new.columns(area);
        for (row, y) in new.rows(area) {
            let (old_row, new_row) = (old.row(row), new.row(row));
            for (column, x) in columns.clone() {
                let (was, is) = (old_row.value(column), new_row.value(column));
                if was != is || stepped(is) {
                    for look in [old.look(was), new.look(is)].into_iter().flatten() {
                        self.mark(look.bounds(Point::new(x, y)));
                    }
                }
            }
        }
    }

    fn glyphs(&mut self, old: &Text, new: &Text) {
        let reach = |piece| {
            new.glyph(piece)
                .map_or(Rect::default(), |(_, ink)| new.placement.bounds(ink))
        };
        let (was, is) = (self.old.pieces(old.pieces), self.new.pieces(new.pieces));
        if was != is {
            self.pieces(
                was.iter().copied(),
                is.iter().copied(),
                |old, new| old == new,
                reach,
            );
        }
    }

    fn loose_tiles(&mut self, old: &Loose, new: &Loose) {
        let (shift, kept) = (self.shift, self.kept);
        let reach = |piece| new.reach(piece);
        // Tiles that have just entered or left the view would have no partner.
        let in_kept = |piece: &Piece| !reach(*piece).intersection(kept).is_empty();
        let moved = |piece: &Piece| {
            let at = piece.position();
            Piece::new(
                Point::new(at.x - shift.x, at.y - shift.y),
                piece.number,
                piece.alpha,
            )
        };
        let image = |piece: Piece, time| {
            new.tileset
                .tiles
                .get(usize::from(piece.number))
                .map(|tile| tile.image_at(time))
        };
        self.pieces(
            self.old
                .pieces(old.pieces)
                .iter()
                .filter_map(moved)
                .filter(in_kept),
            self.new.pieces(new.pieces).iter().copied().filter(in_kept),
            |was, is| was == is && image(was, old.time) == image(is, new.time),
            reach,
        );
    }

    fn pieces(
        &mut self,
        mut old: impl Iterator<Item = Piece> + Clone,
        new: impl Iterator<Item = Piece>,
        alike: impl Fn(Piece, Piece) -> bool,
        reach: impl Fn(Piece) -> Rect,
    ) {
        for piece in new {
            let mut ahead = old.clone();
            match ahead
                .by_ref()
                .take(PIECES_AHEAD)
                .position(|was| alike(was, piece))
            {
                Some(place) => {
                    old.take(place).for_each(|gone| self.mark(reach(gone)));
                    old = ahead;
                }
                None => {
                    self.mark(reach(piece));
                    // One that was replaced where it stood must not use up the look ahead.
                    let mut after = old.clone();
                    if let Some(gone) = after
                        .next()
                        .filter(|was| was.position() == piece.position())
                    {
                        self.mark(reach(gone));
                        old = after;
                    }
                }
            }
        }
        old.for_each(|gone| self.mark(reach(gone)));
    }
}

/// What is left of `whole` without `part`, which is inside it.
fn outside(whole: Rect, part: Rect) -> [Rect; 4] {
    [
        Rect {
            bottom: part.top,
            ..whole
        },
        Rect {
            left: whole.left,
            right: part.left,
            ..part
        },
        Rect {
            left: part.right,
            right: whole.right,
            ..part
        },
        Rect {
            top: part.bottom,
            ..whole
        },
    ]
}
