//! Numbers and geometry, all in integers, so that every machine gets the same results.

mod angle;
mod number;
mod random;
mod rect;
mod time;
mod vector;

pub use angle::Angle;
pub use number::{Fixed, LIMIT, Ratio, Ratio2, clamped};
pub use random::Random;
pub use rect::{Area, Point, Rect, Size};
pub use time::Time;
pub use vector::Vec2;
