//! Sends a panel only what changed, a strip at a time.

use alloc::vec::Vec;

use super::{Axis, Driver, Layout, Zone, ring::Ring};
use crate::{
    draw::{Color, LastPicture, Picture, Pixel, Windows},
    math::{Point, Rect, Size},
};

/// A view that is larger than the screen, or empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a view of {}x{} does not fit a screen of {}x{}",
    view.width, view.height, screen.width, screen.height
)]
pub struct ViewTooLarge {
    /// What the game draws.
    pub view: Size,
    /// What the panel has.
    pub screen: Size,
}

/// Keeps a panel showing the latest picture.
pub struct Presenter {
    pub(super) driver: Driver,
    layout: Layout,
    ring: Ring,
    zones: Vec<Zone>,
    last: LastPicture,
    switched_on: bool,
}

impl Presenter {
    /// Centres a view of that size on the driver's panel, with the marks of `zones` over it.
    pub fn new(driver: Driver, view: Size, zones: &[Zone]) -> Result<Self, ViewTooLarge> {
        let screen = driver.panel().size();
        let layout = Layout::new(view, screen).ok_or(ViewTooLarge { view, screen })?;
        Ok(Self {
            ring: Ring::new(driver.panel().scroll_axis(), &layout),
            driver,
            layout,
            zones: zones.to_vec(),
            last: LastPicture::default(),
            switched_on: false,
        })
    }

    /// Where the view lies on the screen.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Sends what differs from the last picture, and returns those parts of the view. The last
    /// strip may still be going out. `meanwhile` is called while each strip is on its way.
    pub fn show(&mut self, picture: &Picture, meanwhile: &mut dyn FnMut()) -> Windows {
        let mut best = (0, self.last.difference(picture, Point::ZERO));
        if let Some(shift) = self.camera_shift(picture) {
            let windows = self.last.difference(picture, self.ring.axis.step(shift));
            let marks = displaced_marks(&self.zones, self.ring, shift * self.layout.scale());
            if self.bytes(&windows) + marks.map(cost).sum::<u32>() < self.bytes(&best.1) {
                best = (shift, windows);
            }
        }
        self.send(picture, best.0, &best.1, meanwhile);
        best.1
    }

    /// Like [`show`](Self::show), but always scrolls by `shift`, whatever that costs.
    pub(super) fn show_scrolled(&mut self, picture: &Picture, shift: i32) {
        let windows = self.last.difference(picture, self.ring.axis.step(shift));
        self.send(picture, shift, &windows, &mut || {});
    }

    /// Makes the next picture go out whole.
    pub(super) fn forget(&mut self) {
        self.last.forget();
    }

    /// Returns once the panel has everything.
    pub fn flush(&mut self) {
        self.driver.bus.flush();
    }

    /// How far the camera moved along the scroll axis, if scrolling could save anything.
    fn camera_shift(&self, picture: &Picture) -> Option<i32> {
        let axis = self.ring.axis;
        let shift = axis
            .of(picture.camera())
            .checked_sub(axis.of(self.last.camera()?))?;
        let reach = self.ring.length / self.layout.scale();
        (self.driver.panel().hardware_scroll && shift != 0 && (1 - reach..reach).contains(&shift))
            .then_some(shift)
    }

    fn bytes(&self, windows: &Windows) -> u32 {
        let on_screen = windows.iter().map(|window| self.layout.to_screen(window));
        on_screen.map(cost).sum()
    }

    fn send(&mut self, picture: &Picture, shift: i32, windows: &Windows, idle: &mut dyn FnMut()) {
        let Self {
            driver,
            layout,
            ring,
            zones,
            ..
        } = self;
        if shift != 0 {
            ring.advance(shift * layout.scale(), driver);
        }
        let mut brush = Brush {
            driver,
            layout,
            ring: *ring,
            zones,
            picture,
            meanwhile: idle,
        };
        for window in windows.iter() {
            brush.paint(layout.to_screen(window));
        }
        if shift != 0 {
            for mark in displaced_marks(zones, *ring, shift * layout.scale()) {
                brush.paint(mark);
            }
        }
        if !core::mem::replace(&mut self.switched_on, true) {
            for border in layout.borders() {
                brush.paint(border);
            }
            driver.switch_on();
        }
        self.last.remember(picture);
    }
}

/// The time that a window takes on the bus, in bytes.
fn cost(window: Rect) -> u32 {
    match window.is_empty() {
        true => 0,
        false => (window.width() * window.height()) as u32 * 2 + Windows::OVERHEAD,
    }
}

/// Where the marks of `zones` belong, and where turning `ring` by `lines` has carried them.
fn displaced_marks(zones: &[Zone], ring: Ring, lines: i32) -> impl Iterator<Item = Rect> {
    zones.iter().flat_map(Zone::marks).flat_map(move |mark| {
        let home = ring.within(mark);
        let carried = |by| ring.within(ring.axis.moved(home, by));
        let (near, wrapped) = (
            carried(-lines),
            carried(lines.signum() * ring.length - lines),
        );
        match cost(home.union(near)) <= cost(home) + cost(near) {
            true => [home.union(near), Rect::default(), wrapped],
            false => [home, near, wrapped],
        }
    })
}

/// Repaints parts of the screen from one picture.
struct Brush<'a> {
    driver: &'a mut Driver,
    layout: &'a Layout,
    ring: Ring,
    zones: &'a [Zone],
    picture: &'a Picture<'a>,
    meanwhile: &'a mut dyn FnMut(),
}

impl Brush<'_> {
    fn paint(&mut self, rect: Rect) {
        let (layout, picture) = (self.layout, self.picture);
        let scale = layout.scale();
        self.stream(layout.to_screen(layout.to_view(rect)), &|area, pixels| {
            let part = layout.to_view(area);
            let count = (part.width() * part.height()) as usize;
            picture.render(part, &mut pixels[..count]);
            if scale > 1 {
                enlarge(pixels, part.width() as usize, scale as usize);
            }
        });
        for border in layout.borders() {
            self.stream(border.intersection(rect), &|_, pixels| {
                pixels.fill(Color::BLACK.pixel());
            });
        }
    }

    /// Sends `rect` in strips that `draw` fills.
    fn stream(&mut self, rect: Rect, draw: &dyn Fn(Rect, &mut [Pixel])) {
        for (piece, window) in self.ring.pieces(rect) {
            let fitting = self.driver.bus.strip().len() as i32 / piece.width();
            let rows = fitting - fitting % self.layout.scale();
            for top in (piece.top..piece.bottom).step_by(rows as usize) {
                let area = Axis::Y.cut(piece, top, top + rows);
                let count = (area.width() * area.height()) as usize;
                let pixels = &mut self.driver.bus.strip()[..count];
                draw(area, pixels);
                for zone in self.zones {
                    zone.flip_marks(area, pixels);
                }
                // A command waits for the bus, so it comes after the drawing.
                if top == piece.top {
                    self.driver.open(window);
                }
                self.driver.bus.send_strip(count);
                (self.meanwhile)();
            }
        }
    }
}

/// Spreads the rows of `width` at the start of `pixels` over all of it. Working from the end
/// overwrites nothing that is still to be read.
fn enlarge(pixels: &mut [Pixel], width: usize, scale: usize) {
    let wide = width * scale;
    for row in (0..pixels.len() / (wide * scale)).rev() {
        let first = row * wide * scale;
        for column in (0..width).rev() {
            let pixel = pixels[row * width + column];
            pixels[first + column * scale..][..scale].fill(pixel);
        }
        for copy in 1..scale {
            pixels.copy_within(first..first + wide, first + copy * wide);
        }
    }
}
