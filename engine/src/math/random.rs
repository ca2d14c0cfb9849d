use super::Fixed;

/// Seeded random numbers (xorshift on a scrambled seed): the same sequence on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// The sequence that belongs to `seed`.
    pub const fn new(seed: u32) -> Self {
        match (seed ^ 0x6A09_E667).wrapping_mul(0x9E37_79B1) {
            0 => Self(1),
            state => Self(state),
        }
    }

    /// Any `u32` but 0.
    pub fn bits(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A whole number from 0 up to, but without, `count`; 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// A number between `a` and `b`, whichever is the larger.
    pub fn between(&mut self, a: Fixed, b: Fixed) -> Fixed {
        let span = a.to_bits().abs_diff(b.to_bits());
        Fixed::from_bits(a.min(b).to_bits().wrapping_add_unsigned(self.below(span)))
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}
