use crate::math::{Point, Rect};

/// One of the two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

impl Axis {
    /// The part of `point` that lies along this axis.
    pub fn of(self, point: Point) -> i32 {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }

    /// A step of `length` along this axis.
    pub fn step(self, length: i32) -> Point {
        match self {
            Self::X => Point::new(length, 0),
            Self::Y => Point::new(0, length),
        }
    }

    /// `rect`, moved by `length` along this axis.
    pub(crate) fn moved(self, rect: Rect, length: i32) -> Rect {
        let step = self.step(length);
        rect.moved(step.x, step.y)
    }

    /// The part of `rect` that lies from `start` up to `end` on this axis.
    pub(crate) fn cut(self, rect: Rect, start: i32, end: i32) -> Rect {
        let mut band = rect;
        match self {
            Self::X => (band.left, band.right) = (start, end),
            Self::Y => (band.top, band.bottom) = (start, end),
        }
        rect.intersection(band)
    }
}
