use alloc::{vec, vec::Vec};

use super::{
    Color, Frame, Pixel, PixelHash,
    color::Weight,
    placement::FAR,
    render::{self, BAND, Canvas},
};
use crate::math::{Point, Ratio, Rect, Size, Time};

/// How one room gives way to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Transition {
    /// What is seen.
    pub kind: TransitionKind,
    /// Which way things move.
    pub towards: Towards,
    /// How long it takes.
    pub duration: Time,
}

impl Transition {
    /// At once.
    pub const CUT: Self = Self {
        kind: TransitionKind::Cut,
        towards: Towards::Left,
        duration: Time::ZERO,
    };
}

/// What is seen during a [`Transition`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum TransitionKind {
    /// The new room, from the start.
    #[default]
    Cut,
    /// The old room darkens to black, and the new one brightens.
    Fade,
    /// An edge crosses the view, with the new room behind it.
    Wipe,
    /// The new room pushes the old one out.
    Slide,
    /// The view turns over like a card.
    Flip,
}

/// Which way the edge of a wipe, or the rooms in a slide or a flip, move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum Towards {
    /// The new room comes from the right.
    #[default]
    Left,
    /// The new room comes from the left.
    Right,
    /// The new room comes from below.
    Up,
    /// The new room comes from above.
    Down,
}

impl Towards {
    fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// What is shown: a frame, or a moment of the way from one frame to another.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    frame: &'a Frame,
    leaving: Option<Leaving<'a>>,
}

#[derive(Clone, Copy, Debug)]
struct Leaving<'a> {
    frame: &'a Frame,
    transition: Transition,
    progress: Ratio,
}

impl<'a> Picture<'a> {
    /// Just `frame`.
    pub fn of(frame: &'a Frame) -> Self {
        Self {
            frame,
            leaving: None,
        }
    }

    /// The way from `old` to `new`, of which `progress` (from 0 to 1) has been gone.
    pub fn between(
        old: &'a Frame,
        new: &'a Frame,
        transition: Transition,
        progress: Ratio,
    ) -> Self {
        let underway = transition.kind != TransitionKind::Cut && progress < Ratio::ONE;
        let leaving = Leaving {
            frame: old,
            transition,
            progress: progress.unit(),
        };
        Self {
            frame: new,
            leaving: underway.then_some(leaving),
        }
    }

    /// The size of the view.
    pub fn view(&self) -> Size {
        self.frame.view()
    }

    /// The camera of its newest frame.
    pub fn camera(&self) -> Point {
        self.frame.camera
    }

    /// Its frame, unless a transition is under way.
    pub(super) fn still(&self) -> Option<&'a Frame> {
        self.leaving.is_none().then_some(self.frame)
    }

    /// Writes `area` of the view into `pixels`, row by row, or as many rows as fit. What lies
    /// outside the view is black.
    pub fn render(&self, area: Rect, pixels: &mut [Pixel]) {
        let mut canvas = Canvas::new(
            area.intersection(Rect::new(-FAR, -FAR, 2 * FAR, 2 * FAR)),
            pixels,
        );
        let (area, view) = (canvas.area(), Rect::from(self.view()));
        if area.intersection(view) != area {
            canvas.fill(area, Color::BLACK.pixel(), Weight::FULL);
        }
        match self.leaving {
            None => render::frame(&mut canvas, view, self.frame),
            Some(leaving) => leaving.render(&mut canvas, view, self.frame),
        }
    }

    /// The whole view, row by row.
    pub fn pixels(&self) -> Vec<Pixel> {
        let mut pixels = vec![0; self.view().count()];
        self.render(self.view().into(), &mut pixels);
        pixels
    }

    /// The [`PixelHash`] of the whole view. It allocates one strip.
    pub fn hash(&self) -> u32 {
        let view = Rect::from(self.view());
        let mut strip = vec![0; (view.right * BAND) as usize];
        let mut hash = PixelHash::new();
        for top in (0..view.bottom).step_by(BAND as usize) {
            let area = Rect::new(0, top, view.right, BAND).intersection(view);
            self.render(area, &mut strip);
            hash.add(&strip[..(area.width() * area.height()) as usize]);
        }
        hash.finish()
    }
}

/// The nearest whole number to this share of `whole`.
fn share(ratio: Ratio, whole: i32) -> i32 {
    (ratio.to_bits() * whole + (1 << 15)) >> 16
}

impl Leaving<'_> {
    fn render(self, canvas: &mut Canvas, view: Rect, new: &Frame) {
        let step = self.transition.towards.step();
        // A fade and a flip show one room in each half, and none at all in the middle.
        let shown = if self.progress < Ratio::HALF {
            self.frame
        } else {
            new
        };
        let strength = Ratio::from_bits((2 * self.progress.to_bits() - Ratio::ONE.to_bits()).abs());
        match self.transition.kind {
            TransitionKind::Cut | TransitionKind::Fade => {
                render::frame(canvas, view, shown);
                let darkness = Weight::of(255 - share(strength, 255) as u8);
                canvas.fill(
                    view.intersection(canvas.area()),
                    Color::BLACK.pixel(),
                    darkness,
                );
            }
            TransitionKind::Wipe | TransitionKind::Slide => {
                let x = step.x * share(self.progress, view.right);
                let y = step.y * share(self.progress, view.bottom);
                for (frame, x, y) in [
                    (self.frame, x, y),
                    (new, x - step.x * view.right, y - step.y * view.bottom),
                ] {
                    let part = view.moved(x, y).intersection(view);
                    if self.transition.kind == TransitionKind::Wipe {
                        render::frame(canvas, part, frame);
                    } else {
                        render::frame(&mut canvas.shifted(x, y), part.moved(-x, -y), frame);
                    }
                }
            }
            TransitionKind::Flip => {
                let width = if step.x == 0 {
                    view.right
                } else {
                    share(strength, view.right)
                };
                let height = if step.y == 0 {
                    view.bottom
                } else {
                    share(strength, view.bottom)
                };
                let card = Rect::new(
                    (view.right - width) / 2,
                    (view.bottom - height) / 2,
                    width,
                    height,
                );
                canvas.fill(
                    view.intersection(canvas.area()),
                    Color::BLACK.pixel(),
                    Weight::FULL,
                );
                render::squeezed(canvas, view, card, shown);
            }
        }
    }
}
