/// The shape of a wave, which gives a sound its character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum Wave {
    /// Hollow.
    #[default]
    Square,
    /// Thin: a square that is high for a quarter of the time.
    Pulse,
    /// Soft, and good for bass.
    Triangle,
    /// Harsh.
    Saw,
    /// A hiss when high, a rumble when low.
    Noise,
}

/// Where a voice is in its wave.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oscillator {
    /// A period is 2³².
    phase: u32,
    noise: u16,
}

impl Default for Oscillator {
    fn default() -> Self {
        Self {
            phase: 0,
            noise: 0xACE1,
        }
    }
}

impl Oscillator {
    /// Noise changes this many times in a period, so that one pitch suits every wave.
    const NOISE_SPEED: u32 = 4;

    /// The next sample, within ±32,768, with a mean of 0. `stride` is the phase of one sample.
    #[inline]
    pub(super) fn next(&mut self, wave: Wave, stride: u32) -> i32 {
        const TOP: i32 = 1 << 15;
        let stride = match wave {
            Wave::Noise => stride.saturating_mul(Self::NOISE_SPEED),
            _ => stride,
        };
        let position = (self.phase >> 16) as i32;
        let wrapped;
        (self.phase, wrapped) = self.phase.overflowing_add(stride);
        match wave {
            Wave::Square if position < TOP => TOP,
            Wave::Square => -TOP,
            Wave::Pulse if position < TOP / 2 => TOP,
            Wave::Pulse => -TOP / 3,
            Wave::Triangle => TOP - 2 * (((position + TOP / 2) & 0xFFFF) - TOP).abs(),
            Wave::Saw => i32::from(position as i16),
            Wave::Noise => {
                if wrapped {
                    self.noise = (self.noise >> 1) ^ ((self.noise & 1) * 0xB400);
                }
                if self.noise & 1 == 0 { TOP } else { -TOP }
            }
        }
    }
}
