//! Compares the glyphs of two texts, or the loose tiles of two layers, that have not moved.

use super::Comparison;
use crate::{
    draw::frame::{Loose, Piece, Text},
    math::{Point, Rect},
};

/// How far ahead the partner of a piece is looked for.
const PIECES_AHEAD: usize = 24;

impl Comparison<'_> {
    pub fn glyphs(&mut self, old: &Text, new: &Text) {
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

    pub fn loose_tiles(&mut self, old: &Loose, new: &Loose) {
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
