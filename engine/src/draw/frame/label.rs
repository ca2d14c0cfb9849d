use super::{Frame, Piece, Run, Shape, Text, shows};
use crate::{
    Shared,
    draw::{Flip, Font, Placement, TextStyle},
    math::{Point, Rect},
};

impl Frame {
    /// Draws `text` in a rectangle of the size that [`TextStyle::measure`] gives. A text does not
    /// flip or repeat; a negative scale mirrors it.
    pub fn text(&mut self, text: &str, style: &TextStyle, placement: Placement) {
        let placement = Placement {
            flip: Flip::NONE,
            repeat_x: false,
            repeat_y: false,
            ..placement
        }
        .settled();
        if !shows(&placement) {
            return;
        }
        let (font, view, start) = (style.font(), Rect::from(self.view), self.pieces.len());
        let in_view = |part: Rect| !placement.bounds(part).intersection(view).is_empty();
        let tops = (0..i32::from(i16::MAX)).step_by(font.line_height.max(1).into());
        let (mut inked, mut tallest) = (Rect::default(), 0);
        for ((line, indent), y) in style.aligned_lines(text).zip(tops) {
            let mut pen = Point::new(indent.into(), y);
            for (number, glyph) in line.chars().filter_map(|character| font.glyph(character)) {
                let Some(piece) = Piece::new(pen, number as u16, u8::MAX) else {
                    break;
                };
                if let Some(image) = font.sheet.image(glyph.image) {
                    let ink = image.ink().moved(pen.x, pen.y);
                    if !ink.is_empty() && in_view(ink) {
                        inked = inked.union(ink);
                        tallest = image.size().height.max(tallest);
                        self.add_piece(piece);
                    }
                }
                pen.x += i32::from(glyph.advance);
            }
        }
        if !inked.is_empty() {
            let font = style
                .font
                .clone()
                .unwrap_or(Shared::Static(Font::built_in()));
            let pieces = Run::since(start, &self.pieces);
            let text = Text {
                font,
                color: style.color,
                placement,
                tallest,
                pieces,
            };
            self.add(placement.bounds(inked), || Shape::Text(text));
        }
    }
}
