use super::{Tone, Wave, share};
use crate::math::Time;

/// A sound effect: one wave that slides from one pitch to another while it swells, holds and fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Sound {
    /// Its character.
    pub wave: Wave,
    /// Where it starts, in hertz.
    pub pitch: u16,
    /// Where it ends, in hertz.
    pub end_pitch: u16,
    /// With 2 or more, it climbs in that many notes of equal length. Otherwise it glides.
    pub steps: u8,
    /// From silence up to its volume.
    pub attack: Time,
    /// At its volume.
    pub hold: Time,
    /// Down to silence.
    pub fade: Time,
    /// From 0 to 100.
    pub volume: u8,
}

impl Sound {
    /// A short beep.
    pub const DEFAULT: Self = Self {
        wave: Wave::Square,
        pitch: 440,
        end_pitch: 440,
        steps: 0,
        attack: Time::ZERO,
        hold: Time::millis(50),
        fade: Time::millis(100),
        volume: 50,
    };

    /// How long it lasts.
    pub fn length(&self) -> Time {
        self.attack + self.hold + self.fade
    }

    pub(super) fn tone(&self, time: Time) -> Option<Tone> {
        let length = self.length();
        if time >= length {
            return None;
        }
        let (part, whole) = match u32::from(self.steps) {
            0 | 1 => (time.0, length.0),
            steps => (share(steps, time.0, length.0), steps - 1),
        };
        let (start, end) = (u32::from(self.pitch) << 8, u32::from(self.end_pitch) << 8);
        let slide = share(start.abs_diff(end), part, whole);
        let full = Tone::level_of(self.volume);
        Some(Tone {
            wave: self.wave,
            pitch: if end > start {
                start + slide
            } else {
                start - slide
            },
            level: if time < self.attack {
                share(full, time.0, self.attack.0)
            } else if length - time < self.fade {
                share(full, (length - time).0, self.fade.0)
            } else {
                full
            },
        })
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self::DEFAULT
    }
}
