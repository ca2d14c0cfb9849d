use super::{Fixed, Ratio, Vec2};

/// An angle in degrees, clockwise on the screen; 0 points right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub Fixed);

const DEGREE: i32 = Fixed::ONE.to_bits();
const QUARTER: i32 = 90 * DEGREE;

/// The sine of each whole degree from 0 to 91 in 65536ths, from its Taylor series.
static SINES: [i32; 92] = {
    const ONE: i128 = 1 << 40;
    const PI: i128 = 3_454_217_652_358;
    let mut sines = [0; 92];
    let mut degree = 0;
    while degree < sines.len() {
        let x = PI * degree as i128 / 180;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -term * x / ONE * x / ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[degree] = ((sum + (1 << 23)) >> 24) as i32;
        degree += 1;
    }
    sines
};

impl Angle {
    /// Not turned.
    pub const ZERO: Self = Self(Fixed::ZERO);

    /// From whole degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(Fixed::const_from_int(degrees % 360))
    }

    /// The direction of `vector`, from 0 up to 360. That of (0, 0) is 0.
    pub fn of(vector: Vec2) -> Self {
        let [x, y] = [vector.x, vector.y].map(|part| i64::from(part.to_bits()).abs());
        // How far the vector lies clockwise of a whole degree in the first quarter.
        let past = |degree: usize| y * i64::from(SINES[90 - degree]) - x * i64::from(SINES[degree]);
        if y == 0 {
            return Self::degrees(if vector.x < 0 { 180 } else { 0 });
        }
        let (mut low, mut high) = (0, 90);
        while high - low > 1 {
            let middle = (low + high) / 2;
            *(if past(middle) >= 0 {
                &mut low
            } else {
                &mut high
            }) = middle;
        }
        let fraction = past(low) * i64::from(DEGREE) / (past(low) - past(high)).max(1);
        let bits = low as i32 * DEGREE + fraction as i32;
        Self(Fixed::from_bits(match (vector.x < 0, vector.y < 0) {
            (false, false) => bits,
            (true, false) => 2 * QUARTER - bits,
            (true, true) => 2 * QUARTER + bits,
            (false, true) => 4 * QUARTER - bits,
        }))
        .normalized()
    }

    /// The same direction, from 0 up to 360.
    pub fn normalized(self) -> Self {
        Self(Fixed::from_bits(self.0.to_bits().rem_euclid(4 * QUARTER)))
    }

    /// Turned further by `other`, from 0 up to 360.
    pub fn plus(self, other: Self) -> Self {
        Self(self.normalized().0 + other.normalized().0).normalized()
    }

    /// The sine.
    pub fn sin(self) -> Ratio {
        let bits = self.normalized().0.to_bits();
        let half = bits % (2 * QUARTER);
        let quarter = half.min(2 * QUARTER - half);
        let (degree, fraction) = ((quarter / DEGREE) as usize, quarter % DEGREE);
        let sine = SINES[degree] + (SINES[degree + 1] - SINES[degree]) * fraction / DEGREE;
        Ratio::from_bits(if bits < 2 * QUARTER { sine } else { -sine })
    }

    /// The cosine.
    pub fn cos(self) -> Ratio {
        self.plus(Self::degrees(90)).sin()
    }

    /// `vector`, turned about (0, 0).
    pub fn turn(self, vector: Vec2) -> Vec2 {
        if self == Self::ZERO {
            return vector;
        }
        let (sin, cos) = (self.sin(), self.cos());
        Vec2::new(
            cos.of(vector.x) - sin.of(vector.y),
            sin.of(vector.x) + cos.of(vector.y),
        )
        .clamped()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_have_their_known_values() {
        assert_eq!(Angle::degrees(30).sin(), Ratio::HALF);
        assert_eq!(Angle::degrees(90).sin(), Ratio::ONE);
        assert_eq!(Angle::degrees(-120).cos().to_bits(), -32768);
        assert_eq!(Angle::degrees(90).turn(Vec2::px(5, 0)), Vec2::px(0, 5));
    }

    #[test]
    fn the_direction_of_a_turned_vector_is_the_angle() {
        for degrees in 0..360 {
            let found = Angle::of(Angle::degrees(degrees).turn(Vec2::px(1000, 0)));
            assert!(
                (found.0 - Fixed::from_num(degrees)).abs() < 0.01,
                "{degrees}: {found:?}"
            );
        }
    }
}
