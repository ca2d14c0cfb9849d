use std::{
    fmt,
    ops::{Add, Mul, Sub},
    str::FromStr,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits;

/// A value for each axis: a position, a size, a factor. Files spell it `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[T; 2]", into = "[T; 2]")]
pub struct Xy<T: Copy = f64> {
    pub x: T,
    pub y: T,
}

impl<T: Copy> Xy<T> {
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    pub const fn both(value: T) -> Self {
        Self::new(value, value)
    }

    pub fn map<U: Copy>(self, change: impl Fn(T) -> U) -> Xy<U> {
        Xy::new(change(self.x), change(self.y))
    }

    /// Combines each axis with the same axis of `other`.
    pub fn zip<U: Copy, V: Copy>(self, other: Xy<U>, combine: impl Fn(T, U) -> V) -> Xy<V> {
        Xy::new(combine(self.x, other.x), combine(self.y, other.y))
    }
}

impl Xy {
    pub const ZERO: Self = Self::both(0.0);
    pub const ONE: Self = Self::both(1.0);

    /// Turned clockwise round (0, 0).
    pub fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Xy<u32> {
    /// The pixels, or the cells, of a rectangle of this size.
    pub fn area(self) -> u64 {
        u64::from(self.x) * u64::from(self.y)
    }
}

impl<T: Copy> From<[T; 2]> for Xy<T> {
    fn from([x, y]: [T; 2]) -> Self {
        Self { x, y }
    }
}

impl<T: Copy> From<Xy<T>> for [T; 2] {
    fn from(pair: Xy<T>) -> Self {
        [pair.x, pair.y]
    }
}

impl<T: Copy + Add<Output = T>> Add for Xy<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, T::add)
    }
}

impl<T: Copy + Sub<Output = T>> Sub for Xy<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, T::sub)
    }
}

impl<T: Copy + Mul<Output = T>> Mul for Xy<T> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.zip(other, T::mul)
    }
}

/// A rectangle, by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Region<T: Copy = f64> {
    pub corner: Xy<T>,
    pub size: Xy<T>,
}

/// A place in a sheet, which stays the same when the sheet grows. Files spell it `"column,row"`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
pub struct Slot {
    // First, so that slots sort in reading order.
    pub row: u16,
    pub column: u16,
}

impl Slot {
    pub const fn new(column: u16, row: u16) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}

impl FromStr for Slot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = |part: &str| {
            part.trim()
                .parse()
                .ok()
                .filter(|&n| n < limits::SHEET_SLOTS)
        };
        text.split_once(',')
            .and_then(|(column, row)| Some(Self::new(part(column)?, part(row)?)))
            .ok_or_else(|| {
                let limit = limits::SHEET_SLOTS;
                format!("{text:?} is not a column and a row under {limit}, such as \"3,1\"")
            })
    }
}

spelt_as_text!(Slot);
