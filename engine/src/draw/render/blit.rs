//! Draws an image that is neither turned nor scaled, a run of pixels at a time.

use super::{Canvas, sampled, span};
use crate::{
    draw::{
        Color, Flip, ImageKind, Pixel, Placement, Sheet, art::Image, color::Weight, encoding::BLOCK,
    },
    math::{Point, Rect},
};

/// How images are laid on: the sheet that holds their blocks, their alpha and their tint.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub sheet: &'a Sheet,
    pub alpha: u8,
    pub tint: Color,
}

impl<'a> Brush<'a> {
    #[inline(always)]
    pub fn new(sheet: &'a Sheet, alpha: u8) -> Self {
        Self {
            sheet,
            alpha,
            tint: Color::WHITE,
        }
    }

    #[inline(always)]
    pub fn tinted(&self, pixel: Pixel) -> Pixel {
        match self.tint {
            Color::WHITE => pixel,
            tint if pixel == Color::WHITE.pixel() => tint.pixel(),
            tint => Color::of(pixel).tinted(tint).pixel(),
        }
    }
}

/// Draws what `clip` shows of an image whose top left corner, once flipped, is at `corner`.
pub fn draw(
    canvas: &mut Canvas,
    clip: Rect,
    image: Image,
    corner: Point,
    flip: Flip,
    brush: &Brush,
) {
    let ink = flip
        .rect(image.ink(), image.size())
        .moved(corner.x, corner.y);
    let shown = ink.intersection(clip);
    if shown.is_empty() {
        return;
    }
    let weight = Weight::of(brush.alpha);
    let rows = Rows::new(canvas, ink, shown, flip);
    match image.kind() {
        ImageKind::Empty => {}
        ImageKind::Flat => canvas.fill(shown, brush.tinted(image.key()), weight),
        ImageKind::Blocks => {
            for_each_block(brush.sheet, image, corner, flip, shown, |block, rect| {
                draw(
                    canvas,
                    shown,
                    block,
                    Point::new(rect.left, rect.top),
                    flip,
                    brush,
                );
            })
        }
        ImageKind::Palette | ImageKind::ClearPalette if !flip.diagonal => {
            packed(canvas, &rows, image, brush)
        }
        _ if flip.diagonal || brush.tint != Color::WHITE => {
            let placement = Placement {
                flip,
                ..Placement::at(corner)
            };
            sampled::draw(
                canvas,
                shown,
                image,
                &sampled::Mapping::of(&placement),
                brush,
            );
        }
        ImageKind::Runs => runs(canvas, &rows, image, weight),
        ImageKind::Translucent => translucent(canvas, &rows, image, brush.alpha),
        _ => opaque(canvas, &rows, image, weight),
    }
}

/// Visits the blocks of a large image that lie under `area`, each with its rectangle in the view.
#[inline]
pub fn for_each_block<'a>(
    sheet: &'a Sheet,
    image: Image<'a>,
    corner: Point,
    flip: Flip,
    area: Rect,
    mut visit: impl FnMut(Image<'a>, Rect),
) {
    let (size, side) = (image.size(), i32::from(BLOCK));
    let part = flip
        .inverse()
        .rect(area.moved(-corner.x, -corner.y), flip.size(size))
        .intersection(size.into());
    if part.is_empty() {
        return;
    }
    for row in part.top / side..(part.bottom + side - 1) / side {
        for column in part.left / side..(part.right + side - 1) / side {
            if let Some(block) = sheet.image_at(image.block(column as usize, row as usize)) {
                let rect = Rect::at(Point::new(column * side, row * side), block.size());
                visit(block, flip.rect(rect, size).moved(corner.x, corner.y));
            }
        }
    }
}

/// The part of an image's ink that shows, and where its rows go in the canvas.
struct Rows {
    left: usize,
    right: usize,
    top: usize,
    bottom: usize,
    /// Where the ink's row 0 would start. It may lie outside the buffer, so the sums wrap.
    origin: usize,
    step: usize,
    mirrored: bool,
}

