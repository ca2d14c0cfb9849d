use crate::math::Rect;

/// A set of the columns, each [`Columns::WIDTH`] wide, of some area; the leftmost is the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns(pub u64);

impl Columns {
    /// In pixels.
    pub const WIDTH: i32 = 8;
    /// The most that an area may have.
    pub const COUNT: i32 = u64::BITS as i32;
    pub const NONE: Self = Self(0);

    /// Those that the pixels from `left` up to `right` touch.
    #[inline]
    pub fn under(area: Rect, left: i32, right: i32) -> Self {
        let (left, right) = (left.max(area.left), right.min(area.right));
        if left >= right {
            return Self::NONE;
        }
        let [first, last] = [left, right - 1].map(|x| (x - area.left) as u32 / Self::WIDTH as u32);
        Self(u64::MAX << first & u64::MAX >> (63 - last))
    }

    /// The leftmost column and its unbroken neighbours.
    pub fn first_run(self) -> Option<Self> {
        // Adding the lowest bit carries right through the run.
        let lowest = self.0 & self.0.wrapping_neg();
        (lowest != 0).then(|| Self(self.0 & !self.0.wrapping_add(lowest)))
    }

    /// The part of `area` from the first column to the last.
    pub fn rect(self, area: Rect) -> Rect {
        let [left, right] = [self.0.trailing_zeros(), u64::BITS - self.0.leading_zeros()]
            .map(|column| area.left + column as i32 * Self::WIDTH);
        Rect {
            left,
            right: right.min(area.right),
            ..area
        }
    }
}
