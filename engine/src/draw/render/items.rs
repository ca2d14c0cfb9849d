//! Draws each kind of item of a frame.

use super::{
    Canvas,
    blit::{self, Brush},
    sampled::{self, Mapping},
};
use crate::{
    draw::{
        Color, Flip, Frame,
        color::Weight,
        frame::{Grid, Look, Loose, Piece, Shape, Text},
    },
    math::{Point, Rect},
};

/// `clip` is within the canvas and the item's bounds.
pub fn draw(canvas: &mut Canvas, clip: Rect, frame: &Frame, shape: &Shape) {
    match shape {
        Shape::Image {
            sheet,
            index,
            placement,
        } => {
            let (Some(image), brush) = (sheet.image(*index), Brush::new(sheet, placement.alpha))
            else {
                return;
            };
            if !placement.is_upright() {
                sampled::draw(canvas, clip, image, &Mapping::of(placement), &brush);
            } else if placement.repeat_x || placement.repeat_y {
                for corner in placement.copies(image.size(), clip) {
                    blit::draw(canvas, clip, image, corner, placement.flip, &brush);
                }
            } else {
                blit::draw(
                    canvas,
                    clip,
                    image,
                    placement.position,
                    placement.flip,
                    &brush,
                );
            }
        }
        Shape::Text(text) => glyphs(canvas, clip, text, frame.pieces(text.pieces)),
        Shape::Grid(item) => cells(canvas, clip, frame.grid(item)),
        Shape::Loose(loose) => loose_tiles(canvas, clip, loose, frame.pieces(loose.pieces)),
        Shape::Fill { color, alpha } => canvas.fill(clip, color.pixel(), Weight::of(*alpha)),
        Shape::Line { from, to, color } => line(canvas, clip, *from, *to, *color),
    }
}

fn cells(canvas: &mut Canvas, clip: Rect, grid: Grid) {
    let (overhang, cell_size) = (grid.item.overhang, grid.cell_size());
    let brush = Brush::new(&grid.item.tileset.sheet, grid.item.alpha);
    let area = overhang.reaching(clip);
    let columns = grid.columns(area);
    for (row, y) in grid.rows(area) {
        let row = grid.row(row);
        for (column, x) in columns.clone() {
            if let Some(look) = grid.look(row.value(column)) {
                let cell = Point::new(x, y);
                let clip = clip.intersection(overhang.around(Rect::at(cell, cell_size)));
                tile(canvas, clip, look, cell, &brush);
            }
        }
    }
}

fn loose_tiles(canvas: &mut Canvas, clip: Rect, loose: &Loose, pieces: &[Piece]) {
    let near = loose.overhang.reaching(clip);
    let tops = near.top - i32::from(loose.cell_size.height) + 1..near.bottom;
    for &piece in pieces
        .iter()
        .filter(|piece| tops.contains(&i32::from(piece.y)))
    {
        let clip = clip.intersection(loose.reach(piece));
        if let (false, Some(look)) = (clip.is_empty(), loose.look(piece)) {
            tile(
                canvas,
                clip,
                look,
                piece.position(),
                &Brush::new(&loose.tileset.sheet, piece.alpha),
            );
        }
    }
}

#[inline(always)]
fn tile(canvas: &mut Canvas, clip: Rect, look: Look, cell: Point, brush: &Brush) {
    let corner = Point::new(cell.x + look.offset.x, cell.y + look.offset.y);
    blit::draw(canvas, clip, look.image, corner, look.flip, brush);
}

fn glyphs(canvas: &mut Canvas, clip: Rect, text: &Text, pieces: &[Piece]) {
    let placement = &text.placement;
    let brush = Brush {
        sheet: &text.font.sheet,
        alpha: placement.alpha,
        tint: text.color,
    };
    let mapping = (!placement.is_upright()).then(|| Mapping::of(placement));
    let Point { x, y } = placement.position;
    let wanted = mapping.map_or(clip.moved(-x, -y), |mapping| mapping.under(clip));
    for &piece in pieces
        .iter()
        .take_while(|piece| i32::from(piece.y) < wanted.bottom)
    {
        let Some((image, ink)) = text
            .glyph(piece)
            .filter(|(_, ink)| !ink.intersection(wanted).is_empty())
        else {
            continue;
        };
        let at = piece.position();
        if let Some(mapping) = mapping {
            let clip = clip.intersection(placement.bounds(ink));
            sampled::draw(canvas, clip, image, &mapping.to_part(at), &brush);
        } else {
            blit::draw(
                canvas,
                clip,
                image,
                Point::new(x + at.x, y + at.y),
                Flip::NONE,
                &brush,
            );
        }
    }
}

/// Each row's run is worked out by itself, so the line is the same in any strips.
fn line(canvas: &mut Canvas, clip: Rect, from: Point, to: Point, color: Color) {
    let (across, down) = (i64::from((to.x - from.x).abs()), i64::from(to.y - from.y));
    // How many of the line's columns lie in the rows before this one, if it has one pixel a column.
    let columns_before = |row: i64| match row {
        0 => 0,
        _ if row > down => across + 1,
        _ => ((2 * row - 1) * across + 2 * down - 1) / (2 * down),
    };
    for y in clip.top..clip.bottom {
        let row = i64::from(y - from.y);
        let (first, end) = if across >= down {
            (columns_before(row) as i32, columns_before(row + 1) as i32)
        } else {
            let column = ((2 * row * across + down) / (2 * down)) as i32;
            (column, column + 1)
        };
        let left = if to.x < from.x {
            from.x + 1 - end
        } else {
            from.x + first
        };
        canvas.fill(
            Rect::new(left, y, end - first, 1).intersection(clip),
            color.pixel(),
            Weight::FULL,
        );
    }
}
