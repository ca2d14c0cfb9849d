use super::span::{self, Rows};
use crate::{
    draw::{Pixel, color::Weight},
    math::Rect,
};

/// A buffer that holds one rectangle of the view, row by row.
pub struct Canvas<'a> {
    pub(super) pixels: &'a mut [Pixel],
    pub(super) stride: usize,
    area: Rect,
}

impl<'a> Canvas<'a> {
    /// It has as many rows of `area` as `pixels` can hold.
    pub fn new(mut area: Rect, pixels: &'a mut [Pixel]) -> Self {
        let stride = area.width() as usize;
        let rows = pixels
            .len()
            .checked_div(stride)
            .unwrap_or(0)
            .min(area.height() as usize);
        area.bottom = area.top + rows as i32;
        Self {
            pixels,
            stride,
            area,
        }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The same buffer, for drawing something that is to appear `x` to the right and `y` lower.
    pub fn shifted(&mut self, x: i32, y: i32) -> Canvas<'_> {
        Canvas {
            pixels: self.pixels,
            stride: self.stride,
            area: self.area.moved(-x, -y),
        }
    }

    /// The place in the buffer of a pixel that is in its area.
    #[inline(always)]
    pub(super) fn place(&self, x: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.stride + (x - self.area.left) as usize
    }

    /// Part of a row that is in its area.
    #[inline(always)]
    pub fn row(&mut self, left: i32, right: i32, y: i32) -> &mut [Pixel] {
        let start = self.place(left, y);
        &mut self.pixels[start..][..(right - left) as usize]
    }

    /// Lays one colour over `rect`, which is in its area unless it is empty.
    pub fn fill(&mut self, rect: Rect, pixel: Pixel, weight: Weight) {
        if rect.is_empty() || weight == Weight::NONE {
            return;
        }
        if weight == Weight::FULL {
            return span::fill_rect(self.rows(rect), (rect.right - rect.left) as usize, pixel);
        }
        for y in rect.top..rect.bottom {
            span::shade(self.row(rect.left, rect.right, y), pixel, weight);
        }
    }

    /// The rows of a rectangle that is in its area.
    #[inline(always)]
    pub(super) fn rows(&mut self, rect: Rect) -> Rows<&mut [Pixel]> {
        let [start, end] = [rect.top, rect.bottom].map(|y| self.place(self.area.left, y));
        Rows {
            pixels: &mut self.pixels[start..end],
            stride: self.stride,
            left: (rect.left - self.area.left) as usize,
        }
    }
}
