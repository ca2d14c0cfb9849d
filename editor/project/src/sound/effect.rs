use std::ops::RangeInclusive;

use roomsmith_engine::{math::Time, sound as engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SoundId;
use crate::model::is_default;

/// A sound effect that rules can play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sound {
    pub id: SoundId,
    pub name: String,
    pub timbre: Timbre,
}

/// What an effect sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Timbre {
    pub wave: Wave,
    /// Where it starts, in hertz.
    pub pitch: u16,
    /// Where it ends, in hertz.
    pub end_pitch: u16,
    /// With 2 or more, it climbs in that many notes. Otherwise it glides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: u8,
    /// Milliseconds from silence up to its volume.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: u16,
    /// Milliseconds at its volume.
    pub hold: u16,
    /// Milliseconds down to silence.
    pub fade: u16,
    /// From 0 to 100.
    pub volume: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Noise,
}

/// Effects to start from, by name.
pub const PRESETS: [(&str, Timbre); 9] = [
    ("Jump", preset(Wave::Pulse, [260, 720], 0, [60, 110])),
    ("Coin", preset(Wave::Square, [988, 1319], 2, [90, 90])),
    ("Hit", preset(Wave::Noise, [1400, 200], 0, [30, 110])),
    ("Explosion", preset(Wave::Noise, [700, 30], 0, [90, 520])),
    ("Laser", preset(Wave::Saw, [1500, 300], 0, [20, 110])),
    ("Power-up", preset(Wave::Pulse, [392, 1176], 5, [260, 120])),
    ("Hurt", preset(Wave::Saw, [420, 70], 0, [120, 200])),
    ("Blip", preset(Wave::Square, [880, 880], 0, [25, 30])),
    ("Thud", preset(Wave::Triangle, [190, 50], 0, [50, 70])),
];

const fn preset(wave: Wave, pitch: [u16; 2], steps: u8, [hold, fade]: [u16; 2]) -> Timbre {
    Timbre {
        wave,
        pitch: pitch[0],
        end_pitch: pitch[1],
        steps,
        attack: 0,
        hold,
        fade,
        volume: wave.usual_volume(),
    }
}

impl Sound {
    pub fn new(name: impl Into<String>, timbre: Timbre) -> Self {
        Self {
            id: SoundId::fresh(),
            name: name.into(),
            timbre,
        }
    }

    /// As the engine plays it.
    pub fn baked(&self) -> engine::Sound {
        self.timbre.baked()
    }
}

impl Timbre {
    /// In hertz.
    pub const PITCHES: RangeInclusive<u16> = 20..=8000;

    /// As the engine plays it.
    pub fn baked(&self) -> engine::Sound {
        engine::Sound {
            wave: self.wave.baked(),
            pitch: self.pitch,
            end_pitch: self.end_pitch,
            steps: self.steps,
            attack: Time::millis(self.attack.into()),
            hold: Time::millis(self.hold.into()),
            fade: Time::millis(self.fade.into()),
            volume: self.volume,
        }
    }
}

impl Wave {
    /// A volume at which the waves seem about equally loud.
    pub const fn usual_volume(self) -> u8 {
        match self {
            Self::Square | Self::Noise => 40,
            Self::Pulse | Self::Saw => 50,
            Self::Triangle => 90,
        }
    }

    pub(super) fn baked(self) -> engine::Wave {
        match self {
            Self::Square => engine::Wave::Square,
            Self::Pulse => engine::Wave::Pulse,
            Self::Triangle => engine::Wave::Triangle,
            Self::Saw => engine::Wave::Saw,
            Self::Noise => engine::Wave::Noise,
        }
    }
}
