use super::{Tone, Wave, share};
use crate::{Shared, math::Time};

/// Music: up to [`Tune::TRACKS`] lines of notes, played together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Tune {
    /// How long each entry of a track lasts.
    pub step: Time,
    /// Whether it starts again at its end.
    pub looping: bool,
    /// A buzzer plays only the first, so that one should be the melody.
    pub tracks: Shared<[Track]>,
}

/// One line of a tune.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    /// Its instrument. Noise makes drums.
    pub wave: Wave,
    /// From 0 to 100.
    pub volume: u8,
    /// An entry for each step: [`Track::REST`], [`Track::HOLD`] or a MIDI note (69 is 440 Hz).
    /// A track that is shorter than the longest one repeats.
    pub notes: Shared<[u8]>,
}

impl Tune {
    /// How many tracks are played.
    pub const TRACKS: usize = 3;

    /// How long it takes to play once.
    pub fn length(&self) -> Time {
        let steps = self.tracks.iter().map(|track| track.notes.len()).max();
        Time(self.step.0.saturating_mul(steps.unwrap_or(0) as u32))
    }

    /// Where it is `elapsed` after `time`. One that does not loop stays at its end.
    pub(super) fn later(&self, time: Time, elapsed: Time) -> Time {
        let (time, length) = (time + elapsed, self.length());
        match time.0.checked_rem(length.0) {
            Some(wrapped) if self.looping => Time(wrapped),
            _ => time.min(length),
        }
    }

    pub(super) fn tone(&self, track: usize, time: Time) -> Option<Tone> {
        let track = self.tracks.get(track).filter(|_| time < self.length())?;
        let index = ((time.0 / self.step.0) as usize).checked_rem(track.notes.len())?;
        let (played, coming) = track.notes.split_at(index + 1);
        let held = played.iter().rev().position(|&note| note != Track::HOLD)?;
        let note = played[index - held];
        if note == Track::REST {
            return None;
        }
        let into_step = Time(time.0 % self.step.0);
        let age = Time(self.step.0 * held as u32) + into_step;
        let left = (coming.first() != Some(&Track::HOLD)).then(|| self.step - into_step);
        Some(Tone {
            wave: track.wave,
            pitch: pitch_of(note),
            level: track.level(age, left),
        })
    }
}

impl Track {
    /// Silence for a step.
    pub const REST: u8 = 0;
    /// The step before goes on.
    pub const HOLD: u8 = 1;

    /// A note is plucked, and closes just before its end, so that a repeated one is heard twice.
    fn level(&self, age: Time, left: Option<Time>) -> u32 {
        const DECAY: Time = Time::millis(100);
        const RELEASE: Time = Time::millis(20);
        let full = Tone::level_of(self.volume);
        let loss = match self.wave {
            Wave::Noise => full,
            _ => full / 3,
        };
        let level = full - share(loss, age.min(DECAY).0, DECAY.0);
        share(level, left.unwrap_or(RELEASE).min(RELEASE).0, RELEASE.0)
    }
}

/// In 256ths of a hertz.
fn pitch_of(note: u8) -> u32 {
    /// MIDI notes 120 to 131, in equal temperament.
    const TOP_OCTAVE: [u32; 12] = [
        2_143_237, 2_270_680, 2_405_702, 2_548_752, 2_700_309, 2_860_878, 3_030_994, 3_211_227,
        3_402_176, 3_604_480, 3_818_814, 4_045_892,
    ];
    let note = note.min(127);
    TOP_OCTAVE[usize::from(note % 12)] >> (10 - note / 12)
}
