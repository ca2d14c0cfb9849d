use std::ops::RangeInclusive;

use roomsmith_engine::{math::Time, sound as engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Notes, Step, TuneId, Wave};
use crate::model::is_default;

/// Music for a room, or for a rule to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    pub id: TuneId,
    pub name: String,
    /// Beats a minute. A beat has four steps.
    pub tempo: u16,
    /// It ends, where other tunes start again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// A buzzer plays only the first. A track that is shorter than the longest one repeats.
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Track {
    pub wave: Wave,
    /// From 0 to 100.
    pub volume: u8,
    pub notes: Notes,
}

impl Tune {
    pub const TRACKS: usize = engine::Tune::TRACKS;
    pub const TEMPOS: RangeInclusive<u16> = 20..=400;
    pub const STEPS_IN_A_BEAT: usize = 4;
    /// The most steps that a track may have.
    pub const STEPS: usize = 1024;

    /// Two silent bars of melody, bass and drums.
    pub fn new(name: impl Into<String>) -> Self {
        let tracks = [Wave::Pulse, Wave::Triangle, Wave::Noise].map(|wave| Track::silent(wave, 32));
        Self {
            id: TuneId::fresh(),
            name: name.into(),
            tempo: 120,
            once: false,
            tracks: tracks.into(),
        }
    }

    /// As the engine plays it.
    pub fn baked(&self) -> engine::Tune {
        let steps_a_minute = u32::from(self.tempo.max(1)) * Self::STEPS_IN_A_BEAT as u32;
        engine::Tune {
            step: Time(Time::SECOND.0 * 60 / steps_a_minute),
            looping: !self.once,
            tracks: self.tracks.iter().map(Track::baked).collect(),
        }
    }
}

impl Track {
    /// Half as loud as an effect, so that effects stand out.
    pub fn silent(wave: Wave, steps: usize) -> Self {
        Self {
            wave,
            volume: wave.usual_volume() / 2,
            notes: Notes(vec![Step::Rest; steps]),
        }
    }

    fn baked(&self) -> engine::Track {
        let notes = self.notes.0.iter().map(|step| match step {
            Step::Rest => engine::Track::REST,
            Step::Hold => engine::Track::HOLD,
            Step::Play(note) => note.number(),
        });
        engine::Track {
            wave: self.wave.baked(),
            volume: self.volume,
            notes: notes.collect(),
        }
    }
}
