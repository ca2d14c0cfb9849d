use crate::{
    math::{Fixed, Time},
    scene::{
        Side,
        bounds::{PIXEL, Vector, Y},
    },
};

/// In px/s, on each axis.
pub const TOP_SPEED: i32 = 30_000 * PIXEL;
/// How far its velocity may take a body in one step.
const LONGEST_MOVE: i64 = 4096 * PIXEL as i64;

/// What is the same for every body in a step, worked out once.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub step: Time,
    pub gravity: i32,
    /// The side that gravity pulls towards.
    pub down: Side,
    /// Boxes stand on slopes, and do not slide down them.
    pub has_floors: bool,
    pub passes: u8,
    pub sleeping: bool,
    /// The speed that gravity adds in a step.
    pub gain: i32,
    /// A hit at this speed or less is only a body's weight: it does not bounce, and wakes nothing.
    pub calm: i32,
    /// A body that moves this far in a step, or less, is still.
    pub tremor: i32,
    pub top_speed: i32,
    /// The step in 2^-30 s.
    seconds: i32,
}

impl Conditions {
    /// `step` is at most a second.
    pub fn new(step: Time, gravity: Fixed) -> Self {
        let (length, second) = (i64::from(step.0.max(1)), i64::from(Time::SECOND.0));
        let mut conditions = Self {
            step,
            gravity: gravity.to_bits(),
            down: Side::leading(Y, gravity >= 0),
            has_floors: true,
            passes: 1,
            sleeping: false,
            gain: 0,
            calm: 0,
            tremor: 0,
            top_speed: (LONGEST_MOVE * second / length).min(TOP_SPEED.into()) as i32,
            seconds: (((length << 30) + second / 2) / second) as i32,
        };
        conditions.gain = conditions.in_step(conditions.gravity);
        conditions.calm = 2 * conditions.gain.abs() + PIXEL;
        conditions.tremor = conditions.in_step(PIXEL) - 1;
        conditions
    }

    /// What `per_second` comes to in a step.
    #[inline]
    pub fn in_step(&self, per_second: i32) -> i32 {
        ((i64::from(per_second) * i64::from(self.seconds) + (1 << 29)) >> 30) as i32
    }

    #[inline]
    pub fn limited(&self, [x, y]: Vector) -> Vector {
        let top = self.top_speed;
        [x.max(-top).min(top), y.max(-top).min(top)]
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self::new(Time::per_second(60), Fixed::ZERO)
    }
}
