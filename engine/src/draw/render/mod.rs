//! Turns a frame's list into pixels.

mod blit;
mod canvas;
mod cover;
mod items;
mod sampled;
mod span;
mod squeeze;

pub(super) use canvas::Canvas;
pub(super) use squeeze::squeezed;

use super::{Frame, color::Weight, frame::Item};
use crate::math::Rect;
use cover::Cover;

/// The rows that are drawn together. A cover is only found where it spans them all.
pub(super) const BAND: i32 = 16;

/// How many covers may lie over each other before the rest is drawn unasked. It bounds the stack.
const DEEPEST_COVER: u8 = 6;

/// Fills `area` of the canvas with what `frame` shows there.
pub(super) fn frame(canvas: &mut Canvas, area: Rect, frame: &Frame) {
    let area = area.intersection(canvas.area());
    for top in (area.top..area.bottom).step_by(BAND as usize) {
        for left in (area.left..area.right).step_by(Cover::WIDTH as usize) {
            let band = Rect::new(left, top, Cover::WIDTH, BAND).intersection(area);
            paint(canvas, band, frame, frame.items(), DEEPEST_COVER);
        }
    }
}

/// Draws the background and `items`, but what is behind the foremost cover only in its gaps.
fn paint(canvas: &mut Canvas, area: Rect, frame: &Frame, items: &[Item], depth: u8) {
    let searched = if depth > 0 { items } else { &[] };
    let cover = (searched.iter().enumerate().rev())
        .find_map(|(place, item)| Some((place, Cover::of(item, frame, area)?)));
    let front = match cover {
        Some((place, cover)) => {
            for gap in cover.gaps() {
                paint(canvas, gap, frame, &items[..place], depth - 1);
            }
            &items[place..]
        }
        None => {
            canvas.fill(area, frame.background.pixel(), Weight::FULL);
            items
        }
    };
    for item in front {
        let bounds = item.bounds();
        if bounds.top < area.bottom && area.top < bounds.bottom {
            let clip = bounds.intersection(area);
            if !clip.is_empty() {
                items::draw(canvas, clip, frame, &item.shape);
            }
        }
    }
}