impl Rows {
    #[inline(always)]
    fn new(canvas: &Canvas, ink: Rect, shown: Rect, flip: Flip) -> Self {
        let left = if flip.x {
            ink.right - shown.right
        } else {
            shown.left - ink.left
        } as usize;
        let top = if flip.y {
            ink.bottom - shown.bottom
        } else {
            shown.top - ink.top
        } as usize;
        let first = canvas.place(
            shown.left,
            if flip.y { shown.bottom - 1 } else { shown.top },
        );
        let step = if flip.y {
            canvas.stride.wrapping_neg()
        } else {
            canvas.stride
        };
        Self {
            left,
            right: left + (shown.right - shown.left) as usize,
            top,
            bottom: top + (shown.bottom - shown.top) as usize,
            origin: first.wrapping_sub(top.wrapping_mul(step)),
            step,
            mirrored: flip.x,
        }
    }

    /// Where the columns from `left` up to `right` of a row of the ink go.
    #[inline(always)]
    fn target<'a>(
        &self,
        pixels: &'a mut [Pixel],
        row: usize,
        left: usize,
        right: usize,
    ) -> &'a mut [Pixel] {
        let indent = if self.mirrored {
            self.right - right
        } else {
            left - self.left
        };
        let start = self.origin.wrapping_add(row.wrapping_mul(self.step)) + indent;
        &mut pixels[start..start + (right - left)]
    }
}

fn opaque(canvas: &mut Canvas, rows: &Rows, image: Image, weight: Weight) {
    let (pixels, stride) = (image.pixels(), image.ink_width());
    for row in rows.top..rows.bottom {
        let to = rows.target(canvas.pixels, row, rows.left, rows.right);
        span::lay(
            to,
            &pixels[row * stride + rows.left..][..to.len()],
            rows.mirrored,
            weight,
        );
    }
}

fn runs(canvas: &mut Canvas, rows: &Rows, image: Image, weight: Weight) {
    let (pixels, stride) = (image.pixels(), image.ink_width());
    for [row, left, right] in image.runs(rows.top, rows.bottom) {
        let (left, right) = (left.max(rows.left), right.min(rows.right));
        if left < right {
            let to = rows.target(canvas.pixels, row, left, right);
            span::lay(
                to,
                &pixels[row * stride + left..][..to.len()],
                rows.mirrored,
                weight,
            );
        }
    }
}

fn translucent(canvas: &mut Canvas, rows: &Rows, image: Image, alpha: u8) {
    let (pixels, alphas, stride) = (image.pixels(), image.alphas(), image.ink_width());
    for row in rows.top..rows.bottom {
        let columns = row * stride + rows.left..row * stride + rows.right;
        let from = pixels[columns.clone()].iter().zip(&alphas[columns]);
        let to = rows.target(canvas.pixels, row, rows.left, rows.right);
        span::pair(to, from, rows.mirrored, |to, (pixel, own)| {
            span::put(to, *pixel, Weight::of_both(*own, alpha))
        });
    }
}

fn packed(canvas: &mut Canvas, rows: &Rows, image: Image, brush: &Brush) {
    let (palette, colors) = image.palette();
    let mut palette = *palette;
    for pixel in palette.iter_mut().take(colors) {
        *pixel = brush.tinted(*pixel);
    }
    let (solid, weight) = (image.is_solid(), Weight::of(brush.alpha));
    for row in rows.top..rows.bottom {
        let words = image.packed_row(row);
        let places = (rows.left..rows.right).map(|column| span::unpack(words, column));
        let to = rows.target(canvas.pixels, row, rows.left, rows.right);
        span::pair(to, places, rows.mirrored, |to, place| {
            if solid || place > 0 {
                span::put(to, palette[place], weight);
            }
        });
    }
}
