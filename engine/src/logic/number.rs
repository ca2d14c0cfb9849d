use core::{
    fmt,
    ops::{Add, Div, Mul, Neg, Rem, Sub},
};

use crate::math::{Fixed, LIMIT, Ratio, Time};

const FRACTION: u32 = Fixed::FRAC_NBITS;
const MOST: i64 = (i32::MAX as i64) << FRACTION;

/// A number in a rule: in steps of 1/4096 as a [`Fixed`] is, but up to ±2,147,483,647, so that a
/// score fits. Its operators saturate, and dividing by 0 gives 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(i64);

impl Number {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << FRACTION);
    const HALF: Self = Self(Self::ONE.0 / 2);

    /// From 4096ths.
    #[inline]
    pub fn from_bits(bits: i64) -> Self {
        Self(bits.clamp(-MOST, MOST))
    }

    /// In 4096ths.
    pub fn to_bits(self) -> i64 {
        self.0
    }

    /// The whole number at or below it.
    #[inline]
    pub fn floor(self) -> i32 {
        (self.0 >> FRACTION) as i32
    }

    /// The nearest whole number; halves go up.
    pub fn round(self) -> i32 {
        (self + Self::HALF).floor()
    }

    /// Held within ±[`LIMIT`].
    #[inline]
    pub fn fixed(self) -> Fixed {
        let limit = i64::from(LIMIT.to_bits());
        Fixed::from_bits(self.0.clamp(-limit, limit) as i32)
    }

    /// So many seconds.
    pub fn time(self) -> Time {
        Time::from_seconds(self.fixed())
    }

    /// Without its sign.
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The square root; 0 for a negative number.
    pub fn sqrt(self) -> Self {
        Self((self.0.max(0) << FRACTION).isqrt())
    }

    /// `share` of the way from this number to `other`.
    pub fn towards(self, other: Self, share: Ratio) -> Self {
        let way = (other.0 - self.0).saturating_mul(share.to_bits().into());
        Self::from_bits(self.0 + (way >> 16))
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(whole: i32) -> Self {
        Self(i64::from(whole.max(-i32::MAX)) << FRACTION)
    }
}

impl From<Fixed> for Number {
    #[inline]
    fn from(value: Fixed) -> Self {
        Self(value.to_bits().into())
    }
}

impl From<Ratio> for Number {
    fn from(value: Ratio) -> Self {
        Fixed::from(value).into()
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_bits(self.0 + other.0)
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.0 - other.0)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = self.0.saturating_mul(other.0).saturating_add(Self::HALF.0);
        Self::from_bits(product.div_euclid(Self::ONE.0))
    }
}

impl Div for Number {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let scaled = self.0.saturating_mul(Self::ONE.0);
        Self::from_bits(scaled.checked_div(other.0).unwrap_or(0))
    }
}

/// Never negative, so that an index wraps round in both directions.
impl Rem for Number {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        Self(self.0.checked_rem_euclid(other.0).unwrap_or(0))
    }
}

/// With up to two decimals.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.abs();
        let hundredths =
            ((size.0 as u32 % (1 << FRACTION)) * 100 + Self::HALF.0 as u32) >> FRACTION;
        let (whole, hundredths) = (size.floor() as u32 + hundredths / 100, hundredths % 100);
        if self.0 < 0 && (whole, hundredths) != (0, 0) {
            f.write_str("-")?;
        }
        match (hundredths, hundredths % 10) {
            (0, _) => write!(f, "{whole}"),
            (_, 0) => write!(f, "{whole}.{}", hundredths / 10),
            _ => write!(f, "{whole}.{hundredths:02}"),
        }
    }
}
